package memory

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"git-claw/internal/disk"
	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/secret"
	"git-claw/internal/text"
)

// MaxEntry is the size, in bytes, of the longest text that a command takes.
const MaxEntry = text.MaxEntry

// originalsFile keeps what was masked.
func (w *Workspace) originalsFile() string { return w.privatePath("originals.txt") }

// privatePath names a file that only this clone has. It is no cache, so it is not among them.
func (w *Workspace) privatePath(name string) string {
	return filepath.Join(w.repo.Common, "claw-private", name)
}

// Clean prepares a user's text for storage: it refuses one that is too long,
// and masks secrets. The user is told, and the original is kept privately.
func (tx *Tx) Clean(s string) (string, error) {
	if len(s) > MaxEntry {
		return "", fault.Failed.New("the text is longer than the limit of 1 MB", "keep it in a file, and note where that is")
	}
	s = text.Clean(text.Decode([]byte(s)))
	masked, found := secret.Mask(s, tx.policy.AllowSecrets...)
	if len(found) > 0 {
		tx.keep(s, "the text", found)
	}
	return masked, nil
}

func (tx *Tx) keep(original, where string, found []secret.Finding) {
	var names []string
	for _, f := range found[:min(len(found), 5)] {
		names = append(names, f.Rule+", ID "+f.ID)
	}
	tx.originals = append(tx.originals, fmt.Sprintf("--- %s, %s\n%s\n", tx.Now().Format(time.RFC3339), where, original))
	tx.Notice(fmt.Sprintf("masked %s in %s (%s); the original is in %s", text.Count(len(found), "secret"), where, strings.Join(names, "; "), tx.w.originalsFile()))
}

func (tx *Tx) keepOriginals() error {
	if len(tx.originals) == 0 {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(tx.w.originalsFile()), 0o700); err != nil {
		return err
	}
	return disk.Append(tx.w.originalsFile(), []byte(strings.Join(tx.originals, "")), 0o600)
}

// newSecrets returns the secrets that the working file has and the commit has not.
func (tx *Tx) newSecrets(f *file) []secret.Finding {
	return gate.NewSecrets(text.Decode(f.laid), tx.policy.AllowSecrets, text.Decode(f.headRaw))
}

// secretsToStore returns the secrets that a file would add to history. One that only moves there is not new.
func (tx *Tx) secretsToStore(f *file) []secret.Finding {
	source := text.Decode(f.stored)
	if gate.NewSecrets(source, tx.policy.AllowSecrets, text.Decode(f.headRaw)) == nil {
		return nil
	}
	return gate.NewSecrets(source, tx.policy.AllowSecrets, tx.committedTexts()...)
}

// committedTexts returns what history has of the files in this Tx.
func (tx *Tx) committedTexts() (texts []string) {
	for _, f := range tx.files {
		if f.headRaw != nil {
			texts = append(texts, text.Decode(f.headRaw))
		}
	}
	for _, v := range tx.at.Open {
		was, _ := tx.gate.Text(v.Was)
		texts = append(texts, was)
	}
	return texts
}

// mask masks the new secrets in a working file. Lines that are already committed stay as they are.
func (tx *Tx) mask(path string, f *file) {
	if tx.newSecrets(f) == nil {
		return
	}
	source, committed := text.Decode(f.laid), tx.committedTexts()
	found := gate.NewSecrets(source, tx.policy.AllowSecrets, committed...)
	masked, _ := secret.Mask(source, tx.policy.AllowSecrets...)
	lines := strings.Split(source, "\n")
	var originals []string
	for n, line := range strings.Split(masked, "\n") {
		if line != lines[n] && !slices.ContainsFunc(committed, func(old string) bool { return strings.Contains("\n"+old+"\n", "\n"+lines[n]+"\n") }) {
			originals, lines[n] = append(originals, lines[n]), line
		}
	}
	if originals != nil {
		tx.keep(strings.Join(originals, "\n"), path, found)
		f.laid = text.Rewrite(f.laid, strings.Join(lines, "\n"))
	}
}

// maskedID names a text as it would be with its secrets masked, and so tells nothing about them.
func maskedID(source string) string {
	masked, _ := secret.Mask(source)
	return gate.Unstored(masked).ID.String()
}
