// Package when reads the days that a question names.
package when

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"git-claw/index/words"
)

// A Day counts days from the year 1. The zero Day is no day.
type Day int32

const epoch = 719163 // 1 January 1970

// DayOf returns the day that t's own clock shows.
func DayOf(t time.Time) Day { return date(t.Year(), int(t.Month()), t.Day()) }

// ParseDay reads YYYY-MM-DD. Anything else is no day.
func ParseDay(s string) Day {
	t, err := time.Parse(time.DateOnly, s)
	if err != nil {
		return 0
	}
	return DayOf(t)
}

func date(year, month, day int) Day {
	return Day(time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Unix()/86400 + epoch)
}

// Time returns the start of the day in UTC.
func (d Day) Time() time.Time { return time.Unix(int64(d-epoch)*86400, 0).UTC() }

// A Period is a run of days that a text names.
type Period struct {
	First, Last Day
	Yearly      bool // no year was named, so it stands for these days of any year
	Start, End  int  // the bytes of the text that name it
}

// Since returns how many days d is after the period: 0 within it, and a
// negative number before it.
func (p Period) Since(d Day) int {
	if p.Yearly {
		shift := (d + 90).Time().Year() - p.First.Time().Year()
		if DayOf(p.First.Time().AddDate(shift, 0, 0)) > d+90 {
			shift--
		}
		p.First, p.Last = DayOf(p.First.Time().AddDate(shift, 0, 0)), DayOf(p.Last.Time().AddDate(shift, 0, 0))
	}
	return int(min(d-p.First, 0) + max(d-p.Last, 0))
}

// Find returns the periods that s names in English, German, Russian, Chinese
// or Japanese. Those such as "yesterday" count from today.
func Find(s string, today Day) []Period {
	r := reader{text: s, today: today}
	for t := range words.Split(s) {
		if t.InSequence() {
			r.tokens = append(r.tokens, t)
		}
	}
	var found []Period
	for ; r.at < len(r.tokens); r.at++ {
		for _, read := range []func() (Period, int){r.numeric, r.named, r.relative, r.year} {
			if p, n := read(); n > 0 && p.First != 0 {
				p.Start, p.End = r.tokens[r.at].Start, r.tokens[r.at+n-1].End
				if last := len(found) - 1; last >= 0 && r.joins(found[last], p) {
					found[last] = found[last].upTo(p)
				} else if last >= 0 && r.adjoins(found[last], p) {
					found[last] = found[last].within(p)
				} else {
					found = append(found, r.narrowed(p))
				}
				if month, day := r.number(0, 1, 12), r.number(1, 1, 12); n == 3 && r.gap(0) == "/" && month > 0 && day > 0 && month != day {
					other := r.period(r.yearAt(2), month, day) // 3/5 is either of two days
					other.Start, other.End = p.Start, p.End
					found = append(found, other)
				}
				r.at += n - 1
				break
			}
		}
	}
	return found
}

// A reader's methods each read one way to name days, at the current token, and
// return the number of tokens that it took, or 0.
type reader struct {
	text   string
	tokens []words.Token
	at     int
	today  Day
}

// word returns the term i tokens ahead.
func (r *reader) word(i int) string {
	if i += r.at; i >= 0 && i < len(r.tokens) {
		return r.tokens[i].Term
	}
	return ""
}

// gap returns the text between the tokens i and i+1 ahead.
func (r *reader) gap(i int) string {
	if r.word(i) == "" || r.word(i+1) == "" {
		return ""
	}
	return r.text[r.tokens[r.at+i].End:r.tokens[r.at+i+1].Start]
}

func (r *reader) is(i int, list string) bool {
	return slices.Contains(strings.Split(list, " "), r.word(i))
}

