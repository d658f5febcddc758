package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"pgregory.net/rapid"

	"git-claw/internal/text"
)

func TestParse(t *testing.T) {
	entries, err := Parse("---\ntype: goal\n---\n# Day\n\n## Ops\nPlain\ntext\n\n- one\n  - child\n\n- two\n\n1. step\n\n---\n| a |\n|---|\n\nTitle\n-----\n```\n# open\n- 09:30 [qa, lesson, project:shop, untrusted] first\n      # second\n<!-- openclaw:dreaming:light:start -->\n- dream\n<!-- openclaw:dreaming:light:end -->\n\n\tcode\n")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range entries {
		got = append(got, fmt.Sprintf("%d %d-%d %s %.16q %t", e.Block, e.Line, e.EndLine, e.Heading(), e.Body, e.Digest))
	}
	want := []string{
		`7 1-3  "type: goal" false`, `6 4-4  "Day" false`, `6 6-6 Day "Ops" false`, `0 7-8 Ops "Plain\ntext" false`,
		`1 10-11 Ops "one\n- child" false`, `1 13-13 Ops "two" false`, `1 15-15 Ops "step" false`, `2 18-19 Ops "| a |\n|---|" false`,
		`6 21-22 Day "Title" false`, "3 23-24 Title \"```\\n# open\" false", `1 25-26 Title "first\n# second" false`,
		`5 27-27 Title "<!-- openclaw:dr" true`, `1 28-28 Title "dream" true`, `5 29-29 Title "<!-- openclaw:dr" true`, `3 31-31 Title "code" false`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	if stamp := entries[10].Stamp; stamp != (Stamp{"09:30", "qa", "lesson", "shop", true}) {
		t.Errorf("stamp = %+v", stamp)
	}
}

func TestTextForgesNothing(t *testing.T) {
	pieces := []string{"\n", "\n\n", "# ", "- ", "- 10:00 [owner] ", "```", "<!--", "---", "===", "  ", "\t", "word", "> ", "1. "}
	rapid.Check(t, func(t *rapid.T) {
		s := text.Clean("x" + strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "text"), ""))
		stamp := Stamp{Time: "09:00", Role: "qa"}
		source := stamp.Entry(s) + "\n" + stamp.Entry("next") + "\n"
		entries, err := Parse(source)
		if err != nil || len(entries) != 2 || entries[0].Stamp != stamp || !slices.Equal(strings.Fields(entries[0].Body), strings.Fields(s)) {
			t.Fatalf("%q parses as %+v, %v", source, entries, err)
		}
		var html strings.Builder
		if err := goldmark.Convert([]byte(source), &html); err != nil {
			t.Fatal(err)
		}
		if strings.Contains(html.String(), "<h") || strings.Count(html.String(), "<li>") != 2 {
			t.Fatalf("%q renders as %s", source, html.String())
		}
	})
}

func TestNestingLimit(t *testing.T) {
	for _, marker := range []string{">", "- ", "1. "} {
		if _, err := Parse("ok\n" + strings.Repeat(marker, 5000) + "x\n"); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("%q: error = %v", marker, err)
		}
	}
}

func TestLineLimit(t *testing.T) {
	if _, err := Parse(strings.Repeat("- a\n", MaxLines+1)); err == nil || !strings.Contains(err.Error(), "500000 lines") {
		t.Errorf("error = %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("# a\n- b\n  c\n\n```\nd\n- 10:00 [qa] e\n")
	f.Fuzz(func(t *testing.T, raw string) {
		source := text.Decode([]byte(raw))
		entries, err := Parse(source)
		if err != nil {
			return
		}
		lines, last := text.Lines(source), 0
		// Between entries are only blank lines and rules.
		gap := func(to int) {
			if between := text.Join(lines[last:to]); strings.Trim(strings.Join(strings.Fields(between), ""), "-*_") != "" {
				t.Fatalf("%q, after line %d, is in no entry", between, last)
			}
		}
		for _, e := range entries {
			if e.Line <= last || e.Text != strings.Join(lines[e.Line-1:e.EndLine], "\n") {
				t.Fatalf("entry %+v after line %d", e, last)
			}
			gap(e.Line - 1)
			last = e.EndLine
		}
		gap(len(lines))
	})
}
