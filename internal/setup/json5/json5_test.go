package json5

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSetWritesInTheFilesManner(t *testing.T) {
	for _, c := range [][2]string{
		{"", "{\n  \"a\": {\n    \"b\": 1\n  }\n}\n"},
		{"// note", "// note\n{\n  \"a\": {\n    \"b\": 1\n  }\n}\n"},
		{`{"x":2}`, `{"x":2, "a": {"b":1}}`},
		{"{\n\tx: 2, // two\n}", "{\n\tx: 2, // two\n\t\"a\": {\n\t\t\"b\": 1\n\t},\n}"},
		{"{\n a: {\n  x: 2 // two\n }\n}", "{\n a: {\n  x: 2, // two\n  \"b\": 1\n }\n}"},
		{"{a: {b: 0}, 'a': {b: /* was */ 0}}", "{a: {b: 0}, 'a': {b: /* was */ 1}}"},
		{`{"\u0061": {b: 1}}`, `{"\u0061": {b: 1}}`},
	} {
		doc := Parse(c[0])
		doc.Set([]string{"a", "b"}, "1")
		if got, err := doc.Result(); got != c[1] || err != nil {
			t.Errorf("%q became %q, %v; want %q", c[0], got, err, c[1])
		}
	}
}

func TestBadDocumentsAreRefused(t *testing.T) {
	for src, want := range map[string]string{
		"{\n\"a\": 1\n\"b\": 2}": "line 3: expected a comma", "{": "a name or }", "[]": "an object at the top", "{} {}": "the end",
		"{a: tru}": "a value", "{a: 01}": "a comma", "{a: 'x\n'}": "end the string", "/* {}": "end the comment", "{a 1}": "a colon",
		`{a: "\u12"}`: "hexadecimal", "{a: [,]}": "a value", "{a: []}": "a to be an object", "{a: null}": "a to be an object",
		"{a:" + strings.Repeat("[", 1e6): "levels of nesting",
	} {
		doc := Parse(src)
		doc.Set([]string{"a", "b"}, "1")
		if _, err := doc.Result(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", src, err, want)
		}
	}
}

// document draws an object with comments wherever they may stand, or else strict JSON.
func document(t *rapid.T, strict bool, depth int) string {
	gaps, values := []string{"", " ", "\n", "\n  ", "\n\n\t"}, []string{"1", "null", `"}, // no"`, "[]", "{}", `[1, "a"]`}
	if !strict {
		gaps, values = append(gaps, " // c\n", "/* c */", "\n  // c\n  "), append(values, "'it\\'s'", "+.5", "0xFF", "'a\\\nb'")
	}
	gap := func() string { return rapid.SampledFrom(gaps).Draw(t, "gap") }
	var members []string
	for n := range rapid.IntRange(0, 3).Draw(t, "members") {
		value := rapid.SampledFrom(values).Draw(t, "value")
		if n == 0 && depth == 0 {
			value = document(t, strict, 1)
		}
		members = append(members, fmt.Sprintf(`%s"k%d"%s:%s%s%s`, gap(), n, gap(), gap(), value, gap()))
	}
	if !strict && len(members) > 0 && rapid.Bool().Draw(t, "comma") {
		members = append(members, "")
	}
	return "{" + strings.Join(members, ",") + gap() + "}"
}

func TestEditsKeepEverythingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		strict := rapid.Bool().Draw(t, "strict")
		src := document(t, strict, 0)
		doc := Parse(src)
		check := func() {
			got, err := doc.Result()
			if err != nil || strict && !json.Valid([]byte(got)) || strings.Count(got, " c") != strings.Count(src, " c") {
				t.Fatalf("%q became %q, %v", src, got, err)
			}
		}
		doc.Set([]string{"new", "name"}, `"x"`)
		doc.Append([]string{"new", "list"}, `"y"`)
		doc.Append([]string{"new", "list"}, `"z"`)
		check()
		if doc.Get("new", "name").Text() != "x" || !slices.Equal(doc.Get("new", "list").Strings(), []string{"y", "z"}) {
			t.Fatalf("values are missing from %q", doc.src)
		}
		doc.DeleteItems([]string{"new", "list"}, func(*Value) bool { return true })
		doc.Delete("new", "name")
		check()
		if !doc.root.equal(Parse(src).root) || len(doc.root.items) > 0 && doc.src != src {
			t.Fatalf("%q came back as %q", src, doc.src)
		}
		if n := rapid.IntRange(0, 2).Draw(t, "victim"); n < len(doc.root.items) {
			want := &Value{Kind: Object, items: slices.Delete(slices.Clone(doc.root.items), n, n+1)}
			if doc.Delete(fmt.Sprint("k", n)); doc.err != nil || !doc.root.equal(want) || strict && !json.Valid([]byte(doc.src)) {
				t.Fatalf("%q without k%d is %q", src, n, doc.src)
			}
		}
	})
}
