package when

import (
	"strings"
	"testing"
	"time"
)

func TestFind(t *testing.T) {
	today := ParseDay("2026-05-14") // a Thursday
	for text, want := range map[string]string{
		"what broke yesterday?":                "2026-05-13",
		"on 3 May 2026":                        "2026-05-03",
		"May 3rd, 2025":                        "2025-05-03",
		"2026-02-07":                           "2026-02-07",
		"am 7.2.2026":                          "2026-02-07",
		"2026年2月7日":                            "2026-02-07",
		"7 февраля 2026":                       "2026-02-07",
		"on Tuesday":                           "2026-05-12",
		"last Thursday":                        "2026-05-07",
		"3 days ago":                           "2026-05-11",
		"the day before yesterday":             "2026-05-12",
		"三天前的备份":                               "2026-05-11",
		"March last year":                      "2025-03-01..2025-03-31",
		"去年の3月":                                "2025-03-01..2025-03-31",
		"2026-05-03T10:00":                     "2026-05-03",
		"vorgestern":                           "2026-05-12",
		"昨天做了什么":                               "2026-05-13",
		"last week":                            "2026-05-04..2026-05-10",
		"先週":                                   "2026-05-04..2026-05-10",
		"last March":                           "2026-03-01..2026-03-31",
		"last June":                            "2025-06-01..2025-06-30",
		"the last 3 days":                      "2026-05-12..2026-05-14",
		"in 2024":                              "2024-01-01..2024-12-31",
		"summer 2025":                          "2025-06-01..2025-08-31",
		"in February":                          "2026-02-01..2026-02-28 yearly",
		"the last week of August 2025":         "2025-08-24..2025-08-31",
		"the second week of August 2025":       "2025-08-08..2025-08-15",
		"early April 2025":                     "2025-04-01..2025-04-11",
		"the week before 10 May 2025":          "2025-05-03..2025-05-10",
		"between 28 December and 3 Jan 2025":   "2024-12-28..2025-01-03",
		"from 2025-03-01 to 2025-03-09":        "2025-03-01..2025-03-09",
		"on 1 March 2025 and 9 March 2025":     "2025-03-01 2025-03-09",
		"may I restart port 2026, said April?": "",
		"3/5/2026":                             "2026-05-03 2026-03-05",
	} {
		var got []string
		for _, p := range Find(text, today) {
			s := p.First.Time().Format(time.DateOnly)
			if p.Last != p.First {
				s += ".." + p.Last.Time().Format(time.DateOnly)
			}
			if p.Yearly {
				s += " yearly"
			}
			got = append(got, s)
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%q names %q, want %q", text, got, want)
		}
	}
}

func TestAPeriodWithoutAYearIsInEveryYear(t *testing.T) {
	december := Find("in December", ParseDay("2026-05-14"))[0]
	for day, want := range map[string]int{"2019-12-24": 0, "2020-01-02": 2, "2030-11-29": -2} {
		if got := december.Since(ParseDay(day)); got != want {
			t.Errorf("%s is %d days after December, want %d", day, got, want)
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"7d": "2026-05-07", "2w": "2026-04-30", "Tuesday": "2026-05-12", "2026-03": "2026-03-01", "2025": "2025-01-01",
		"June": "2025-06-01", "3 days ago": "2026-05-11", "2026-02-30": "", "2026-13-01": "", "2026-03-02T10:00": "", "soon": "", "d": "", "": "",
	} {
		if p, ok := Parse(text, ParseDay("2026-05-14")); ok != (want != "") || p.First != ParseDay(want) {
			t.Errorf("%q starts on %v, want %q", text, p.First.Time(), want)
		}
	}
}
