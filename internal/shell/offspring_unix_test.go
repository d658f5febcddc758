//go:build unix

package shell

import (
	"os"
	"os/exec"
	"slices"
	"testing"
)

func TestOffspringAreChildrenAndTheirSessions(t *testing.T) {
	const us, child, orphan, grandchild, stranger = -1, -2, -3, -4, -5
	all := []process{{orphan, 1, child}, {grandchild, child, grandchild}, {child, us, child}, {stranger, 1, stranger}}
	if got := offspring(all, map[int]bool{us: true}); !slices.Equal(got, []int{orphan, grandchild, child}) {
		t.Error(got)
	}
}

func TestBothListsHoldAChild(t *testing.T) {
	if _, err := os.Stat("/bin/ps"); err != nil {
		t.Skip(err)
	}
	cmd := exec.Command("sleep", "60")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
	for _, all := range [][]process{processes(), processesByPS()} {
		if got := offspring(all, map[int]bool{os.Getpid(): true}); !slices.Equal(got, []int{cmd.Process.Pid}) {
			t.Errorf("got %v, want %d", got, cmd.Process.Pid)
		}
	}
}
