package distill

import (
	"strings"

	"git-claw/internal/markdown"
)

// withoutBookkeeping takes out what git-claw logs itself: the news of `watch`, and how a task ended.
// What the agent of a finished task answered stays.
func (log *reading) withoutBookkeeping(entries []markdown.Entry) []markdown.Entry {
	kept := entries[:0]
	for _, e := range entries {
		switch {
		case e.Stamp.Kind == "heartbeat" && strings.HasPrefix(e.Body, "Watch: "):
			continue
		case e.Stamp.Kind == "result" && strings.HasPrefix(e.Body, "Task "):
			_, ending, _ := strings.Cut(e.Body[len("Task "):], " ")
			if strings.HasPrefix(ending, "failed (") {
				continue
			}
			if !strings.HasPrefix(ending, "is done (") {
				break
			}
			_, answer, _ := strings.Cut(ending, "): ")
			if answer, _, _ = strings.Cut(answer, "The branch is pushed, but no pull request was opened: "); strings.TrimSpace(answer) == "" {
				continue
			}
			log.fingerprints[e.Line] = e.Fingerprint() // of the entry as it is written
			e.Body = strings.TrimRight(answer, "\n")
			e.Text = e.Stamp.Entry(e.Body)
		}
		kept = append(kept, e)
	}
	return kept
}
