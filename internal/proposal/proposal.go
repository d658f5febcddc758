// Package proposal is the format of PROPOSALS.md, and what an accepted
// proposal does to curated memory. It does no I/O.
//
// The gate replays history with this package, so what Apply makes of a given
// text and proposal is part of the workspace's format version.
package proposal

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"git-claw/internal/layout"
	"git-claw/internal/source"
)

// A Status is where a proposal stands.
type Status string

// The statuses. A stale proposal left the queue undecided.
const (
	Pending  Status = "pending"
	Stale    Status = "stale"
	Rejected Status = "rejected"
	Accepted Status = "accepted"
)

// Weight orders the statuses, or is -1. Where two disagree, the heavier stands.
func (s Status) Weight() int { return slices.Index([]Status{Pending, Stale, Rejected, Accepted}, s) }

// A Kind is the sort of thing that is remembered.
type Kind string

// The kinds that last.
const (
	Fact       Kind = "fact"
	Preference Kind = "preference"
	Decision   Kind = "decision"
	Procedure  Kind = "procedure"
	Lesson     Kind = "lesson"
)

// Kinds returns the kinds that last.
func Kinds() []Kind { return []Kind{Fact, Preference, Decision, Procedure, Lesson} }

// Global is the scope of the workspace's own MEMORY.md.
const Global = "global"

// StaleAfter is how long a proposal waits before anyone may mark it stale.
const StaleAfter = 30 * 24 * time.Hour

// A Proposal asks for one change to curated memory.
type Proposal struct {
	ID      string `json:"id"`
	Status  Status `json:"status"`
	Kind    Kind   `json:"kind"`
	Scope   string `json:"scope"` // Global, or "project:NAME"
	Key     string `json:"key,omitempty"`
	Content string `json:"content"`
	// Replaces holds whole entries of memory, as they are written there.
	// Content takes the place of the first, and the rest go.
	Replaces []string `json:"replaces,omitempty"`
	// Removes says that Content is only a reason, and nothing takes their place.
	Removes bool `json:"removes,omitempty"`
	// Patch holds the lines of a unified diff. Content then only describes it.
	Patch []string `json:"patch,omitempty"`
	// Path is the file to change, where that is not the scope's MEMORY.md.
	Path string `json:"path,omitempty"`

	Rationale  string       `json:"rationale,omitempty"`
	Confidence float64      `json:"confidence"`
	Untrusted  bool         `json:"untrusted,omitempty"`
	Source     source.Ref   `json:"source"`
	Evidence   []source.Ref `json:"evidence,omitempty"` // further places that say the same
	Links      []string     `json:"links,omitempty"`
	ProposedBy string       `json:"proposed_by"`
	CreatedAt  string       `json:"created_at,omitempty"`
	DecidedBy  string       `json:"decided_by,omitempty"`
	DecidedAt  string       `json:"decided_at,omitempty"`
	Reason     string       `json:"reason,omitempty"`

	// Where it is written down.
	File          string `json:"-"`
	Line, EndLine int    `json:"-"`
}

// ScopeOf returns the scope of a project, or Global for "".
func ScopeOf(project string) string {
	if project == "" {
		return Global
	}
	return "project:" + project
}

// Project returns the project of the proposal's scope, or "".
func (p Proposal) Project() string {
	_, name, _ := strings.Cut(p.Scope, ":")
	return name
}

// Name returns the ID after the scope of the proposal's file. Two files may have one ID, but not one name.
func (p Proposal) Name() string {
	return cmp.Or(layout.Classify(p.File).Project, Global) + "/" + p.ID
}

// Target returns the file that accepting the proposal changes.
func (p Proposal) Target() string {
	if p.Path != "" {
		return p.Path
	}
	return layout.MemoryOf(p.Project())
}

// Hash returns the ID that the proposal's terms give it. A change that was
// accepted, undone and is asked for again passes the earlier ID as after.
func (p Proposal) Hash(after string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %t %q %q", p.Target(), p.Key, p.Content, p.Replaces, p.Removes, p.Patch, after))
	return hex.EncodeToString(sum[:5])
}

// Says reports whether two proposals ask for the same change, from the same
// origin. Their status, evidence and verdict may differ.
func (p Proposal) Says(q Proposal) bool {
	return p.Hash("") == q.Hash("") && p.Kind == q.Kind && p.Rationale == q.Rationale && p.Confidence == q.Confidence &&
		p.Untrusted == q.Untrusted && p.Source == q.Source && slices.Equal(p.Links, q.Links) &&
		p.ProposedBy == q.ProposedBy && p.CreatedAt == q.CreatedAt
}

// SameVerdict reports whether two proposals were decided alike.
func (p Proposal) SameVerdict(q Proposal) bool {
	return p.Status == q.Status && p.DecidedBy == q.DecidedBy && p.DecidedAt == q.DecidedAt && p.Reason == q.Reason
}

// WithEvidence returns p with those of refs that it does not cite yet.
func (p Proposal) WithEvidence(refs ...source.Ref) Proposal {
	for _, ref := range refs {
		if ref.Path != "" && ref != p.Source && !slices.Contains(p.Evidence, ref) {
			p.Evidence = append(slices.Clip(p.Evidence), ref)
		}
	}
	return p
}

// Old reports whether the proposal has waited for StaleAfter, or has no date.
func (p Proposal) Old(now time.Time) bool {
	created, _ := time.Parse(time.DateOnly, layout.DateOf(p.CreatedAt))
	return now.Sub(created) >= StaleAfter
}

// check names what keeps a proposal from being decided.
func (p Proposal) check() error {
	switch {
	case !layout.ValidName(p.ID):
		return fmt.Errorf("%q is no ID; use letters, digits and dashes", p.ID)
	case p.Status.Weight() < 0:
		return fmt.Errorf("unknown status %q; use pending, accepted, rejected or stale", p.Status)
	case p.Scope != Global && (p.Scope != ScopeOf(p.Project()) || !layout.ValidName(p.Project())):
		return fmt.Errorf("unknown scope %q; use global or project:NAME", p.Scope)
	case p.Content == "":
		return fmt.Errorf("%s has no content", p.ID)
	case p.Removes && len(p.Replaces) == 0:
		return fmt.Errorf("%s removes nothing", p.ID)
	case p.Path != "" && (!fs.ValidPath(p.Path) || strings.Contains(strings.ToLower("/"+p.Path+"/"), "/.git/")):
		return fmt.Errorf("%q is not a path in the workspace", p.Path)
	case p.Patch == nil && layout.Classify(p.Target()).Class != layout.Curated:
		return fmt.Errorf("%q is not curated memory", p.Target())
	}
	return nil
}
