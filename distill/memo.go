package distill

import (
	"maps"
	"math"
	"slices"

	"git-claw/internal/source"
)

// A Memo spares a run the logs that an earlier one has read. It holds places and numbers, never a log's text.
type Memo struct {
	Logs    map[string]Seen // by path
	Routine []string        // the fingerprints of entries that are written day after day
}

// Seen is what a run left of a log.
type Seen struct {
	Stamp    string
	Waiting  []Waiting `json:",omitempty"`
	OldTasks bool      `json:",omitempty"` // it has tasks that were too old to open
}

// Waiting is a candidate for which the queue had no room.
type Waiting struct {
	Line       int          `json:"l"`
	Confidence float64      `json:"c"`
	Evidence   []source.Ref `json:"e,omitempty"`
}

// of returns a copy of the memo without the logs that are gone.
func (m Memo) of(logs []File) Memo {
	kept := Memo{Logs: make(map[string]Seen, len(logs)), Routine: slices.Clone(m.Routine)}
	for _, f := range logs {
		if seen, ok := m.Logs[f.Path]; ok {
			kept.Logs[f.Path] = seen
		}
	}
	return kept
}

// take removes the waiting candidates of the logs from a day on, and returns them.
func (m Memo) take(since string) (waiting []*claim) {
	for _, path := range slices.Sorted(maps.Keys(m.Logs)) {
		seen := m.Logs[path]
		if seen.Waiting == nil || placeOf(source.Ref{Path: path}).date < since {
			continue
		}
		for _, w := range seen.Waiting {
			ref := source.Ref{Path: path, Line: w.Line}
			waiting = append(waiting, &claim{source: ref, at: placeOf(ref), evidence: w.Evidence, Candidate: Candidate{Confidence: w.Confidence}})
		}
		seen.Waiting = nil
		m.Logs[path] = seen
	}
	return waiting
}

// keep notes that a claim waits.
func (m Memo) keep(c *claim) {
	if seen, ok := m.Logs[c.source.Path]; ok {
		seen.Waiting = append(seen.Waiting, Waiting{c.source.Line, math.Round(1000*c.Confidence) / 1000, c.evidence})
		m.Logs[c.source.Path] = seen
	}
}
