package text

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestRewriteKeepsTheBytesOfUnchangedLines(t *testing.T) {
	for name, c := range map[string]struct{ raw, text, want string }{
		"crlf":         {"a\r\nb\r\n", "a\nx\nb\n", "a\r\nx\r\nb\r\n"},
		"mixed ends":   {"a\r\nb\nc\r\n", "a\nb\nc\nd\n", "a\r\nb\nc\r\nd\r\n"},
		"doubled ends": {"a\r\r\nb\r\r\n", "a\nb\nc\n", "a\r\r\nb\r\r\nc\r\n"},
		"mark":         {"\uFEFFa", "a\nb\n", "\uFEFFa\nb\n"},
		"invalid byte": {"caf\xe9\n", "café\nb\n", "caf\xe9\nb\n"},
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
	if got := Clean(" a\r\nb\r\x1b[1;32mc\x1b[0m\x1b[2J\u2028d\n"); got != "a\nb\nc\uFFFD[2J\nd" {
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

func TestInvalidBytesStayApart(t *testing.T) {
	if got := Decode([]byte("B\xfcro \x80 ü \uFFFD")); got != "Büro € ü \uFFFD" {
		t.Errorf("decoded %q", got)
	}
	seen := map[string]bool{}
	for b := range 256 {
		seen[Decode([]byte{'a', '\n', byte(b)})] = true
	}
	if len(seen) != 256 {
		t.Errorf("256 bytes decode to %d texts", len(seen))
	}
}

func FuzzRewrite(f *testing.F) {
	f.Add([]byte("a\r\nb\xe9\nc"), "a\nx\nbé\n")
	f.Add([]byte("\xff\xfea\x00\n\x00"), "b\na\n")
	f.Add([]byte("a\rb\r"), "a\n")
	f.Fuzz(func(t *testing.T, raw []byte, added string) {
		old := Decode(raw)
		if !utf8.ValidString(old) {
			t.Fatalf("decoded %q", old)
		}
		if got := Rewrite(raw, old); !bytes.Equal(got, raw) {
			t.Fatalf("no change made %q", got)
		}
		added = "x" + Clean(added) + "\n"
		for _, want := range []string{added, old + added, added + old, old + "\n" + added} {
			if got := Decode(Rewrite(raw, want)); got != want && Decode([]byte(want)) == want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	})
}

func TestAppendedUTF16(t *testing.T) {
	if got := Decode([]byte("a\nb\x00c\x00\r\x00\n\x00")); got != "a\nbc\n" {
		t.Errorf("decoded %q", got)
	}
}
