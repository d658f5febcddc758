// Package loop reads and edits the text of LOOPS.md: the tasks that are still open. It does no I/O.
package loop

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"git-claw/internal/source"
	"git-claw/internal/text"
)

// The files that hold loops, and the statuses that git-claw sets by itself.
const (
	File        = "LOOPS.md"
	ArchiveFile = "LOOPS_ARCHIVE.md"

	Open   = "open"
	Closed = "closed"
)

// A Loop is a task that someone must come back to.
type Loop struct {
	ID       string     `json:"id"`
	Title    string     `json:"title"`
	Status   string     `json:"status"` // in lower case; anything that Done does not know is a kind of open
	Assigned string     `json:"assigned,omitempty"`
	Next     string     `json:"next,omitempty"`
	Blocked  string     `json:"blocked,omitempty"`
	Source   source.Ref `json:"source"`
	Opened   string     `json:"opened,omitempty"` // YYYY-MM-DD
	Closed   string     `json:"closed,omitempty"` // YYYY-MM-DD
	Line     int        `json:"line,omitempty"`   // of its heading in the file that it was read from
	EndLine  int        `json:"end_line,omitempty"`
}

// New returns an open loop whose ID follows from its title.
func New(title string) Loop {
	return Loop{ID: ID(title), Title: oneLine(title), Status: Open}
}

// ID hashes a title, whatever its letter case and spacing.
func ID(title string) string {
	sum := sha256.Sum256([]byte(strings.ToLower(oneLine(title))))
	return hex.EncodeToString(sum[:5])
}

// Done reports whether the loop needs no more work.
func (l Loop) Done() bool { return done(l.Status) }

// labels are the bullets of a loop, in the order in which they are written.
var labels = [...]string{"Status", "Assigned", "Next", "Blocked", "Source", "Opened", "Closed"}

// values returns the loop's value for each label, as it is written.
func (l Loop) values() [len(labels)]string {
	values := [...]string{strings.ToLower(l.Status), l.Assigned, l.Next, l.Blocked, l.Source.String(), l.Opened, l.Closed}
	for i, v := range values {
		values[i] = oneLine(v)
	}
	return values
}

func (l *Loop) set(label, value string) {
	switch label {
	case "Status":
		if value = strings.ToLower(strings.Trim(value, "*_` ")); value != "" {
			l.Status = value
		}
	case "Assigned":
		l.Assigned = value
	case "Next":
		l.Next = value
	case "Blocked":
		l.Blocked = value
	case "Source":
		l.Source = source.Parse(value)
	case "Opened":
		l.Opened = value
	case "Closed":
		l.Closed = value
	}
}

// oneLine is what keeps a user's text from starting a heading or a bullet of its own.
func oneLine(s string) string { return strings.Join(strings.Fields(text.Clean(s)), " ") }
