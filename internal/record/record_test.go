package record

import (
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"git-claw/internal/text"
)

func parse(t rapid.TB, source string) Doc {
	t.Helper()
	d, err := Parse(source)
	if err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	return d
}

func TestAnyValueStaysText(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "No", "null", " ", "\n", "---", ": ", " #", `"`, "'", `\`, "[", "2026-01-02", "1e3", "日本", "\u2028", "\u00a0", "-", "@", ","})
	rapid.Check(t, func(t *rapid.T) {
		value := text.Clean(strings.Join(rapid.SliceOfN(pieces, 1, 5).Draw(t, "value"), ""))
		var d Doc
		d.Set("note", value)
		d.SetText("---\nnote: forged\n---")
		if back := parse(t, d.String()); back.Get("note") != value || back.Body != d.Body {
			t.Fatalf("%q came back as %q", value, back.Get("note"))
		}
		var other struct{ Note string }
		if err := yaml.Unmarshal([]byte(d.String()), &other); err != nil || other.Note != value {
			t.Fatalf("YAML reads %q as %q: %v", value, other.Note, err)
		}
	})
}

const byHand = `
# Ship version 2

---
# keep this
Status: Active   # for now
description: >
  Two
  lines

metadata:
  needs: [git]
links:
- goal/a
hint: Use when: stuck
---
Body
`

func TestAnEditKeepsOtherLines(t *testing.T) {
	d := parse(t, byHand)
	for key, want := range map[string]string{"status": "Active", "description": "Two lines", "metadata": "{needs: [git]}", "links": "goal/a", "hint": "Use when: stuck"} {
		if got := d.Get(key); got != want {
			t.Errorf("%s = %q, want %q", key, got, want)
		}
	}
	if d.Heading() != "Ship version 2" || d.String() != byHand {
		t.Errorf("title %q, text\n%s", d.Heading(), d)
	}
	d.Set("status", "done")
	if want := strings.Replace(byHand, "Status: Active  ", "status: done", 1); d.String() != want {
		t.Errorf("got\n%s", d)
	}
}

func TestBrokenFrontMatterNamesItsLine(t *testing.T) {
	for source, want := range map[string]string{
		"---\na: b\n":               "line 1: the front matter has no closing",
		"---\na: b\nc: [d\n---\n":   "line 3: broken YAML",
		"---\na: b\nA: c\n---\n":    "line 3: a is there twice",
		"---\na: b\n\nwords\n---\n": "line 4: front matter has one",
	} {
		if _, err := Parse(source); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
	if d := parse(t, "# Notes\n---\nOne part.\n---\nAnother.\n"); d.Keys() != nil {
		t.Errorf("rules below a title were read as front matter")
	}
}

func TestMergeIsSymmetricAndLosesNothing(t *testing.T) {
	keys := []string{"status", "due", "owner"}
	edit := func(t *rapid.T, d Doc, side string) Doc {
		for _, key := range keys {
			if rapid.Bool().Draw(t, "change") {
				d.Set(key, rapid.SampledFrom([]string{"", "a", "b", "c: d"}).Draw(t, key))
			}
		}
		d.SetList(Links, rapid.SliceOfDistinct(rapid.SampledFrom([]string{"goal/a", "goal/b", "repo:c"}), rapid.ID).Draw(t, "links"))
		d.Body += "a line of " + side + "\n"
		d.Stamp(side, time.Unix(rapid.Int64Range(1, 3).Draw(t, "time"), 0))
		return d
	}
	rapid.Check(t, func(t *rapid.T) {
		base := edit(t, Doc{}, "base")
		ours, theirs := edit(t, base, "ours"), edit(t, base, "theirs")
		merged := Merge(base.String(), ours.String(), theirs.String())
		if other := Merge(base.String(), theirs.String(), ours.String()); other != merged {
			t.Fatalf("one machine has\n%s\nthe other\n%s", merged, other)
		}
		got := parse(t, merged)
		for _, side := range []Doc{ours, theirs} {
			for _, key := range keys {
				if v := side.Get(key); v != "" && v != base.Get(key) && v != got.Get(key) && !slices.Contains(got.List(Conflicts), key+": "+v) {
					t.Fatalf("%s: %s is lost in\n%s", key, v, merged)
				}
			}
			for _, link := range union(side.List(Links), base.List(Links)) {
				if has := slices.Contains(side.List(Links), link); has != slices.Contains(base.List(Links), link) && has != slices.Contains(got.List(Links), link) {
					t.Fatalf("a change to %s is lost in\n%s", link, merged)
				}
			}
		}
		if strings.Count(got.Body, "a line of") != 3 {
			t.Fatalf("body:\n%s", got.Body)
		}
	})
}

func TestMergeCases(t *testing.T) {
	doc := func(lines ...string) string { return "---\n" + text.Join(lines) + "---\n" }
	base := doc("status: active", "updated: 2026-01-01")
	early, late := doc("status: paused", "updated: 2026-01-02"), doc("status: done", "updated: 2026-01-03")
	for _, c := range [][3]string{
		{early, late, doc("status: done", "updated: 2026-01-03", "conflicts:", `  - "status: paused"`)},
		{"", late, late},
		{"", base, ""},
		{doc("# why", "status: active", "updated: 2026-01-01"), late, doc("status: done", "updated: 2026-01-03", "# why")},
	} {
		if got := Merge(base, c[0], c[1]); got != c[2] {
			t.Errorf("%q + %q = %q", c[0], c[1], got)
		}
	}
	settled := parse(t, Merge(base, early, late))
	if settled.Set(Status, "done"); settled.String() != late {
		t.Errorf("setting the field left\n%s", settled)
	}
}

func TestLinks(t *testing.T) {
	for given, want := range map[string]string{
		"Goal:Ship": "goal/ship", "goal/ship": "goal/ship", "repo:acme/shop": "repo:acme/shop", "pr:acme/shop#12": "pr:acme/shop#12",
		"commit:acme/shop@1a2b3c4": "commit:acme/shop@1a2b3c4", "url:https://example.com/a": "https://example.com/a",
		"goal/../x": "", "wish/x": "", "commit:main": "", "pr:acme/shop": "", "javascript:alert(1)": "", "words": "", "repo:": "",
	} {
		l, err := builtIn().ParseLink(given)
		if (err != nil) != (want == "") || err == nil && l.String() != want {
			t.Errorf("%q: got %v, %v; want %q", given, l, err, want)
		}
	}
}

func TestOneEntityHasOneSlug(t *testing.T) {
	state, _ := builtIn().Find("state")
	slug := func(kind, repo, id string) string {
		var d Doc
		if err := state.Fill(&d, map[string]string{"kind": kind, "repo": repo, "id": id}); err != nil {
			t.Fatal(err)
		}
		s, err := Slug(state.SlugOf(d))
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	if slug("pr", "acme/shop", "12") != slug("Pull request", "Acme/Shop", "#12") {
		t.Error("two spellings of one pull request have two slugs")
	}
	long := strings.Repeat("длинное ", 20)
	if slug("branch", "", "feat/x") == slug("branch", "", "feat-x") || slug("branch", "", long+"a") == slug("branch", "", long+"b") {
		t.Error("two branches share a slug")
	}
}
