package board

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/markdown"
	"git-claw/memory"
)

// maxListed is how many loops, goals or plans stand beside a day.
const maxListed = 50

type timeline struct {
	Years         []string
	Calendar      calendar
	Plot          plot
	Day           memory.Day
	Date          time.Time
	Before, After string // the nearest days on which something happened
	Logs          []document
	Loops         []memory.Loop
	OpenLoops     int
	Goals, Plans  []memory.Record
}

func loadTimeline(r *request, v *memory.View) (t timeline, err error) {
	days, today := v.Timeline(), dateOf(v.Now().Format(time.DateOnly))
	for _, d := range slices.Backward(days) {
		t.Years = append(t.Years, d.Date[:4])
	}
	t.Years = slices.Compact(t.Years)

	first, last := today.AddDate(0, 0, -364), today
	if year, err := strconv.Atoi(r.Get("span")); err == nil && slices.Contains(t.Years, r.Get("span")) {
		first, last = time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC), time.Date(year, 12, 31, 0, 0, 0, 0, time.UTC)
	}
	t.Day.Date = cmp.Or(r.Get("day"), latestLog(days, last))
	if t.Date = dateOf(t.Day.Date); t.Date.IsZero() {
		return t, fault.Usage.New(fmt.Sprintf("%q is no day", t.Day.Date), "write it like 2026-03-02")
	}
	t.Calendar = newCalendar(between(days, first, last), first, last, t.Day.Date)
	if len(days) > 0 { // the plot leaves out the time before the workspace, but for a month
		if start := slices.MinFunc([]time.Time{dateOf(days[0].Date), last.AddDate(0, 0, -29)}, time.Time.Compare); start.After(first) || r.Get("span") == "all" {
			first = start
		}
	}
	t.Plot = newPlot(between(days, first, last), first, last)

	at, found := find(days, t.Date)
	if at > 0 {
		t.Before = days[at-1].Date
	}
	if found {
		t.Day, at = days[at], at+1
	}
	if at < len(days) {
		t.After = days[at].Date
	}
	for _, path := range t.Day.Logs {
		log, err := loadDocument(v, path, func(markdown.Entry) bool { return false })
		t.Logs = append(t.Logs, log)
		r.note(err)
	}
	t.Loops, err = v.Loops(memory.LoopsRequest{})
	t.OpenLoops, t.Loops = len(t.Loops), t.Loops[:min(len(t.Loops), maxListed)]
	r.note(err)
	t.Goals, t.Plans = activeRecords(r, "goal"), activeRecords(r, "plan")
	return t, nil
}

func activeRecords(r *request, recordType string) []memory.Record {
	records, err := r.workspace.Records(memory.RecordsRequest{Type: recordType, Status: "active"})
	r.note(err)
	return records[:min(len(records), maxListed)]
}

// dateOf returns the start of a day in UTC, where all days are equally long, or the zero time.
func dateOf(day string) time.Time {
	t, _ := time.Parse(time.DateOnly, day)
	return t
}

func find(days []memory.Day, date time.Time) (int, bool) {
	return slices.BinarySearchFunc(days, date.Format(time.DateOnly), func(d memory.Day, date string) int { return cmp.Compare(d.Date, date) })
}

// between returns the days from first to last, inclusive.
func between(days []memory.Day, first, last time.Time) []memory.Day {
	from, _ := find(days, first)
	to, _ := find(days, last.AddDate(0, 0, 1))
	return days[from:max(from, to)] // the year 10000 sorts early
}

// latestLog returns the last day with entries up to a date, or else that date.
func latestLog(days []memory.Day, last time.Time) string {
	for _, d := range slices.Backward(between(days, time.Time{}, last)) {
		if d.Entries > 0 {
			return d.Date
		}
	}
	return last.Format(time.DateOnly)
}
