package memory

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

const kindNames = "fact, preference, decision, procedure or lesson"

// DefaultConfidence is that of a proposal whose proposer gives none.
const DefaultConfidence = 0.8

// A ProposeRequest asks for a change to curated memory.
//
// A fact is named by its key, its bold label, the ID of the proposal that
// added it, PATH:LINE, or words that no other fact has.
type ProposeRequest struct {
	Text       string // the new fact, or with Removes the reason
	Kind       string
	Project    string
	Key        string // if a fact has this key, the proposal replaces it
	Replaces   []string
	Removes    []string
	Rationale  string
	Sources    []string // PATH:LINE, PATH:LINE-LINE or a URL
	Links      []string
	Confidence float64 // from 0 to 1; 0 for the default
	Untrusted  bool
}

// Propose files a proposal. One that was filed before is returned as it stands.
func (w *Workspace) Propose(r ProposeRequest) (p Proposal, err error) {
	_, err = w.Write(func(tx *Tx) (err error) {
		if p, err = tx.Propose(r); err == nil {
			tx.Subject, p = "Propose "+p.ID, tx.Present([]Proposal{p})[0]
		}
		return err
	})
	return p, err
}

// Propose adds a proposal to the commit.
func (tx *Tx) Propose(r ProposeRequest) (Proposal, error) {
	p, err := tx.terms(r)
	if err != nil {
		return p, err
	}
	files := tx.memories(tx.spellings(p.Project())...)
	facts, err := tx.factsIn(files)
	if err != nil {
		return p, err
	}
	if at := slices.IndexFunc(facts, func(k placedFact) bool { return k.Text == p.Entry() }); at >= 0 && len(r.Replaces) < 2 {
		if earlier, ok := tx.origin(facts[at].path, facts[at].Text); ok {
			tx.Notice("memory says this already")
			return earlier, nil
		}
		return p, fault.Failed.New(fmt.Sprintf("%s:%d says this already", facts[at].path, facts[at].Line), "to change it, propose the new text with --replaces")
	}
	target := files[0]
	if at := slices.IndexFunc(facts, func(k placedFact) bool { return strings.EqualFold(k.Key, p.Key) }); at >= 0 && p.Key != "" {
		target = facts[at].path
	}
	var rows []int
	for i, name := range append(slices.Clip(r.Replaces), r.Removes...) {
		fact, err := tx.named(name, facts)
		switch {
		case err != nil:
			return p, err
		case fact.path == "":
			return p, fault.Failed.New(fmt.Sprintf("%s has no fact with the key or the words %q", files[0], tx.masked(name)),
				"find it with `git claw search --layer curated`; a project's fact needs --project")
		case i > 0 && fact.path != target:
			return p, fault.Failed.New("these facts are in two files, "+target+" and "+fact.path, "make one proposal for each")
		}
		target = fact.path
		some, err := tx.rowsNamed(name, fact)
		if err != nil {
			return p, err
		} else if rows = append(rows, some...); some != nil {
			continue
		}
		if !slices.Contains(p.Replaces, fact.Text) {
			p.Replaces = append(p.Replaces, fact.Text)
		}
		if p.Key = cmp.Or(p.Key, fact.Key); p.Removes {
			p.Content = cmp.Or(p.Content, "Remove: "+fact.Says())
		}
	}
	if target != files[0] {
		if p.Scope = proposal.ScopeOf(layout.Classify(target).Project); p.Target() != target {
			p.Path = target
		}
	}
	memory, err := tx.Read(target)
	if err == nil && rows != nil {
		p, err = patchRows(p, memory, rows)
	}
	if err != nil {
		return p, err
	}
	p = proposal.NewDraft(memory).Displacing(p)
	if p.Kind == "" && p.Replaces != nil {
		earlier, _ := tx.origin(target, p.Replaces[0])
		p.Kind = earlier.Kind
	}
	if p, err = tx.refile(p); p.Status == proposal.Rejected {
		tx.Notice(fmt.Sprintf("this was proposed before, and rejected; `git claw accept %s` overturns that", p.ID))
	}
	return p, err
}

