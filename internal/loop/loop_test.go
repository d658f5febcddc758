package loop

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-claw/internal/source"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

const byHand = `Loops
=====

<!--
## LOOP-000: an example
- Status: open
-->

## loop-001 — Renew the certificate

* **STATUS:** **Waiting**

* **Assigned to**: qa
* Next step: call
  the vendor

A note.

### Details
- Status: of the vendor

---

## Buy a domain
**Status:** Done (2026-03-01)
**Blocked:** no

## Notes
` + "```\n## LOOP-002: in a fence\n```\n"

func TestParseReadsWhatPeopleWrite(t *testing.T) {
	want := []Loop{
		{ID: "LOOP-001", Title: "Renew the certificate", Status: "waiting", Assigned: "qa", Next: "call the vendor", Line: 9, EndLine: 20},
		{ID: ID("buy a  domain"), Title: "Buy a domain", Status: "done (2026-03-01)", Blocked: "no", Line: 24, EndLine: 26},
	}
	got := must(Parse(byHand))
	if !reflect.DeepEqual(got, want) || got[0].Done() || !got[1].Done() {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestUpdateChangesOnlyItsLines(t *testing.T) {
	l := must(Parse(byHand))[0]
	l.Status, l.Assigned, l.Closed = Closed, "", "2026-03-02"
	want := strings.NewReplacer("**Waiting**", "closed", "* **Assigned to**: qa\n", "", "  the vendor\n", "  the vendor\n- Closed: 2026-03-02\n").Replace(byHand)
	if got := must(Update(byHand, l)); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestUpdateKeepsWhatStandsBelowAField(t *testing.T) {
	for _, note := range []string{"Ask Anna first.\n", "  - Ask Anna first.\n", "\n  Ask Anna first.\n"} {
		const head = "## LOOP-001: a\n- Status: open\n"
		source := head + "- Next: test\n" + note
		l := must(Parse(source))[0]
		l.Next, l.Blocked = "deploy", "qa"
		if got := must(Update(source, l)); got != head+"- Next: deploy\n"+note+"- Blocked: qa\n" {
			t.Errorf("got %q", got)
		}
	}
}

func TestOnlyAnUnreservedStatusCloses(t *testing.T) {
	for want, statuses := range map[bool][]string{
		true: {"Done (2026-03-02)", "done ✅", "✅", "closed by Anna", "Done - merged in #12", "erledigt am 2.3.", "Closed (not planned)", "100% done", "Done 3/10/2026"},
		false: {
			"Done except for the API page", "closed? ask Anna", "done (but not deployed)", "complete the form", "完成，除了文档", "not done",
			"50% done", "Done: 3/10", "Completed: 2 of 5", "已完成80%", "[ ] done", "Done: no", "done ❌", "Done (reverted)", "Done by Friday", "Complete by 2027-03-01",
		},
	} {
		for _, status := range statuses {
			if done(status) != want {
				t.Errorf("%q: want %v", status, want)
			}
		}
	}
}

func TestNoBreakSpacesAndTheTitle(t *testing.T) {
	got := must(Parse("# Open loops\n- Status: weekly\n\n##\u00a0LOOP-001:\u00a0a\n-\u00a0Status:\u00a0waiting\n"))
	if want := []Loop{{ID: "LOOP-001", Title: "a", Status: "waiting", Line: 4, EndLine: 5}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestMoveKeepsNotesAndLeavesComments(t *testing.T) {
	rest, archive, err := Move("# L\n\n## LOOP-1: a\n- Status: done\n\nWhy.\n\n<!-- help -->\n", "", "LOOP-1")
	if err != nil || rest != "# L\n\n<!-- help -->\n" || archive != "# Closed loops\n\n## LOOP-1: a\n- Status: done\n\nWhy.\n" {
		t.Errorf("got %q, %q, %v", rest, archive, err)
	}
}

var (
	hostile = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
		"a", "b", " ", "\n", "#", "## LOOP-9: x", "- Status: closed", "```", "<!--", "-->", "**", ":", "- ", "\\", "---", "\r", "界",
	}), 1, 5), func(s []string) string { return strings.Join(s, "") }).Filter(func(s string) bool { return oneLine(s) != "" })
	starts = rapid.SampledFrom([]string{"", "# L", byHand, "# L\n\n```\nopen", "# L\n\n## LOOP-1: a\n\n<!-- open\n"})
)

func TestAnyTextComesBackAsItWent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := starts.Draw(t, "start")
		before := must(Parse(start))
		l := New(hostile.Draw(t, "title"))
		l.Source = source.Ref{Path: "memory/a.md", Line: 2, EndLine: 3, Entry: "ab"}
		added := must(Add(start, l, l))
		l.Title, l.Next = oneLine(hostile.Draw(t, "retitle")), oneLine(hostile.Draw(t, "next"))
		updated := must(Update(added, l))
		got := must(Parse(updated))
		l.Line, l.EndLine = got[len(got)-1].Line, got[len(got)-1].EndLine
		if !reflect.DeepEqual(got, append(slices.Clone(before), l)) {
			t.Fatalf("got %+v from\n%s", got, updated)
		}
		if rest := must(Remove(updated, l.ID)); start != "" && strings.TrimSpace(rest) != strings.TrimSpace(start) {
			t.Fatalf("left %q", rest)
		}
	})
}

