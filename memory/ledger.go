package memory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/proposal"
	"git-claw/internal/source"
	"git-claw/internal/text"
)

// A Proposal asks for one change to curated memory.
type Proposal = proposal.Proposal

// A Source points at lines of a workspace file.
type Source = source.Ref

// ledgerOf returns the file of a project's proposals, or of the global ones.
func (v *View) ledgerOf(project string, archive bool) string {
	if archive {
		return v.spelled(layout.Dir(project) + "/" + layout.ArchiveFile)
	}
	return v.spelled(layout.Dir(project) + "/" + layout.ProposalsFile)
}

func unreadable(err error) error {
	return fault.Failed.Wrap(err, "mend that line; nothing was changed")
}

// proposalsIn reads a file of proposals. A mistake in the working file is named even where its edits do not count.
func (v *View) proposalsIn(file string) ([]Proposal, error) {
	source, err := v.Read(file)
	if err != nil {
		return nil, err
	}
	if raw, _ := v.w.readDisk(file); text.Decode(raw) != source {
		if _, err := proposal.Parse(file, v.masked(text.Decode(raw))); err != nil {
			return nil, unreadable(err)
		}
	}
	all, err := proposal.Parse(file, source)
	return all, unreadable(err)
}

// Ledger returns the proposals of all projects as they are written down, and
// with archive, the archived ones too.
func (v *View) Ledger(archive bool) ([]Proposal, error) {
	var all []Proposal
	for _, project := range append([]string{""}, v.Projects()...) {
		files := []string{v.ledgerOf(project, false)}
		if archive {
			files = append(files, v.ledgerOf(project, true))
		}
		for _, file := range files {
			some, err := v.proposalsIn(file)
			if err != nil {
				return nil, err
			}
			all = append(all, some...)
		}
	}
	return all, nil
}

// Find returns the proposals with these IDs or prefixes of IDs, each once.
func (v *View) Find(ids ...string) ([]Proposal, error) {
	var found []Proposal
	archived, seen := false, map[string]bool{}
	all, err := v.Ledger(false)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		matches := matchID(all, id)
		if len(matches) == 0 && !archived {
			if all, err = v.Ledger(true); err != nil {
				return nil, err
			}
			archived, matches = true, matchID(all, id)
		}
		if len(matches) == 0 {
			return nil, fault.Failed.New(fmt.Sprintf("no proposal has the ID %q", v.masked(id)), "see `git claw proposals`")
		}
		if len(matches) > 1 {
			var names []string
			for _, p := range matches[:min(len(matches), 5)] {
				names = append(names, p.Name())
			}
			return nil, fault.Failed.New(fmt.Sprintf("%q is ambiguous: it fits %d proposals", id, len(matches)), "say which: "+strings.Join(names, ", "))
		}
		if p := matches[0]; !seen[p.File+p.ID] {
			found, seen[p.File+p.ID] = append(found, p), true
		}
	}
	return found, nil
}

// matchID returns the best matches of an ID, which may start with its file's project and a slash.
func matchID(all []Proposal, id string) (matches []Proposal) {
	project, rest, qualified := strings.Cut(id, "/")
	if qualified {
		id = rest
	}
	best := 1
	for i := range all {
		p := &all[i]
		if id == "" || len(p.ID) < len(id) || !strings.EqualFold(p.ID[:len(id)], id) ||
			qualified && project != cmp.Or(layout.Classify(p.File).Project, proposal.Global) {
			continue
		}
		fit := 1
		if len(p.ID) == len(id) {
			fit += 2
		}
		if p.Status == proposal.Pending {
			fit++
		}
		if fit > best {
			best, matches = fit, nil
		}
		if fit == best {
			matches = append(matches, *p)
		}
	}
	return matches
}

// A ProposalsRequest selects proposals.
type ProposalsRequest struct {
	Project string
	Status  string // "pending" if empty, another status, or "all"
	Recent  bool   // leaves out the archive, which grows for ever
}

// Proposals lists proposals, the most confident first.
func (w *Workspace) Proposals(r ProposalsRequest) ([]Proposal, error) {
	v, err := w.View()
	if err != nil {
		return nil, err
	}
	status := proposal.Status(cmp.Or(strings.ToLower(r.Status), string(proposal.Pending)))
	if status != "all" && status.Weight() < 0 {
		return nil, fault.Usage.New(fmt.Sprintf("unknown status %q", r.Status), "use pending, accepted, rejected, stale or all")
	}
	project, err := v.Project(r.Project)
	if err != nil {
		return nil, err
	}
	all, err := v.Ledger(status != proposal.Pending && !r.Recent)
	all = slices.DeleteFunc(all, func(p Proposal) bool {
		return status != "all" && p.Status != status || project != "" && p.Project() != project
	})
	slices.SortStableFunc(all, func(a, b Proposal) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return v.Present(all), err
}

// Present prepares proposals for showing, not for writing back: one that has no
// source points at itself, and one whose key is taken is the replacement that it would be.
func (v *View) Present(all []Proposal) []Proposal {
	shown, drafts := make([]Proposal, len(all)), map[string]*proposal.Draft{}
	for i, p := range all {
		if p.Source.Path == "" {
			p.Source = Source{Path: p.File, Line: p.Line, EndLine: p.EndLine}
		}
		if p.Key != "" && p.Status == proposal.Pending {
			if drafts[p.Target()] == nil {
				source, _ := v.Read(v.spelled(p.Target()))
				drafts[p.Target()] = proposal.NewDraft(source)
			}
			p = drafts[p.Target()].Displacing(p)
		}
		shown[i] = p
	}
	return shown
}
