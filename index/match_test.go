package index

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWhatMatches(t *testing.T) {
	cases := []struct {
		entry   string
		queries []string
	}{
		{"我家的猫喜欢吃鱼", []string{"猫", "喜欢", "猫喜欢吃什么？"}},
		{"来週の会議は東京タワーで行う", []string{"会議", "タワー", "ﾀﾜｰ", "東京"}},
		{"把nginx配置迁移到了新服务器", []string{"nginx", "服务器", "NGINX 配置"}},
		{"She bought bicycles and taught the children", []string{"buy", "bicycle", "teaching", "child"}},
		{"Wir haben die Häuser gekauft und sind gegangen", []string{"Haus", "Haeuser", "kaufen", "gehen"}},
		{"Die Straße ist gesperrt", []string{"strasse", "Straßen"}},
		{"Die Datenbanksicherung läuft nachts", []string{"Datenbank", "Sicherungen"}},
		{"Мы перенесли серверы с токеном, ёлка осталась у людей без денег и писем", []string{"сервер", "серверами", "елку", "человек", "токен", "деньги", "письмо"}},
		{"Met Zoë at the café in Łódź", []string{"zoe", "CAFE", "lodz", "cafe\u0301"}},
		{"Edited src/auth/login_handler.go", []string{"src/auth/login_handler.go", "login_handler", "loginHandler", "auth/login"}},
		{"See https://wiki.example.org/runbooks?page=7", []string{"https://wiki.example.org/runbooks?page=7", "wiki.example.org", "runbook"}},
		{"parseHTTPBody is slow", []string{"parseHTTPBody", "parsehttpbody", "parse_http_body", "body"}},
		{"The client is in C#", []string{"C#", "c#"}},
		{"The engine is in C++", []string{"c++"}},
		{"Never commit .env", []string{".env"}},
		{"The env is staging, on port 536", []string{"env staging"}},
		{"Merged PR #536", []string{"PR #536", "#536"}},
		{"Reverted 9f3c2ab71d04e5", []string{"9f3c2ab", "9f3c", "9f3c2ab71d04e5aa0b1c"}},
		{"Mail ana@corp.example about the roadtrip", []string{"ana@corp.example", "road trip"}},
		{"Kubernetes upgrade postponed", []string{"kuberentes", "postponde"}},
		{"To be or not to be", []string{"to be or not to be"}},
	}
	var log strings.Builder
	for _, c := range cases {
		log.WriteString("- " + c.entry + "\n")
	}
	w := newWorkspace(t, monday, log.String())
	for i, c := range cases {
		for _, q := range c.queries {
			w.wantFirst(q, fmt.Sprint("2026-05-11:", i+1))
		}
	}
	w.want("C#", "2026-05-11:13")
	w.want("9f3c2ac", "")
	w.want("#537", "")
	w.want("xylophone", "")
}

func TestATypoIsForgivenOnlyWhenNothingMatches(t *testing.T) {
	w := newWorkspace(t, monday, "- the cache is cold\n- paid in cash\n- catch the train\n")
	w.want("cache", "2026-05-11:1")
	w.want("cahce", "2026-05-11:1")
	w.want(`"cahce"`, "")
}

func TestPhrases(t *testing.T) {
	w := newWorkspace(t, monday, "- green blue deploy\n- a blue, green deploy\n- blue greens\n- blue sky, green grass\n")
	w.want(`"blue green"`, "2026-05-11:2")
	w.want(`“blue green” deploy`, "2026-05-11:2")
	w.want(`what is "blue green"?`, "2026-05-11:2")
	w.want(`"green deploy blue"`, "")
	w.wantFirst(`how does the "blue green" deploy work?`, "2026-05-11:2")
	if hits := w.search(`"blue green`); len(hits) != 4 {
		t.Errorf("an open quote gives %s", places(hits))
	}
}

func TestMatchesAreRangesOfTheText(t *testing.T) {
	w := newWorkspace(t, monday, "- Zoë moved 服务器 to login_handler while moving\n")
	hit := w.search("zoe move 服务器 login_handler")[0]
	var got []string
	for _, m := range hit.Matches {
		got = append(got, hit.Text[m[0]:m[1]])
	}
	if want := []string{"Zoë", "moved", "服务器", "login_handler", "moving"}; !slices.Equal(got, want) {
		t.Errorf("matched %q, want %q", got, want)
	}
}

func TestAnyTextIsAQuery(t *testing.T) {
	w := newWorkspace(t, monday, "# 3 May\n- a: b? c# 猫 .env \"x\" 9f3c2ab\n- между мая\n")
	pieces := strings.Fields(`a b c # + . - _ " / : ? 猫 の ﾞ 3 May 2026 last week of between and to before 年 月 9f3c2ab мая ß`)
	piece := rapid.OneOf(rapid.SampledFrom(append(pieces, " ", " ", " ", "\xff", "\x00", "\x01l", "\u0301")), rapid.String())
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(piece).Draw(t, "query"), rapid.SampledFrom([]string{"", " "}).Draw(t, "gap"))
		hits, err := search(&w.warm, w.Source, Query{Text: text})
		if err != nil {
			t.Fatal(err)
		}
		for _, h := range hits {
			end := 0
			for _, m := range h.Matches {
				if m[0] < end || m[1] > len(h.Text) {
					t.Fatalf("matches %v in %q", h.Matches, h.Text)
				}
				end = m[1]
			}
		}
	})
}

func TestAHugeBlockIsSplit(t *testing.T) {
	filler := strings.Repeat("nothing to see on this line of output\n", 200)
	w := newWorkspace(t, monday, "```\n"+filler+"segfault in libfoo\n"+filler+"```\n", tuesday, strings.Repeat("word ", 5000)+"needle\n")
	if h := w.search("segfault")[0]; h.Line > 202 || h.EndLine < 202 || len(h.Text) > 1000 {
		t.Errorf("lines %d-%d, %d bytes", h.Line, h.EndLine, len(h.Text))
	}
	if h := w.search("needle")[0]; h.Line != 1 || len(h.Text) > 1000 {
		t.Errorf("line %d, %d bytes", h.Line, len(h.Text))
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "# Notes\n\n## Café\n\n- first\n- the espresso machine\n  leaks\n"
	utf16 := []byte{0xFF, 0xFE}
	for _, r := range clean {
		utf16 = append(utf16, byte(r), byte(r>>8))
	}
	want := fmt.Sprint(newWorkspace(t, monday, clean).search("espresso"))
	for _, variant := range []string{strings.ReplaceAll(clean, "\n", "\r\n"), "\uFEFF" + clean, string(utf16)} {
		if got := fmt.Sprint(newWorkspace(t, monday, variant).search("espresso")); got != want {
			t.Errorf("%q gives %s, want %s", variant, got, want)
		}
	}
}