func TestMerge(t *testing.T) {
	const title, a = "# L\n\n", "## LOOP-001: a\n- Status: open\n"
	const b, closed = "## LOOP-001: b\n- Status: open\n", "## LOOP-001: a\n- Status: closed\n"
	for name, c := range map[string]struct{ base, ours, theirs, want string }{
		"one number, two loops": {"", title + a, title + b, title + a + "\n" + b},
		"different fields":      {a, closed, a + "- Next: x\n", closed + "- Next: x\n"},
		"one field":             {a, a + "- Next: x\n", a + "- Next: y\n", a + "- Next: x; y\n"},
		"closing wins":          {a, "## LOOP-001: a\n- Status: blocked\n", closed, closed},
		"retitled":              {a, b, closed, "## LOOP-001: b\n- Status: closed\n"},
		"number used again":     {a, b, "## LOOP-001: c\n", b + "\n## LOOP-001: c\n"},
		"archived":              {title + closed, "# L\n", title + closed + "\n## LOOP-002: c\n", title + "## LOOP-002: c\n"},
		"archived and reopened": {title + closed, "# L\n", title + a, title + a},
		"text and a loop":       {"# L\n", title + a, title + "Intro.\n", title + "Intro.\n\n" + a},
		"open fence":            {"# L\n", title + "```\n", title + a, title + a + "\n```\n"},
	} {
		if got := Merge(c.base, c.ours, c.theirs); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestMergeLosesNoChange(t *testing.T) {
	edit := func(t *rapid.T, s string) string {
		for range rapid.IntRange(0, 4).Draw(t, "edits") {
			loops := must(Parse(s))
			op := rapid.IntRange(0, 4).Draw(t, "op")
			if op < 2 || len(loops) == 0 {
				s = must(Add(s, New(hostile.Draw(t, "title"))))
				continue
			}
			switch l := rapid.SampledFrom(loops).Draw(t, "loop"); op {
			case 2:
				s = must(Remove(s, l.ID))
			case 3:
				l.Status = Closed
				s = must(Update(s, l))
			default:
				l.Next = hostile.Draw(t, "next")
				s = must(Update(s, l))
			}
		}
		return s
	}
	index := func(s string) map[string]Loop {
		m := map[string]Loop{}
		for _, l := range must(Parse(s)) {
			l.Line, l.EndLine = 0, 0
			m[l.ID] = l
		}
		return m
	}
	rapid.Check(t, func(t *rapid.T) {
		base := edit(t, starts.Draw(t, "start"))
		ours, theirs := edit(t, base), edit(t, base)
		merged := Merge(base, ours, theirs)
		old, got, sides := index(base), index(merged), []map[string]Loop{index(ours), index(theirs)}
		for i, side := range sides {
			for id, l := range side {
				_, kept := sides[1-i][id]
				m, ok := got[id]
				if !ok && (kept || l != old[id]) || l.Done() && !old[id].Done() && !m.Done() || l.Next != old[id].Next && !strings.Contains(m.Next, l.Next) {
					t.Fatalf("%+v became %+v in\n%s", l, m, merged)
				}
			}
		}
		for id := range got {
			if sides[0][id].ID == "" && sides[1][id].ID == "" {
				t.Fatalf("%s came from nowhere:\n%s", id, merged)
			}
		}
	})
}
