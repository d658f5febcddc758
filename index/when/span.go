package when

import (
	"slices"
	"strconv"
	"strings"
)

// joins reports whether p, at the current token, ends a range that starts with
// first: "from 3 May to 9 May", "between March and June 2026".
func (r *reader) joins(first, p Period) bool {
	switch strings.ToLower(strings.Trim(r.text[first.End:p.Start], " ,")) {
	case "to", "until", "through", "-", "–", "bis", "по", "до", "到", "至":
		return true
	case "and", "und", "и":
		before := strings.Fields(strings.ToLower(r.text[:first.Start]))
		return len(before) > 0 && slices.Contains([]string{"between", "zwischen", "между"}, before[len(before)-1])
	}
	return false
}

// upTo returns the range from p to end. A year that only the end names is the year of both.
func (p Period) upTo(end Period) Period {
	if p.Yearly {
		p.First = DayOf(p.First.Time().AddDate(end.First.Time().Year()-p.First.Time().Year(), 0, 0))
		if p.First > end.Last {
			p.First = DayOf(p.First.Time().AddDate(-1, 0, 0))
		}
	} else if end.Yearly {
		end.Last = DayOf(end.Last.Time().AddDate(p.First.Time().Year()-end.Last.Time().Year(), 0, 0))
	}
	p.First, p.Last = min(p.First, end.Last), max(p.First, end.Last)
	p.Yearly, p.End = p.Yearly && end.Yearly, end.End
	return p
}

// adjoins reports whether one of two periods that stand together gives the other its year: "March last year", "去年3月".
func (r *reader) adjoins(a, b Period) bool {
	const year = 364
	between := strings.Trim(r.text[a.End:b.Start], " ,")
	return slices.Contains([]string{"", "of", "の", "的"}, between) && (a.Yearly && b.Last-b.First >= year || b.Yearly && a.Last-a.First >= year)
}

// within returns the days that one of two adjoining periods names, in the year that the other does.
func (p Period) within(next Period) Period {
	days, year := p, next
	if next.Yearly {
		days, year = next, p
	}
	days = days.yearsLater(year.First.Time().Year() - days.First.Time().Year())
	return Period{First: days.First, Last: days.Last, Start: p.Start, End: next.End}
}

// yearsLater returns the same days of another year. A whole February stays whole.
func (p Period) yearsLater(years int) Period {
	p.First, p.Last = DayOf(p.First.Time().AddDate(years, 0, 0)), DayOf((p.Last+1).Time().AddDate(years, 0, 0))-1
	return p
}

// narrowed returns the part of p that the words before the current token name:
// "early May", "the end of 2026", "the last week of August", "the week before 3 May".
func (r *reader) narrowed(p Period) Period {
	at, length := -1, p.Last-p.First+1
	if r.is(-2, "week weekend") && r.word(-1) == "before" {
		p.First -= 7
		return p
	}
	if r.word(at) == "of" {
		at--
	}
	const month = 28
	if length < month {
		return p
	}
	from, days := Day(0), length/3+1
	switch {
	case r.is(at, "week weekend half"):
		if days = 8; r.word(at) == "half" {
			days = length/2 + 1
		}
		if r.is(at-1, "last final") {
			from = length - days
		} else if nth := position(r.word(at-1), "first,second,third,fourth"); nth > 0 {
			from = Day(nth-1) * (days - 1)
		} else {
			return p
		}
	case r.is(at, "mid middle mitte середине"):
		from = length / 3
	case r.is(at, "late end ende конце"):
		from = length - days
	case !r.is(at, "early beginning start anfang начале"):
		return p
	}
	p.First, p.Last = min(p.First+from, p.Last), min(p.First+from+days-1, p.Last)
	return p
}

// Parse reads a text that names one period and nothing else, such as "2026-03",
// "Tuesday", "last week" or "7d". One without a year is the last that has begun.
func Parse(s string, today Day) (Period, bool) {
	s = strings.TrimSpace(s)
	if count := strings.TrimRight(s, "dw"); len(count) == len(s)-1 {
		if n, err := strconv.ParseUint(count, 10, 12); err == nil {
			d := today - Day(n)*map[byte]Day{'d': 1, 'w': 7}[s[len(count)]]
			return Period{First: d, Last: d}, true
		}
	}
	for _, lead := range [...]string{"", "on ", "in "} {
		found := Find(lead+s, today)
		if len(found) != 1 || found[0].Start != len(lead) || found[0].End != len(lead+s) {
			continue
		}
		p := found[0]
		if p.Yearly && p.First > today {
			p = p.yearsLater(-1)
		}
		return p, true
	}
	return Period{}, false
}
