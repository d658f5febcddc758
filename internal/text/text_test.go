package text

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestRewriteKeepsTheBytesOfUnchangedLines(t *testing.T) {
	for name, c := range map[string]struct{ raw, text, want string }{
		"crlf":         {"a\r\nb\r\n", "a\nx\nb\n", "a\r\nx\r\nb\r\n"},
		"mixed ends":   {"a\r\nb\nc\r\n", "a\nb\nc\nd\n", "a\r\nb\nc\r\nd\r\n"},
		"mark":         {"\uFEFFa", "a\nb\n", "\uFEFFa\nb\n"},
		"invalid byte": {"caf\xe9\n", "caf\uFFFD\nb\n", "caf\xe9\nb\n"},
		"utf-16":       {"\xff\xfea\x00\n\x00", "a\nb\n", "\xff\xfea\x00\n\x00b\x00\n\x00"},
	} {
		if got := string(Rewrite([]byte(c.raw), c.text)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestRewriteSaysTheNewText(t *testing.T) {
	lines := rapid.SliceOf(rapid.SampledFrom([]string{"a\n", "b\n", "c\r\n", "\n", "é", "\xe9\n"}))
	rapid.Check(t, func(t *rapid.T) {
		raw := rapid.SampledFrom([]string{"", "\uFEFF"}).Draw(t, "mark") + strings.Join(lines.Draw(t, "old"), "")
		want := Decode([]byte(strings.Join(lines.Draw(t, "new"), "")))
		if got := Decode(Rewrite([]byte(raw), want)); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestCleanDisarmsTerminals(t *testing.T) {
	if got := Clean(" a\r\nb\rc\x1b[2J\u2028d\n"); got != "a\nb\nc\uFFFD[2J\nd" {
		t.Errorf("got %q", got)
	}
}

func TestCarriageReturnsAlone(t *testing.T) {
	if got := Decode([]byte("a\rb\r")) + Decode([]byte("c\rd\n")); got != "a\nb\nc\rd\n" {
		t.Errorf("decoded %q", got)
	}
	if got := string(Rewrite([]byte("a\rb\r"), "a\nx\nb\n")); got != "a\rx\rb\r" {
		t.Errorf("rewrote %q", got)
	}
}
