package secret

import (
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"
)

func TestMask(t *testing.T) {
	text := expand("a gh¦p_{a36}, b\r\n  -----BEG¦IN PRIVATE KEY-----\r\n  {a64}\r\n  -----END PRIVATE KEY-----\r\nthe password is hunter2.", seeded(1))
	masked, found := Mask(text)
	if want := "a [REDACTED:github-pat], b\r\n  [REDACTED:private-key]\r\n\r\n\r\nthe password is [REDACTED:password]."; masked != want {
		t.Fatalf("got %q, want %q", masked, want)
	}
	for i, line := range []int{1, 2, 5} {
		if found[i].Line != line {
			t.Errorf("%s is on line %d, want %d", found[i].Rule, found[i].Line, line)
		}
	}
	if got := Find("\n\npassword: hunter2"); got[0].ID != found[2].ID {
		t.Errorf("one secret has the IDs %s and %s", got[0].ID, found[2].ID)
	}
	if got := Find(text, found[0].ID, found[2].ID); !slices.Equal(got, found[1:2]) {
		t.Errorf("with two of three allowed, found %v", got)
	}
}

func TestAllowMarkCoversItsLineOnly(t *testing.T) {
	found := Find("password: hunter2\npassword: hunter3 <!-- claw:allow -->\npassword: hunter4")
	if len(found) != 2 || found[0].Line != 1 || found[1].Line != 3 {
		t.Errorf("found %v, want lines 1 and 3", found)
	}
}

func TestMaskedTextStaysClean(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	samples := slices.DeleteFunc(cases(t), func(c string) bool { return strings.Contains(c, ":allow") })
	rapid.Check(t, func(t *rapid.T) {
		var text string
		rng := seeded(rapid.Uint64().Draw(t, "seed"))
		for _, c := range rapid.SliceOfN(rapid.SampledFrom(samples), 1, 8).Draw(t, "cases") {
			text += unmark.Replace(expand(c, rng)) + rapid.SampledFrom([]string{"\n", "\r\n", "\n\n- ", " ", ""}).Draw(t, "joint")
		}
		masked, found := Mask(text)
		if strings.Count(masked, "\n") != strings.Count(text, "\n") {
			t.Fatalf("lines moved in %q", masked)
		}
		done := 0
		for _, f := range found {
			if f.Start < done || f.End <= f.Start || f.Line != 1+strings.Count(text[:f.Start], "\n") || !strings.Contains(masked, text[done:f.Start]) {
				t.Fatalf("misplaced %v in %q", f, text)
			}
			done = f.End
		}
		asYAML, err := yaml.Marshal(&yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: masked})
		if err != nil {
			t.Fatal(err)
		}
		for _, form := range []string{masked, strconv.Quote(masked), "text: " + string(asYAML), "- " + strings.ReplaceAll(masked, "\n", "\n  ")} {
			if Find(form) != nil {
				t.Fatalf("still has a secret: %s", marked(form))
			}
		}
	})
}

func TestConcurrentUse(t *testing.T) {
	text := unmark.Replace(expand(strings.Join(cases(t), "\n\n"), seeded(2)))
	results := make([][]Finding, 4)
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() { results[i] = Find(text) })
	}
	group.Wait()
	for _, found := range results {
		if len(found) == 0 || !slices.Equal(found, results[0]) {
			t.Fatal("concurrent scans of one text differ")
		}
	}
}

func TestGeneratedRulesHoldNoSecret(t *testing.T) {
	for _, name := range []string{"gitleaks.go", "tokens.go"} {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if found := Find(string(data)); found != nil {
			t.Errorf("%s: %v", name, found)
		}
	}
}

func FuzzMask(f *testing.F) {
	for _, c := range cases(f) {
		f.Add(unmark.Replace(expand(c, seeded(3))))
	}
	f.Fuzz(func(t *testing.T, text string) {
		masked, _ := Mask(text)
		if strings.Count(masked, "\n") != strings.Count(text, "\n") || Find(masked) != nil {
			t.Fatalf("%q is masked as %q", text, marked(masked))
		}
	})
}
