package board

import (
	"io"
	"net/http"

	"git-claw/memory"
)

// A pulse is what every page shows of the workspace, and the stamp at which that was true.
type pulse struct {
	Stamp string
	memory.Status
}

// servePulse answers with the stamp. An open page asks every second, and loads again if it has another.
func (b *Board) servePulse(w http.ResponseWriter, _ *http.Request) {
	p, err := b.takePulse()
	if err != nil {
		p.Stamp = "unreadable" // the page says why
	}
	w.Header().Set("Content-Type", "text/plain")
	_, _ = io.WriteString(w, p.Stamp)
}

func (b *Board) takePulse() (p pulse, err error) {
	v, err := b.workspace.View()
	if err != nil {
		return p, err
	}
	p.Stamp = v.Stamp()
	if last := b.lastPulse(); last.Stamp == p.Stamp {
		return last, nil
	}
	if p.Status, err = b.workspace.Notifying(nil).Status(); err == nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.last = p
	}
	return p, err
}

// lastPulse spares a page the look at every file. If it is out of date, so is its stamp, and the page loads again.
func (b *Board) lastPulse() pulse {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.last
}
