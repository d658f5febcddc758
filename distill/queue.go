package distill

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"git-claw/internal/proposal"
	"git-claw/internal/source"
)

// A statement that more days than this repeat is boilerplate, unless it is at least this sure to last.
const routineDays, beyondDoubt = 3, 0.8

// propose fills the queue from the fresh logs and from what waits.
func (r *run) propose(fresh []*reading) {
	queue, pending := r.sift(fresh), 0
	for _, p := range r.Proposals {
		if p.Status == proposal.Pending {
			pending++
		}
	}
	if r.Queue == 0 || pending < r.Queue {
		queue = append(queue, r.plan.Memo.take(r.Since)...)
	}
	slices.SortFunc(queue, func(a, b *claim) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), b.at.compare(a.at))
	})
	for _, c := range queue {
		room := c.logged || r.Queue == 0 || pending+len(r.plan.Proposals) < r.Queue
		if !room || c.texts == nil && !r.recall(c) {
			r.plan.Memo.keep(c)
		} else if !c.dropped {
			r.file(c)
		}
	}
	for i, p := range r.plan.Proposals {
		r.plan.Proposals[i].Evidence = slices.Concat(p.Evidence, r.plan.Evidence[p.ID])
		delete(r.plan.Evidence, p.ID)
	}
	for _, seen := range r.plan.Memo.Logs {
		r.plan.Waiting += len(seen.Waiting)
	}
}

// sift returns the claims of the logs that are new to the workspace, each once.
func (r *run) sift(logs []*reading) []*claim {
	var claims []*claim
	for _, log := range logs {
		for _, c := range log.claims {
			if !c.update || r.known().updates(c) {
				claims = append(claims, c)
			}
		}
	}
	// Merging comes first, so that it ends the same however much has been filed.
	inOrder := func(a, b *claim) int { return a.at.compare(b.at) }
	slices.SortStableFunc(claims, inOrder)
	claims = merge(claims)
	slices.SortStableFunc(claims, inOrder)
	// The newest go first, so that a value which the logs confirm is not replaced by an older one.
	for _, c := range slices.Backward(claims) {
		v := r.known().judge(c)
		r.support(v.supports, c)
		if c.dropped = v.settled || c.update && v.replaces == nil; v.familiar && v.replaces == nil && !c.logged {
			c.Confidence *= 0.8
		}
	}
	return slices.DeleteFunc(claims, func(c *claim) bool {
		if c.logged || c.dropped {
			return c.dropped
		}
		routine := slices.Contains(r.plan.Memo.Routine, c.source.Entry)
		if !routine && c.days > routineDays && c.Confidence < beyondDoubt {
			r.plan.Memo.Routine, routine = append(r.plan.Memo.Routine, c.source.Entry), true
		}
		// Each further day takes a third off the doubt.
		c.Confidence = max(c.Confidence, 0.98-(0.98-c.Confidence)*math.Pow(2.0/3, float64(min(c.days, routineDays))))
		return routine
	})
}

// recall completes a claim from the memo by reading its log. It reports false if that must wait.
func (r *run) recall(c *claim) bool {
	at := slices.IndexFunc(r.Logs, func(f File) bool { return f.Path == c.source.Path })
	logs := r.readAll(r.Logs[at : at+1])
	if r.pick(logs); !logs[0].picked {
		return false
	}
	at = slices.IndexFunc(logs[0].claims, func(read *claim) bool { return read.Line == c.source.Line })
	if c.dropped = at < 0; !c.dropped {
		whole := *logs[0].claims[at]
		whole.Confidence, whole.evidence = c.Confidence, c.evidence
		*c = whole
	}
	return true
}

// support adds a claim's places to a pending proposal's evidence.
func (r *run) support(p *proposal.Proposal, c *claim) {
	if p == nil || c.untrusted && !p.Untrusted {
		return
	}
	listed := slices.Concat([]source.Ref{p.Source}, p.Evidence, r.plan.Evidence[p.ID])
	for _, ref := range append([]source.Ref{c.source}, c.evidence...) {
		has := slices.ContainsFunc(listed, func(old source.Ref) bool { return citationOf(old) == citationOf(ref) })
		if has || len(listed) > maxEvidence {
			continue
		}
		listed = append(listed, ref)
		r.plan.Evidence[p.ID] = append(r.plan.Evidence[p.ID], ref)
	}
}

// file makes a proposal of a claim, unless one that went before it settles it.
func (r *run) file(c *claim) {
	l := r.known()
	v := l.judge(c)
	if r.support(v.supports, c); v.settled || c.update && v.replaces == nil {
		return
	}
	p := proposal.Proposal{
		Status: proposal.Pending, Kind: c.Kind, Scope: proposal.ScopeOf(c.project), Content: c.Content,
		Rationale: c.Reason, Confidence: math.Round(100*c.Confidence) / 100, Untrusted: c.untrusted, Source: c.source,
	}
	for _, ref := range c.evidence {
		if citationOf(ref) != citationOf(c.source) {
			p.Evidence = append(p.Evidence, ref)
		}
	}
	if f := v.replaces; f != nil && !f.replaced {
		p.Scope, p.Key, p.Replaces, f.replaced = proposal.ScopeOf(f.File.Project), f.Key, []string{f.Text}, !c.untrusted
		if p.Target() != f.File.Path {
			p.Path = f.File.Path
		}
		p.Rationale += " Memory has another value."
	}
	if v.differs != nil {
		p.Rationale += fmt.Sprintf(" Proposal %s has an older value.", v.differs.ID)
	}
	for p.ID = p.Hash(""); l.ids[p.ID]; {
		if v.replaces == nil && !c.logged || c.texts[0].Len() == 0 {
			return
		}
		p.ID = p.Hash(p.ID)
	}
	l.add(&p)
	r.plan.Proposals = append(r.plan.Proposals, p)
}
