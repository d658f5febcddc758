package memory

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"git-claw/distill"
	"git-claw/internal/proposal"
)

func distillable(t *testing.T) *Workspace {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	o := Options{Dir: t.TempDir(), As: "owner"}
	if _, err := Init(o, InitRequest{Minimal: true}); err != nil {
		t.Fatal(err)
	}
	w, err := Open(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}

func distils(t *testing.T, w *Workspace, r DistillRequest, want int) DistillResult {
	t.Helper()
	result, err := w.Distill(r)
	if err != nil || len(result.Proposals) != want {
		t.Fatalf("got %+v, %v; want %d proposals", result.Proposals, err, want)
	}
	return result
}

func TestAScheduledDistillationWaitsForALogToSettle(t *testing.T) {
	w := distillable(t)
	log := filepath.Join(w.Root, "memory", "2026-03-02.md")
	if err := os.WriteFile(log, []byte("- Never deploy on a Friday afternoon\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := w.Log(LogRequest{Text: "Invoices go out as PDF", Kind: "decision"}); err != nil {
		t.Fatal(err)
	}
	distils(t, w, DistillRequest{Scheduled: true}, 1)
	if err := os.Chtimes(log, time.Time{}, time.Now().Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
	distils(t, w, DistillRequest{Scheduled: true}, 1)
}

func TestAPickerHoldsNoLockAndMayFail(t *testing.T) {
	w := distillable(t)
	if _, err := w.Log(LogRequest{Text: "pdf for invoices", At: "2026-03-02"}); err != nil {
		t.Fatal(err)
	}
	distils(t, w, DistillRequest{Picker: func(distill.Log) ([]distill.Candidate, error) { return nil, errors.New("down") }}, 0)
	asked := 0
	result := distils(t, w, DistillRequest{Picker: func(log distill.Log) ([]distill.Candidate, error) {
		asked++
		_, err := w.Propose(ProposeRequest{Text: "Written meanwhile"})
		line := log.Entries[len(log.Entries)-1].Line
		return []distill.Candidate{{Line: line, EndLine: line, Kind: proposal.Fact, Content: "Invoices go out as PDF", Confidence: 0.8}}, err
	}}, 1)
	if asked != 1 || result.Commit == "" {
		t.Errorf("asked %d times, and made the commit %q", asked, result.Commit)
	}
}
