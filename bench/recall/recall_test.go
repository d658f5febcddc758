package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRecallOnNotes(t *testing.T) {
	sets, err := readNotes(filepath.Join("..", "..", notesFolder))
	if err != nil {
		t.Fatal(err)
	}
	total, err := measure(sets, meaning{}, false)
	if got := total.in2000 / float64(total.questions); err != nil || got < 0.9 {
		t.Errorf("in-2000-chars is %.3f, %v", got, err)
	}
}

func TestLoCoMoIsScoredByItsEvidence(t *testing.T) {
	file := filepath.Join(t.TempDir(), "locomo.json")
	err := os.WriteFile(file, []byte(`[{"conversation": {
		"session_1_date_time": "1:56 pm on 8 May, 2023", "session_1": [{"speaker": "Ana", "dia_id": "D1:1", "text": "I sold my kayak."}],
		"session_2_date_time": "9:00 am on 9 July, 2023", "session_2": [{"speaker": "Ben", "dia_id": "D2:1", "text": "Hello."}]},
	"qa": [
		{"question": "kayak", "evidence": ["D1:1; D2:1"], "category": 1},
		{"question": "canoe", "evidence": ["D1:1"], "category": 5}]}]`), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	sets, err := readLoCoMo([]string{file})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := measure(sets, meaning{}, false); err != nil || got != (scores{1, 0.5, 0.5, 0.5, 1}) {
		t.Errorf("got %+v, %v", got, err)
	}
}
