package memory

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestCutsReachTheTargetAndSpareWhatWasRejected(t *testing.T) {
	w := distillable(t)
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	long := "# Memory\n\n"
	for n := 0; len(long) < ReaderLimit; n++ {
		long += fmt.Sprintf("- Locker %d holds %s\n", n, strings.Repeat("x", 300))
	}
	check(os.WriteFile(w.abs("MEMORY.md"), []byte(long), 0o666))
	_, err := w.Save(SaveRequest{Accept: true})
	check(err)
	hygiene := func() Tidied {
		tidied, err := w.As("qa").Hygiene(HygieneRequest{})
		check(err)
		return tidied
	}
	spared := hygiene().Proposals[0]
	if again := hygiene(); again.Commit != "" || again.MemorySize != len(long) {
		t.Fatalf("a second round did %+v", again)
	}
	_, err = w.Reject(DecideRequest{IDs: []string{spared.ID}})
	check(err)
	if instead := hygiene().Proposals; len(instead) != 1 || instead[0].ID == spared.ID {
		t.Fatalf("proposed instead: %+v", instead)
	}
	_, err = w.Accept(DecideRequest{All: true})
	check(err)
	short, err := os.ReadFile(w.abs("MEMORY.md"))
	check(err)
	if len(short) > cutTo || len(short) < cutTo-400 || !strings.Contains(string(short), spared.Replaces[0]) {
		t.Errorf("%d characters are left:\n%s", len(short), short)
	}
}
