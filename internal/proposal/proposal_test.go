package proposal

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-claw/internal/testgit"
	"git-claw/internal/text"
)

const ledger = "memory/PROPOSALS.md"

// awkward is text that means something in markdown or YAML.
func awkward() *rapid.Generator[string] {
	piece := rapid.OneOf(rapid.StringN(0, 4, -1), rapid.SampledFrom([]string{
		"\n", "\n\n", "- ", "id: x", "# ", "```", "<!--", "-->", "<!-- key: k -->", `"`, `\`, ": ", "null", "true", "1e3", "---", "\t", "密码", " ",
	}))
	return rapid.Custom(func(t *rapid.T) string {
		return text.Clean(strings.Join(rapid.SliceOfN(piece, 1, 8).Draw(t, "pieces"), ""))
	}).Filter(func(s string) bool { return s != "" })
}

func TestAnyTextSurvivesTheFile(t *testing.T) {
	testgit.Seeded(t, 1000)
	rapid.Check(t, func(t *rapid.T) {
		p := Proposal{
			Status: Pending, Kind: Lesson, Scope: Global, Content: awkward().Draw(t, "content"), Rationale: awkward().Draw(t, "rationale"),
			Replaces: rapid.SliceOfN(awkward(), 1, 2).Draw(t, "replaces"), ProposedBy: rapid.SampledFrom([]string{"qa", "no", "7", "null"}).Draw(t, "role"),
		}
		p.ID = p.Hash("")
		all, err := Parse(ledger, Append("", p.Render(), Proposal{ID: "PROP-1", Status: Pending, Content: "next"}.Render()))
		if err != nil || len(all) != 2 || !all[0].Says(p) || all[0].ID != p.ID {
			t.Fatalf("read %+v, %v from\n%s", all, err, p.Render())
		}
		ours, ok := ownFields(p.Render())
		if theirs, _, err := yamlFields(p.Render()); !ok || err != nil || !reflect.DeepEqual(ours, theirs) {
			t.Fatalf("we read %v, and the YAML library %v, %v", ours, theirs, err)
		}
	})
}

func TestAnyTextIsOneFact(t *testing.T) {
	testgit.Seeded(t, 1000)
	const before = "# Memory\n\n## Facts\n\n- first\n\n## Lessons\n\n- last\n"
	rapid.Check(t, func(t *rapid.T) {
		p := Proposal{Kind: Fact, Content: awkward().Draw(t, "content"), Key: rapid.SampledFrom([]string{"", "name"}).Draw(t, "key")}
		added := NewDraft(before)
		if err := added.Apply(p); err != nil {
			t.Fatal(err)
		}
		facts, _ := Facts(added.String())
		if len(facts) != 3 || facts[1].Text != p.Entry() || facts[1].Key != p.Key || facts[2].Heading() != "Lessons" {
			t.Fatalf("memory is\n%s", added)
		}
		removed := NewDraft(added.String())
		if err := removed.Apply(p.Undo()); err != nil || removed.String() != before {
			t.Fatalf("undone, memory is\n%s\n%v", removed, err)
		}
	})
}

// What Apply writes is part of the format, since the gate replays it.
func TestApplyIsStable(t *testing.T) {
	for _, c := range []struct {
		before string
		p      Proposal
		after  string
	}{
		{"", Proposal{Kind: Lesson, Content: "x"}, "## Lessons\n\n- x\n"},
		{"# M\n\n## Wichtige Entscheidungen\n- a\n## Z\n", Proposal{Kind: Decision, Content: "x"}, "# M\n\n## Wichtige Entscheidungen\n- a\n- x\n\n## Z\n"},
		{"- a <!-- trigger: t -->\n- b\n", Proposal{Content: "x", Key: "k", Replaces: []string{"- a <!-- trigger: t -->"}}, "- x <!-- trigger: t --> <!-- key: k -->\n- b\n"},
		{"- a\n  - child\n- b\n- c", Proposal{Content: "x", Replaces: []string{"- c", "- a\n  - child"}}, "- b\n- x\n"},
		{"- a <!-- key: k --> more\n", Proposal{Content: "x", Key: "K", Replaces: []string{"- a <!-- key: k --> more"}}, "- x <!-- key: K -->\n"},
		{"- new\n- a\n- b\n", Proposal{Patch: text.Hunks("- a\n- b\n", "- a\n- c\n")}, "- new\n- a\n- c\n"},
	} {
		d := NewDraft(c.before)
		if err := d.Apply(c.p); err != nil || d.String() != c.after {
			t.Errorf("%q became %q, want %q (%v)", c.before, d, c.after, err)
		}
	}
}

func TestReadsTheFourLayerTemplate(t *testing.T) {
	const source = "# Proposals\n<!--\n- id: PROP-000\n  content: example\n-->\n# - id: PROP-009\n" +
		"- id: PROP-001 # first\n  Status: Pending\n  scope: \"project: shop\"\n  confidence: 85%\n  own: kept\n  content: |\n    Two\n    lines\n"
	all, err := Parse(ledger, source)
	if err != nil || len(all) != 1 || all[0].Content != "Two\nlines" || all[0].Project() != "shop" || all[0].Confidence != 0.85 {
		t.Fatalf("read %+v, %v", all, err)
	}
	all[0].Status = Rejected
	if got := Edit(ledger, source, func(it Item) string { return it.With(all[0]) }); got != strings.Replace(source, "Status: Pending", "status: rejected", 1) {
		t.Errorf("a verdict changed more than its line:\n%s", got)
	}
}

func FuzzFile(f *testing.F) {
	f.Add("- id: PROP-001\n  content: x\n")
	f.Add("```yaml\n  -   status: stale\n      id: a\n      content: >\n        x\n```\n<!-- \n")
	f.Fuzz(func(t *testing.T, source string) {
		source = text.Decode([]byte(source))
		all, err := Parse(ledger, source)
		if err != nil {
			return
		}
		after, err := Parse(ledger, Edit(ledger, source, func(it Item) string {
			p, _ := it.Parse()
			p.Status, p.Reason = Rejected, "no"
			return it.With(p)
		}))
		if err != nil || !slices.EqualFunc(all, after, func(p, q Proposal) bool { return p.Says(q) && q.Status == Rejected }) {
			t.Errorf("read %+v, and after a verdict %+v, %v", all, after, err)
		}
	})
}

func FuzzPatch(f *testing.F) {
	f.Add("a\nb\nc\n", "a\nx\nc\n", "c\na\n")
	f.Add("a\na\na\na\na\na\na\nb\n", "b\na\na\na\na\na\na\na\n", "@@ -9\n-a\n")
	f.Fuzz(func(t *testing.T, old, new, other string) {
		if got, err := applyPatch(old, text.Hunks(old, new)); err != nil || got != text.Join(text.Lines(new)) {
			t.Errorf("got %q, %v", got, err)
		}
		// A patch that does not fit, or is none, may fail but not crash.
		_, _ = applyPatch(other, text.Hunks(old, new))
		_, _ = applyPatch(old, text.Lines(other))
	})
}
