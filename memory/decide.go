package memory

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// A DecideRequest names the proposals to accept or reject.
type DecideRequest struct {
	IDs    []string // or unambiguous prefixes
	All    bool     // every pending one; Accept leaves out the untrusted, and those that no longer fit
	Reason string
	// Content rewords the one proposal that is accepted. The original is rejected in its favour.
	Content string
	// Seen holds, by ID or Name, proposals as they were shown. One that has changed since is not decided.
	Seen map[string]Shown
}

// Shown is what a reviewer saw of a proposal.
type Shown struct {
	Hash   string // its Hash("")
	Status proposal.Status
}

// A Decision is what one commit decided.
type Decision struct {
	Commit    string     `json:"commit"`
	Proposals []Proposal `json:"proposals"`
	Changes   []Change   `json:"changes"`
}

// A Change is what happened to a file.
type Change struct {
	Path string   `json:"path"`
	Diff []string `json:"diff"` // the lines of a unified diff
}

// Accept records verdicts and changes curated memory to match, in one commit.
func (w *Workspace) Accept(r DecideRequest) (Decision, error) {
	return w.decide(r, proposal.Accepted, "accept")
}

// Reject records verdicts, in one commit.
func (w *Workspace) Reject(r DecideRequest) (Decision, error) {
	return w.decide(r, proposal.Rejected, "reject")
}

func (w *Workspace) decide(r DecideRequest, verdict proposal.Status, verb string) (d Decision, err error) {
	if r.All == (len(r.IDs) > 0) || r.Content != "" && len(r.IDs) != 1 {
		return d, fault.Usage.New("name the proposals to "+verb+", or give --all", "see `git claw proposals`")
	}
	commit, err := w.Write(func(tx *Tx) error {
		d = Decision{Changes: []Change{}}
		if err := tx.require(policy.Deciding, verb+" a proposal"); err != nil {
			return err
		}
		chosen, err := tx.choose(r, verdict)
		if err != nil {
			return err
		}
		reason, err := tx.Clean(r.Reason)
		if err == nil && r.Content != "" && len(chosen) == 1 {
			chosen[0], err = tx.reword(chosen[0], r.Content)
		}
		if err == nil && verdict == proposal.Accepted {
			chosen, d.Changes, err = tx.apply(chosen, r.All)
		}
		if err != nil {
			return err
		}
		var ids []string
		for i, p := range chosen {
			chosen[i], ids = tx.decided(p, verdict, reason), append(ids, p.ID)
		}
		d.Proposals = tx.Present(chosen)
		if tx.Subject = strings.ToUpper(verb[:1]) + verb[1:] + " "; len(ids) > 4 {
			ids = []string{text.Count(len(ids), "proposal")}
		}
		tx.Subject += strings.Join(ids, ", ")
		return tx.Update(chosen...)
	})
	d.Commit = commit
	return d, err
}

func (tx *Tx) decided(p Proposal, verdict proposal.Status, reason string) Proposal {
	p.Status, p.DecidedBy, p.DecidedAt, p.Reason = verdict, string(tx.w.Role), tx.Now().Format(time.RFC3339), reason
	return p
}

// choose returns the proposals that a request decides.
func (tx *Tx) choose(r DecideRequest, verdict proposal.Status) (chosen []Proposal, err error) {
	var all []Proposal
	if r.All {
		all, err = tx.Ledger(false)
	} else {
		all, err = tx.Find(r.IDs...)
	}
	edits := map[string]map[string]proposal.Item{}
	for _, p := range all {
		seen, wasShown := r.Seen[p.Name()]
		if !wasShown {
			seen, wasShown = r.Seen[p.ID]
		}
		switch {
		case wasShown && seen.Status != p.Status:
			return nil, fault.Failed.New(p.ID+" has changed since it was shown: it is "+string(p.Status)+" now", "look at it again")
		case r.All && p.Status != proposal.Pending:
		case r.All && p.Untrusted && verdict == proposal.Accepted:
			tx.Notice(p.ID + " comes from untrusted text, so it is left out; accept it by its ID")
		case p.Status == verdict:
			tx.Notice(fmt.Sprintf("%s is %s already", p.ID, verdict))
		case p.Status == proposal.Accepted:
			return nil, fault.Failed.New(p.ID+" is accepted already", "take it back with `git claw propose --removes "+p.ID+"`")
		case wasShown && seen.Hash != p.Hash("") && seen.Hash != tx.Present([]Proposal{p})[0].Hash(""):
			return nil, fault.Failed.New(p.ID+" has changed since it was shown", "look at it again")
		case tx.tampered(p, edits):
			return nil, fault.Failed.New(fmt.Sprintf("%s:%d: %s was edited, and the edit is not committed", p.File, p.Line, p.ID),
				"keep the edit with `git claw save --accept`, or undo it with `git checkout HEAD -- "+p.File+"`")
		default:
			chosen = append(chosen, p)
		}
	}
	return chosen, err
}

