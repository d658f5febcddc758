package secret

import "testing"

func TestMask(t *testing.T) {
	got, _ := Mask("token gh" + "p_" + "a8Kq2LmZ9xRt4VbN7cWd1YhS5fJg3PuE6oXi, fine")
	if want := "token [REDACTED:github-pat], fine"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