// number returns the number i tokens ahead if it is within the bounds, or 0.
func (r *reader) number(i, low, high int) int {
	digits := r.word(i)
	if len(digits) > 3 && digits[2] == 't' && digits[3] <= '9' { // 2026-05-03T10:00
		digits = digits[:2]
	}
	for _, ordinal := range [...]string{"st", "nd", "rd", "th"} {
		digits = strings.TrimSuffix(digits, ordinal)
	}
	if n, err := strconv.Atoi(digits); err == nil && low <= n && n <= high {
		return n
	}
	return 0
}

func (r *reader) yearAt(i int) int { return r.number(i, 1970, 2199) }

// period returns a day, or a whole month when day is 0, of any year when year is 0.
func (r *reader) period(year, month, day int) Period {
	p := Period{Yearly: year == 0}
	if p.Yearly {
		year = r.today.Time().Year()
	}
	p.First, p.Last = date(year, month, day), date(year, month, day)
	if day == 0 {
		p.First, p.Last = date(year, month, 1), date(year, month+1, 0)
	} else if p.First.Time().Day() != day {
		return Period{} // 30 February
	}
	return p
}

// numeric reads 2026-05-03, 2026-05, 3.5.2026, 2026年5月3日 and 5月.
func (r *reader) numeric() (Period, int) {
	year, n := r.yearAt(0), 0
	if month := r.number(1, 1, 12); year > 0 && month > 0 && len(r.gap(0)) == 1 && strings.ContainsAny(r.gap(0), "-/.") {
		if day := r.number(2, 1, 31); day > 0 && r.gap(1) == r.gap(0) {
			return r.period(year, month, day), 3
		}
		return r.period(year, month, 0), 2
	}
	if a, b := r.number(0, 1, 31), r.number(1, 1, 31); a > 0 && b > 0 && r.yearAt(2) > 0 && r.gap(0) == r.gap(1) {
		switch slash := r.gap(0) == "/"; {
		case b <= 12 && (r.gap(0) == "." || slash):
			return r.period(r.yearAt(2), b, a), 3
		case slash && a <= 12 && b > 12:
			return r.period(r.yearAt(2), a, b), 3
		}
	}
	if year > 0 && r.word(1) == "年" {
		n = 2
	}
	month := r.number(n, 1, 12)
	if month == 0 || r.word(n+1) != "月" {
		return Period{}, 0
	}
	if day := r.number(n+2, 1, 31); day > 0 && r.is(n+3, "日 号") {
		return r.period(year, month, day), n + 4
	}
	return r.period(year, month, 0), n + 2
}

// named reads 3 May 2026, 3rd of May, May 3, May 2026 and "in May".
func (r *reader) named() (Period, int) {
	day, n := r.number(0, 1, 31), 0
	if day > 0 {
		if n++; r.word(n) == "of" {
			n++
		}
	}
	name := r.word(n)
	month := position(name, months)
	if n++; month == 0 {
		return Period{}, 0
	}
	if day == 0 {
		if day = r.number(n, 1, 31); day > 0 {
			n++
		}
	}
	year := r.yearAt(n)
	if year > 0 {
		n++
	}
	// May, Jan and April are also a verb and names.
	if n == 1 && !r.is(-1, "in of during since early mid late from until between im seit anfang mitte ende в с") &&
		(len(name) <= 3 || len(r.tokens) > 1 && r.is(0, "april june august")) {
		return Period{}, 0
	}
	return r.period(year, month, day), n
}

// year reads "in 2026" and "summer 2026". A bare number may be anything.
func (r *reader) year() (Period, int) {
	if season := position(r.word(0), seasons); season > 0 && (r.yearAt(1) > 0 || r.word(1) == "of" && r.yearAt(2) > 0) {
		year, n := r.yearAt(1), 2
		if year == 0 {
			year, n = r.yearAt(2), 3
		}
		return Period{First: date(year, 3*season, 1), Last: date(year, 3*season+3, 0)}, n
	}
	if year := r.yearAt(0); year > 0 && (r.is(-1, "in of during jahr в") || r.word(1) == "年") {
		return Period{First: date(year, 1, 1), Last: date(year, 12, 31)}, 1
	}
	return Period{}, 0
}
