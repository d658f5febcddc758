// Package schedule has the system's scheduler wake git-claw, and says which jobs are then due.
//
// A workspace has one entry in cron, systemd or launchd, whatever its jobs. Since git-claw itself compares the
// clock with each job's last run, jobs catch up, keep their order and never overlap under any of the three.
package schedule

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// When is how often a job runs. The zero value is never.
type When struct {
	every  time.Duration // for a job that runs at intervals
	days   int           // for one that runs by the clock: 1 or 7
	day    time.Weekday
	hour   int
	minute int
}

// ParseWhen reads "22:00" (daily), "Mon 10:00" (weekly), "30m" or "2h" (at intervals), or "off".
func ParseWhen(s string) (When, error) {
	words := slices.DeleteFunc(strings.Fields(strings.ToLower(s)), func(word string) bool {
		return word == "every" || word == "daily" || word == "at"
	})
	w := When{days: 1}
	for day := time.Sunday; day <= time.Saturday && len(words) > 1; day++ {
		if len(words[0]) >= 3 && strings.HasPrefix(strings.ToLower(day.String())+"s", words[0]) {
			w.days, w.day, words = 7, day, words[1:]
		}
	}
	rest := strings.Join(words, "")
	for _, layout := range []string{"15:04", "3:04pm", "3pm"} {
		if t, err := time.Parse(layout, rest); err == nil {
			w.hour, w.minute = t.Hour(), t.Minute()
			return w, nil
		}
	}
	if every, err := time.ParseDuration(rest); err == nil && w.days == 1 && every > 0 && every%time.Minute == 0 {
		return When{every: every}, nil
	}
	if w.days == 1 && rest == "off" {
		return When{}, nil
	}
	return When{}, fmt.Errorf(`%q is not a time; write 22:00, "Mon 10:00", whole minutes such as 30m or 2h, or off`, s)
}

// Off reports whether the job never runs.
func (w When) Off() bool { return w == When{} }

// String returns text that ParseWhen reads.
func (w When) String() string {
	switch {
	case w.Off():
		return "off"
	case w.days == 1:
		return fmt.Sprintf("daily at %02d:%02d", w.hour, w.minute)
	case w.days == 7:
		return fmt.Sprintf("%s at %02d:%02d", w.day, w.hour, w.minute)
	case w.every%time.Hour == 0:
		return fmt.Sprintf("every %dh", w.every/time.Hour)
	}
	return fmt.Sprintf("every %dm", w.every/time.Minute)
}

// Next returns the first time after t at which the job should run, in t's time zone. It must not be off.
func (w When) Next(t time.Time) time.Time {
	if w.every > 0 {
		_, offset := t.Zone()
		shift := time.Duration(offset) * time.Second
		return t.Add(shift).Truncate(w.every).Add(w.every - shift)
	}
	for day := t.Day(); ; day++ {
		next := time.Date(t.Year(), t.Month(), day, w.hour, w.minute, 0, 0, t.Location())
		if next.After(t) && (w.days == 1 || next.Weekday() == w.day) {
			return next
		}
	}
}

// Due reports whether a job that last ran at last should run now. Many missed runs are made up by one. A last
// run that lies well ahead was timed by a wrong clock, and does not count.
func (w When) Due(last, now time.Time) bool {
	return !w.Off() && (!w.Next(last.In(now.Location())).After(now) || last.After(now.Add(time.Hour)))
}

// Minutes returns the minutes of each hour, by the machine's clock, at which one of the jobs can fall due.
// Their own times are in now's zone.
func Minutes(now time.Time, whens ...When) []int {
	var minutes []int
	for _, w := range whens {
		for i, t := 0, now; i < 60 && !w.Off(); i++ {
			t = w.Next(t)
			minutes = append(minutes, t.Local().Minute())
		}
	}
	slices.Sort(minutes)
	return slices.Compact(minutes)
}
