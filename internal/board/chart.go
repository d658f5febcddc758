package board

import (
	"slices"
	"time"

	"git-claw/memory"
)

// A calendar has a column for each week, from Monday down. Its unit is the pixel of an SVG.
type calendar struct {
	Width  int
	Cells  []cell
	Months []label
}

type cell struct {
	memory.Day
	X, Y   int
	Level  int // from 0 for no entry to 4 for the busiest quarter of the days
	Picked bool
}

type label struct {
	X    int
	Text string
}

func daysFrom(first, day time.Time) int { return int((day.Unix() - first.Unix()) / (24 * 60 * 60)) }

func newCalendar(days []memory.Day, first, last time.Time, picked string) (c calendar) {
	const left, top, step = 30, 18, 16
	var counts []int
	for _, d := range days {
		if d.Entries > 0 {
			counts = append(counts, d.Entries)
		}
	}
	slices.Sort(counts)
	monday := first.AddDate(0, 0, -(int(first.Weekday())+6)%7)
	for date := first; !date.After(last); date = date.AddDate(0, 0, 1) {
		n, day := daysFrom(monday, date), memory.Day{Date: date.Format(time.DateOnly)}
		if len(days) > 0 && days[0].Date == day.Date {
			day, days = days[0], days[1:]
		}
		next := cell{Day: day, X: left + n/7*step, Y: top + n%7*step, Picked: day.Date == picked}
		if fewer, _ := slices.BinarySearch(counts, day.Entries); day.Entries > 0 {
			next.Level = 1 + 4*fewer/len(counts)
		}
		if date.Day() == 1 && daysFrom(date, last) > 7 {
			c.Months = append(c.Months, label{next.X, date.Format("Jan")})
		}
		c.Cells, c.Width = append(c.Cells, next), next.X+step
	}
	return c
}

// A plot has a row of bars for each thing that is counted, since entries would dwarf the rest.
type plot struct {
	Unit        string // what a bar stands for
	Bars        int
	First, Last time.Time
	Series      []series
}

type series struct {
	Name        string
	Total, Peak int
	Bars        []bar
}

// A bar is 10 wide in a row that is 100 high.
type bar struct {
	X, Y, Height, Count int
	Start               string
}

func newPlot(days []memory.Day, first, last time.Time) plot {
	p := plot{Unit: "day", First: first, Last: last}
	slot, start := daysFrom, func(n int) string { return first.AddDate(0, 0, n).Format("2 Jan 2006") }
	switch span := daysFrom(first, last); {
	case span > 2*366:
		p.Unit = "month"
		slot = func(first, day time.Time) int { return 12*(day.Year()-first.Year()) + int(day.Month()-first.Month()) }
		start = func(n int) string { return first.AddDate(0, n, 1-first.Day()).Format("January 2006") }
	case span > 100:
		p.Unit = "week"
		slot = func(first, day time.Time) int { return daysFrom(first, day) / 7 }
		start = func(n int) string { return "Week from " + first.AddDate(0, 0, 7*n).Format("2 Jan 2006") }
	}
	p.Bars = slot(first, last) + 1
	sums := make([]memory.Day, p.Bars)
	for _, d := range days {
		sums[slot(first, dateOf(d.Date))].Add(d)
	}
	row := func(name string, count func(memory.Day) int) series {
		s := series{Name: name}
		for _, sum := range sums {
			s.Total, s.Peak = s.Total+count(sum), max(s.Peak, count(sum))
		}
		for n, sum := range sums {
			if count(sum) > 0 {
				height := max(3, 100*count(sum)/s.Peak)
				s.Bars = append(s.Bars, bar{10*n + 1, 100 - height, height, count(sum), start(n)})
			}
		}
		return s
	}
	p.Series = []series{
		row("entries", func(d memory.Day) int { return d.Entries }),
		row("proposals", func(d memory.Day) int { return d.Proposed }),
		row("accepted", func(d memory.Day) int { return d.Accepted }),
	}
	return p
}
