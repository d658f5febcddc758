package board

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-claw/internal/testgit"
)

func TestMarkup(t *testing.T) {
	for source, want := range map[string]string{
		"**a** _b_ `<c>` \\* &amp;":  "<p><strong>a</strong> <em>b</em> <code>&lt;c&gt;</code> * &amp;</p>",
		"3. a\n   - b":               `<ol start="3"><li><p>a</p><ul><li><p>b</p></li></ul></li></ol>`,
		"[a](https://example.com/b)": `<p><a href="https://example.com/b" target="_blank" rel="noopener noreferrer">a</a></p>`,
		"[a](javascript:b)":          `<p>a<span class="raw"> (javascript:b)</span></p>`,
		"![a](/pulse)":               `<p>image: a<span class="raw"> (/pulse)</span></p>`,
		"<!-- a\nb -->":              "<p class=\"raw\">&lt;!-- a\nb --&gt;</p>",
		"a\u202Eb\U000E0041 &#8203;": "<p>a‹U+202E›b‹U+E0041› ‹U+200B›</p>",
	} {
		if got := string(markup(source)); got != want {
			t.Errorf("%q gives\n%s, want\n%s", source, got, want)
		}
	}
	want := "<table><tr><th>a</th><th></th></tr><tr><td><code>b|c</code></td><td>-</td></tr><tr><td>-</td><td>-</td></tr></table>"
	if got := string(table("| a | |\n|---|:-:|\n| `b\\|c` | - |\n| - | - |")); got != want {
		t.Errorf("got %s", got)
	}
}

func TestANoteWritesNoTagOfItsOwn(t *testing.T) {
	testgit.Seeded(t, 3000)
	ours := regexp.MustCompile(`</?(p|em|strong|code|pre|h4|blockquote|ul|ol|li|hr|br|table|tr|th|td|a|span)>|<(p|span) class="raw">|<ol start="\d+">|` +
		`<a href="(?i:https?)://[^"<>]+" target="_blank" rel="noopener noreferrer">`)
	parts := append(strings.Fields("< > <script> </p> <img <!-- --> \" ' [ ]( ) ![ ]: javascript: https://a.example/ &lt; &#60; ` ``` * _ | \\ # - 1. a"), " ", "\n", "\n\n")
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 30).Draw(t, "note"), "")
		if rendered := string(markup(source) + inline(source) + table(source)); strings.ContainsAny(ours.ReplaceAllString(rendered, ""), `<>"`) {
			t.Fatalf("%q gives %s", source, rendered)
		}
	})
}

func TestADiffMarksTheWordsThatChange(t *testing.T) {
	want := []diffRow{
		{"removed", "−", []piece{{"- at ", false}, {"02:00 ", true}, {"UTC", false}}},
		{"added", "+", []piece{{"- at ", false}, {"03:30 ", true}, {"UTC", false}}},
	}
	if got := diffRows([]string{"@@ -1,2 +1,2 @@", " ", "-- at 02:00 UTC", "+- at 03:30 UTC"}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