// terms checks a request, and returns what it says apart from the facts that it names.
func (tx *Tx) terms(r ProposeRequest) (p Proposal, err error) {
	clean := func(s string) string {
		s, cleanErr := tx.Clean(s)
		err = cmp.Or(err, cleanErr)
		return s
	}
	p = Proposal{
		Kind: proposal.Kind(strings.ToLower(clean(r.Kind))), Key: strings.Join(strings.Fields(clean(r.Key)), " "), Content: clean(r.Text),
		Rationale: clean(r.Rationale), Removes: len(r.Removes) > 0, Confidence: cmp.Or(r.Confidence, DefaultConfidence), Untrusted: r.Untrusted,
	}
	// The key may be what says that the text is a password.
	if label := p.Key + ": "; p.Key != "" && tx.masked(label+p.Content) != label+p.Content {
		p.Content = strings.TrimPrefix(clean(label+p.Content), label)
	}
	for _, s := range r.Links {
		link, linkErr := tx.link(s)
		p.Links, err = append(p.Links, link), cmp.Or(err, linkErr)
	}
	for _, s := range r.Sources {
		ref, untrusted, refErr := tx.cite(tx.w.ref(clean(s)))
		if err, p.Untrusted = cmp.Or(err, tx.w.checkSource(ref), refErr), p.Untrusted || untrusted; p.Source.Path == "" {
			p.Source = ref
		}
		p = p.WithEvidence(ref)
	}
	switch {
	case err != nil:
		return p, err
	case p.Removes && len(r.Replaces) > 0:
		return p, fault.Usage.New("--replaces and --removes exclude each other", "repeat --replaces to put one fact in the place of several")
	case p.Content == "" && !p.Removes:
		return p, fault.Usage.New("the text is empty", `say what to remember: git claw propose "Reports go out as PDF"`)
	case p.Kind != "" && !slices.Contains(proposal.Kinds(), p.Kind):
		return p, fault.Usage.New(fmt.Sprintf("unknown kind %q", p.Kind), "use "+kindNames)
	case !(p.Confidence >= 0 && p.Confidence <= 1):
		return p, fault.Usage.New(fmt.Sprintf("the confidence %v is out of range", r.Confidence), "give a number from 0 to 1")
	case tx.masked("key: "+p.Key) != "key: "+p.Key, strings.Contains(p.Key, "[REDACTED:"):
		return p, fault.Usage.New("the key looks like a secret", "a key only names the fact: use plain words, such as deploy-day")
	case len(p.Key) > 200 || strings.Contains(p.Key, ">"):
		return p, fault.Usage.New(fmt.Sprintf("%q cannot be a key", text.Excerpt(p.Key, 40)), "use a short name without >, such as deploy-day")
	}
	project, err := tx.Project(r.Project)
	p.Scope = proposal.ScopeOf(project)
	return p, err
}

// checkSource refuses a source that names a file which is neither in the workspace nor where the caller works.
func (w *Workspace) checkSource(ref Source) error {
	if isFile := ref.Line > 0 || strings.HasSuffix(strings.ToLower(ref.Path), ".md"); !isFile || strings.Contains(ref.Path, "://") {
		return nil
	}
	for _, path := range []string{w.abs(ref.Path), ref.Path} {
		if _, err := os.Lstat(path); err == nil {
			return nil
		}
	}
	return fault.Failed.New("there is no file "+ref.Path, "give a source as `git claw search` shows it, or a URL; any other origin goes into the rationale")
}

// cite checks that lines of the workspace exist, and ties the reference to their entry.
func (v *View) cite(ref Source) (cited Source, untrusted bool, err error) {
	if ref.Line == 0 || layout.Classify(ref.Path).Class == layout.Foreign {
		return ref, false, nil
	}
	entries, err := v.entries(ref.Path)
	for _, e := range entries {
		if e.Line <= ref.EndLine && ref.Line <= e.EndLine {
			ref.Entry, untrusted = cmp.Or(ref.Entry, e.Fingerprint()), untrusted || e.Stamp.Untrusted
		}
	}
	if err == nil && ref.Entry == "" {
		err = fault.Failed.New("there is no entry at "+ref.String(), "give a source as `git claw search` shows it")
	}
	return ref, untrusted, err
}

// origin returns the accepted proposal that wrote an entry.
func (v *View) origin(target, entry string) (Proposal, bool) {
	for _, archive := range []bool{false, true} {
		all, _ := v.proposalsIn(v.ledgerOf(layout.Classify(target).Project, archive))
		for _, p := range slices.Backward(all) {
			if p.Status == proposal.Accepted && p.Entry() == entry {
				return p, true
			}
		}
	}
	return Proposal{}, false
}
