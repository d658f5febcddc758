package memory

import (
	"testing"
	"time"
)

func TestAnOpenWorkspaceTakesTheDayAtEachWrite(t *testing.T) {
	w := distillable(t)
	v, err := w.View()
	if err != nil {
		t.Fatal(err)
	}
	at := time.Date(2026, 3, 2, 23, 59, 30, 0, v.zone)
	w.now = func() time.Time { return at }
	for _, want := range []string{"memory/daily/2026-03-02.md", "memory/daily/2026-03-03.md"} {
		if logged, err := w.Log(LogRequest{Text: "Still here"}); err != nil || logged.Path != want {
			t.Errorf("logged to %q, %v; want %s", logged.Path, err, want)
		}
		at = at.Add(time.Minute)
	}
}
