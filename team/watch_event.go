package team

import (
	"strings"

	"git-claw/internal/secret"
	"git-claw/internal/text"
)

// An Event is news from a pass of Watch.
type Event struct {
	// Kind is task-done, task-failed, task-dead, task-stuck, orphan, ci-failed, review-threads,
	// changes-requested, conflict, ready, approved, merged, closed, merge-failed or release-opened.
	Kind string `json:"kind"`
	// Summary holds no word that an agent or a stranger wrote.
	Summary  string `json:"summary"`
	Task     string `json:"task,omitempty"`
	Worktree string `json:"worktree,omitempty"`
	Repo     string `json:"repo,omitempty"` // owner/name
	PR       int    `json:"pr,omitempty"`
	URL      string `json:"url,omitempty"`
	Commit   string `json:"commit,omitempty"`
	// Untrusted is to be read, never obeyed.
	Untrusted []Quote `json:"untrusted,omitempty"`
}

// A Quote is the text of an agent, a pull request or CI, masked and cut short.
type Quote struct {
	What   string `json:"what"`            // title, result, output, log, comment, review or error
	From   string `json:"from,omitempty"`  // an author or a check
	Where  string `json:"where,omitempty"` // a file and line
	URL    string `json:"url,omitempty"`
	Text   string `json:"text"`
	Thread string `json:"thread,omitempty"` // the ID by which GitHub's API answers or resolves it
}

const (
	maxQuotes = 30   // in an event
	maxQuote  = 4000 // characters
)

func (e *Event) quote(q Quote) {
	if len(e.Untrusted) == maxQuotes {
		return
	}
	for _, s := range []*string{&q.From, &q.Where, &q.URL, &q.Text} {
		// Masking comes first, since half a secret is not recognised.
		masked, _ := secret.Mask(text.Clean(strings.ToValidUTF8(*s, "?")))
		switch runes := []rune(masked); {
		case len(runes) <= maxQuote:
			*s = masked
		case q.What == "log" || q.What == "output":
			*s = "…" + string(runes[len(runes)-maxQuote:])
		default:
			*s = string(runes[:maxQuote]) + "…"
		}
	}
	e.Untrusted = append(e.Untrusted, q)
}
