package shell

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTheShellGetsTheWordsBack(t *testing.T) {
	words := []string{"plain", "", "two words", "it's", `"$HOME"`, "`id`", "a;b", "~", "*", "a\nb", `back\slash`, "x=y", "память"}
	out, err := exec.Command("sh", "-c", `printf '%s|' `+Join(words...)).Output()
	if want := strings.Join(words, "|") + "|"; err != nil || string(out) != want {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
}
