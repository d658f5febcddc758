package secret

import (
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// Every secret here is invented. In a case, ⟦…⟧ is what must be masked, ¦ splits a word so that scanners pass over
// this file, and {a32}, {h32}, {d9} and {U16} stand for so many random letters and digits, hex digits, digits and capitals.
func expand(sample string, rng *rand.Rand) string {
	sets := map[byte]string{'a': small + capital + digits, 'h': digits + "abcdef", 'd': digits, 'U': capital + "234567"}
	return regexp.MustCompile(`\{[ahdU]\d+\}`).ReplaceAllStringFunc(strings.ReplaceAll(sample, "¦", ""), func(m string) string {
		n, _ := strconv.Atoi(m[2 : len(m)-1])
		out := make([]byte, n)
		for i := range out {
			out[i] = sets[m[1]][rng.IntN(len(sets[m[1]]))]
		}
		return string(out)
	})
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

var unmark = strings.NewReplacer("⟦", "", "⟧", "")

func marked(text string) string {
	found := Find(text)
	for i := len(found) - 1; i >= 0; i-- {
		f := found[i]
		text = text[:f.Start] + "⟦" + text[f.Start:f.End] + "⟧" + text[f.End:]
	}
	return text
}

func TestCases(t *testing.T) {
	for i, c := range cases(t) {
		want := expand(c, seeded(uint64(i)))
		if got := marked(unmark.Replace(want)); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

// cases returns the samples in testdata, one a line, with ↵ for a line end.
func cases(t testing.TB) (all []string) {
	for _, name := range []string{"secrets", "harmless"} {
		data, err := os.ReadFile("testdata/" + name + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			all = append(all, strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "↵", "\n"))
		}
	}
	return all
}