// tampered reports a proposal whose text in the working file is not the one that its ID stands for.
func (tx *Tx) tampered(p Proposal, cache map[string]map[string]proposal.Item) bool {
	f, err := tx.open(p.File)
	if err != nil || sameText(f.disk, f.headRaw) {
		return false
	}
	for name, raw := range map[string][]byte{"disk:": f.disk, "head:": f.headRaw} {
		if cache[name+p.File] == nil {
			cache[name+p.File] = map[string]proposal.Item{}
			indexItems(cache[name+p.File], p.File, text.Decode(raw))
		}
	}
	if _, committed := cache["head:"+p.File][p.ID]; !committed {
		return len(p.ID) == len(p.Hash("")) && strings.Trim(p.ID, "0123456789abcdef") == "" && p.ID != p.Hash("")
	}
	onDisk, err := cache["disk:"+p.File][p.ID].Parse()
	return err == nil && onDisk.Hash("") != p.Hash("")
}

// reword files other words for a proposal, and rejects the original.
func (tx *Tx) reword(original Proposal, content string) (Proposal, error) {
	if original.Patch != nil || original.Removes {
		return original, fault.Failed.New(original.ID+" has no new fact to reword", "accept or reject it as it is")
	}
	p := original
	var err error
	if p.Content, err = tx.Clean(content); err != nil || p.Content == original.Content {
		return original, err
	}
	if p.Content == "" {
		return p, fault.Usage.New("the text is empty", "reject the proposal instead")
	}
	p.ID, p.DecidedBy, p.DecidedAt, p.Reason = "", "", "", ""
	if p, err = tx.refile(p); err != nil {
		return p, err
	}
	return p, tx.Update(tx.decided(original, proposal.Rejected, "reworded as "+p.ID))
}

// apply changes the files that proposals are about, and returns the proposals as they were applied.
// If lenient, one that cannot be applied is left out, unless none can.
func (tx *Tx) apply(chosen []Proposal, lenient bool) (applied []Proposal, changes []Change, err error) {
	// The gate replays them in this order.
	slices.SortStableFunc(chosen, func(a, b Proposal) int {
		return cmp.Or(cmp.Compare(path.Dir(a.File), path.Dir(b.File)), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	drafts := map[string]*proposal.Draft{}
	var first error
	for _, p := range chosen {
		if target := tx.spelled(p.Target()); target != p.Target() {
			p.Path = target
		}
		err := cmp.Or(tx.recordable(p.File), withinLimits(p))
		if err == nil && drafts[p.Target()] == nil {
			drafts[p.Target()], err = tx.draftOf(p.Target())
		}
		if err == nil {
			p = drafts[p.Target()].Displacing(p)
			if err = drafts[p.Target()].Apply(p); err != nil {
				err = fault.Failed.Wrap(fmt.Errorf("%s no longer fits %s: %w", p.ID, p.Target(), err), "reject it, and propose the change again")
			}
		}
		if err == nil {
			applied = append(applied, p)
		} else if cause, _, _ := strings.Cut(err.Error(), "\n"); lenient {
			first = cmp.Or(first, err)
			tx.Notice(p.ID + " is left out: " + cause)
		} else {
			return nil, nil, err
		}
	}
	if applied == nil && first != nil {
		return nil, nil, first
	}
	changes = []Change{}
	for _, target := range slices.Sorted(maps.Keys(drafts)) {
		if drafts[target] == nil {
			continue
		}
		err := tx.Edit(target, func(old string) (string, error) {
			source := drafts[target].String()
			if gate.Same(old, source) {
				return old, nil
			}
			changes = append(changes, Change{target, tx.maskedHunks(old, source)})
			return source, nil
		})
		if err != nil {
			return nil, nil, err
		}
	}
	tx.followDecisions(applied)
	return applied, changes, nil
}

// draftOf opens a file for accepted proposals, if the caller may change it by them.
func (tx *Tx) draftOf(target string) (*proposal.Draft, error) {
	class := layout.Classify(target)
	if !tx.guarded(class) || class.Class == layout.Proposals {
		return nil, fault.Failed.New("no proposal can change "+target, "reject it")
	}
	if class.Class == layout.Soul || class.Class == layout.Policy {
		if err := tx.require(policy.Owning, "change "+target); err != nil {
			return nil, err
		}
	}
	f, _, err := tx.load(target)
	if err = cmp.Or(err, tx.recordable(target)); err != nil {
		return nil, err
	}
	if _, waits := gate.Waiting(tx.policy, target, gate.Version{Entry: f.head}); waits && f.disk != nil && f.edited() {
		return nil, fault.Failed.New(target+" has waited to be committed since adoption", "run `git claw save --mask` first")
	}
	return proposal.NewDraft(text.Decode(f.stored)), nil
}

// recordable refuses a file that an accept must change, and that no commit would hold.
func (tx *Tx) recordable(file string) error {
	if stored, _ := tx.stored(file); stored.Exists() {
		return nil
	}
	if ignored, _ := tx.w.repo.Ignored(file); len(ignored) > 0 {
		return fault.Failed.New("git ignores "+file+", so an accept cannot be recorded", "take it out of .gitignore, and run `git claw save`")
	}
	return nil
}
