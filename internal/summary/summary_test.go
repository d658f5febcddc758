package summary

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

const byHand = "# Shop\n\n## 🎯 OBJECTIVE:\n<!-- why -->\nSell.\n\n### Detail\nMore.\n\n## **Key decisions**\n- By hand.\n\n## Other\nText.\n"

func TestParseAndSet(t *testing.T) {
	if got, want := must(Parse(byHand)), (Summary{Objective: "Sell.\n\n### Detail\nMore.", KeyDecisions: "- By hand."}); got != want {
		t.Errorf("got %+v", got)
	}
	got := must(Set(must(Set(byHand, Objective, "Buy.")), NextDirection, "- a\n- b"))
	if want := "# Shop\n\n## 🎯 OBJECTIVE:\n\n<!-- why -->\n\nBuy.\n\n## **Key decisions**\n- By hand.\n\n## Other\nText.\n\n## Next Direction\n\n- a\n- b\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestTextStaysInItsSection(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", " ", "\n", "## Key Decisions", "### Objective", "# x", "===", "---", "```", "~~~", "<!--", "<pre>", "- ", "- 10:00 [qa] x", " <!-- accepted:00 -->"})
	rapid.Check(t, func(t *rapid.T) {
		body := strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(t, "body"), "")
		set := must(Set(byHand, Objective, body))
		if got := must(Parse(set)); got != (Summary{Objective: got.Objective, KeyDecisions: "- By hand."}) {
			t.Fatalf("got %+v", got)
		}
		if got := must(Parse(must(Set(set, Objective, "x")))); got.Objective != "x" {
			t.Fatalf("%q outlived the next change", got.Objective)
		}
	})
}

func TestFollowTouchesOnlyItsOwnLines(t *testing.T) {
	check := func(s, want string) {
		t.Helper()
		if got := must(Parse(s)).KeyDecisions; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	s := must(Follow(byHand, []string{"Use\nGo.", "Use git.", "By hand."}, nil))
	check(s, "- By hand.\n- Use Go.\n- Use git.")
	check(must(Set(s, KeyDecisions, "Mine.")), "Mine.\n\n- Use Go.\n- Use git.")
	check(must(Set(s, KeyDecisions, must(Parse(s)).KeyDecisions)), "- By hand.\n\n- Use Go.\n- Use git.")
	s = strings.Replace(s, "Use git.", "Use git, mostly.", 1)
	s = must(Follow(s, []string{"Use Rust."}, []string{"Use Go.", "Use git.", "By hand."}))
	want := "- By hand.\n- Use git, mostly."
	check(s, want+"\n- Use Rust.")
	for i := range MaxDecisions {
		s, want = must(Follow(s, []string{fmt.Sprint("No. ", i)}, nil)), fmt.Sprint(want, "\n- No. ", i)
	}
	check(s, want)
}
