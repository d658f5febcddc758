package console

import (
	"bufio"
	"strings"
	"testing"
)

func TestOnlyPlainKeysCount(t *testing.T) {
	const arrow, f3, altA, rxvtShiftUp, paste = "\x1b[1;5A", "\x1bOR", "\x1ba", "\x1b[a", "\x1b[200~a rare area\x1b[201~"
	c := Console{in: bufio.NewReader(strings.NewReader("1" + arrow + f3 + "2" + altA + rxvtShiftUp + paste + "3\x034"))}
	var got []byte
	for key, err := c.Key(); err == nil; key, err = c.Key() {
		got = append(got, key)
	}
	if string(got) != "123" {
		t.Errorf("got %q", got)
	}
}
