package source

import "testing"

func TestParseReadsWhatStringWrites(t *testing.T) {
	for s, want := range map[string]Ref{
		"":                             {},
		"memory/a b.md":                {Path: "memory/a b.md"},
		"memory/a.md:12":               {Path: "memory/a.md", Line: 12, EndLine: 12},
		"memory/a.md:12#0af3":          {Path: "memory/a.md", Line: 12, EndLine: 12, Entry: "0af3"},
		"memory/10:30 #1.md:12-14#0af": {Path: "memory/10:30 #1.md", Line: 12, EndLine: 14, Entry: "0af"},
		"https://example.com:8080":     {Path: "https://example.com:8080"},
		"https://example.com/a:1#top":  {Path: "https://example.com/a:1#top"},
		"chat: on Monday":              {Path: "chat: on Monday"},
	} {
		if got := Parse(s); got != want || want.String() != s {
			t.Errorf("Parse(%q) = %+v, want %+v, which prints as %q", s, got, want, want.String())
		}
	}
}
