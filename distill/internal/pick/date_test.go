package pick

import (
	"cmp"
	"testing"
)

func TestRelativeDates(t *testing.T) {
	const day, stays = "2027-01-02", ""
	for text, want := range map[string]string{
		"As of today, we always deploy on Tuesdays":         "As of 2027-01-02, we always deploy on Tuesdays",
		"Decision: as of today we always deploy on Monday":  "Decision: as of 2027-01-02 we always deploy on Monday",
		"From today always squash":                          "From 2027-01-02 always squash",
		"Send the offer by tomorrow":                        "Send the offer by 2027-01-03",
		"The day before yesterday we chose Postgres":        "2026-12-31 we chose Postgres",
		"Вчера выяснили: кэш всегда надо чистить":           "2027-01-01 выяснили: кэш всегда надо чистить",
		"Vorgestern haben wir beschlossen, immer zu testen": "2026-12-31 haben wir beschlossen, immer zu testen",
		"Ab heute immer testen":                             "Ab 2027-01-02 immer testen",
		"一昨日決めた":                                            "2026-12-31決めた",
		"last Friday we agreed to always squash":            "last Friday (as of 2027-01-02) we agreed to always squash",
		"We moved to Postgres 3 days ago":                   "We moved to Postgres 3 days ago (as of 2027-01-02)",
		"The digest covers yesterday and today":             "The digest covers yesterday (as of 2027-01-02) and today",
		"Отчёт показывает данные за вчера":                  "Отчёт показывает данные за вчера (as of 2027-01-02)",

		"明日香さんがリーダーになる":                                  stays,
		"今日头条是主要的推广渠道":                                   stays,
		"Always use the USA Today feed":                  stays,
		"Decision: use the USA Today feed":               stays,
		"Decision: always list what is due tomorrow":     stays,
		"Every morning, summarise the mail of yesterday": stays,
		"Payroll runs on the last Friday":                stays,
		"Der Lohn kommt am letzten Freitag im Monat":     stays,
		"Die Sicherung läuft am Morgen":                  stays,
		`The banner says "closed today"`:                 stays,
		"目前天气很好":                                         stays,
	} {
		if got := Anchored(Dated(text, day), day); got != cmp.Or(want, text) {
			t.Errorf("%q became %q", text, got)
		}
	}
}
