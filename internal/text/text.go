// Package text turns files as people save them into clean text, and back.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFile is the size, in bytes, of the largest file that is read.
const MaxFile = 32 << 20

// MaxEntry is the size, in bytes, of the longest entry or proposal.
const MaxEntry = 1 << 20

// ErrTooLarge reports a file above MaxFile.
var ErrTooLarge = errors.New("larger than the limit of 32 MB; split it into smaller files")

// ReadFile returns the bytes of a file, or ErrTooLarge without reading them.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > MaxFile {
		return nil, fmt.Errorf("%s is %w", path, ErrTooLarge)
	}
	buf := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = buf.ReadFrom(io.LimitReader(f, MaxFile))
	return buf.Bytes(), err
}

// Decode returns valid UTF-8 with LF line ends and no byte-order mark.
// Every line keeps its number.
func Decode(raw []byte) string {
	s := unmark(raw)
	if !utf8.ValidString(s) {
		s = widen(s)
	}
	// PowerShell's >> appends UTF-16 to any file. With its NULs, a secret there would pass unseen.
	s = strings.ReplaceAll(s, "\x00", "")
	if s = strings.ReplaceAll(s, lineEnd(s), "\n"); !strings.Contains(s, "\r\n") {
		return s
	}
	// Line ends that were converted twice.
	lines := strings.Split(s, "\n")
	for i, line := range lines[:len(lines)-1] {
		lines[i] = strings.TrimRight(line, "\r")
	}
	return strings.Join(lines, "\n")
}

// widen reads each byte that is not UTF-8 as Windows-1252. That is right for most such
// files, and in the others keeps apart what differs: the gate compares decoded text.
func widen(s string) string {
	var out strings.Builder
	for i, r := range s {
		if r == utf8.RuneError && !strings.HasPrefix(s[i:], "\uFFFD") {
			if r = charmap.Windows1252.DecodeByte(s[i]); r == utf8.RuneError {
				r = rune(s[i])
			}
		}
		out.WriteRune(r)
	}
	return out.String()
}

// lineEnd returns the line end, other than LF, that a text may have. Among
// LFs a lone CR ends no line, as git and editors count them.
func lineEnd(s string) string {
	if strings.Contains(s, "\n") {
		return "\r\n"
	}
	return "\r"
}

// unmark drops a byte-order mark and converts from the encoding that it names.
func unmark(raw []byte) string {
	if len(raw) == 0 || raw[0] < 0xEF { // no mark starts so, and the transformer would copy twice
		return string(raw)
	}
	// The decoders replace what they cannot read, so there is no error to handle.
	out, _, _ := transform.Bytes(encoding.BOMOverride(transform.Nop), raw)
	return string(out)
}

// Lines splits text into lines without their ends. Empty text has no lines.
func Lines(s string) []string {
	if s == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(s, "\n"), "\n")
}

// Join is the inverse of Lines. It ends every line, the last one too.
func Join(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}

// Blank reports whether s holds only white space.
func Blank(s string) bool { return strings.TrimSpace(s) == "" }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n", "\u0085", "\n", "\v", "\n", "\f", "\n")

var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;:]*[mK]") })

// Clean prepares what a user typed for storage: one kind of line end, no
// colour codes, no other control character but tab, and no white space around it.
func Clean(s string) string {
	if strings.Contains(s, "\x1b") {
		s = colourCode().ReplaceAllString(s, "")
	}
	return strings.TrimSpace(Printable(lineEnds.Replace(s)))
}

// Printable replaces the characters that would steer a terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// Excerpt returns s on one line, cut to at most limit characters.
func Excerpt(s string, limit int) string {
	runes := []rune(strings.Join(strings.Fields(s), " "))
	if len(runes) <= limit {
		return string(runes)
	}
	return string(runes[:limit-1]) + "…"
}

// Count gives "1 proposal" or "2 proposals".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// List names the first few of many things.
func List(names []string, shown int) string {
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
