package memory

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"git-claw/internal/disk"
)

// A heldEntry was logged while git could take no commit. An abort or a reset may take it out of its log.
type heldEntry struct {
	Path, Entry string
	Copies      int // how often the log then had these very words
}

func (w *Workspace) heldFile() string { return w.privatePath("held.jsonl") }

func (w *Workspace) hold(e heldEntry) error {
	if err := os.MkdirAll(filepath.Dir(w.heldFile()), 0o700); err != nil {
		return err
	}
	data, _ := json.Marshal(e)
	return disk.Append(w.heldFile(), append([]byte("\n"), data...), 0o600) // a line that a crash cut short spoils no other
}

func (w *Workspace) held() (entries []heldEntry) {
	data, _ := os.ReadFile(w.heldFile())
	for line := range bytes.Lines(data) {
		var e heldEntry
		if json.Unmarshal(line, &e) == nil {
			entries = append(entries, e)
		}
	}
	return entries
}

// commitHeld commits the held entries, and puts back those that their logs have
// lost. If it cannot, they stay held and hold up no other write. The caller holds the lock.
func (w *Workspace) commitHeld() {
	entries := w.held()
	if entries == nil || w.midway() != nil {
		return
	}
	_, err := w.transact(w.View, func(tx *Tx) error {
		tx.Subject = "Log what waited for git"
		for _, e := range entries {
			err := tx.Edit(e.Path, func(source string) (string, error) {
				if strings.Count(source, e.Entry+"\n") < e.Copies {
					source, _ = appendEntry(e.Path, source, e.Entry)
				}
				return source, nil
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		err = os.Remove(w.heldFile())
	}
	if err != nil {
		w.Notice("earlier entries still wait in " + w.heldFile() + ": " + err.Error())
	}
}
