package memory

import (
	"cmp"
	"slices"
	"strings"

	"git-claw/distill/similar"
	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/policy"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// A Review is what a person needs in order to decide one proposal.
type Review struct {
	Proposal Proposal `json:"proposal"`
	Seen     string   `json:"seen"`              // for Shown.Hash
	Change   Change   `json:"change"`            // what accepting it would do now
	Problem  string   `json:"problem,omitempty"` // why it cannot be accepted as it is
	Sources  []Quote  `json:"sources"`
	Similar  []Alike  `json:"similar"`
}

// A Quote is lines that a proposal rests on, from where they stand today.
type Quote struct {
	Source
	Text      string `json:"text"` // empty for a URL, and for lines that are gone
	Heading   string `json:"heading,omitempty"`
	Role      string `json:"role,omitempty"` // who logged it, if `git claw log` did
	Untrusted bool   `json:"untrusted,omitempty"`

	cited string // the path that the proposal gives
}

// An Alike is a fact in memory that resembles a proposal.
type Alike struct {
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Text     string `json:"text"`
	Relation string `json:"relation"` // "same", "differs" (another value for one subject) or "related"
}

// How many sources and similar facts fit on one screen.
const maxQuotes, maxAlike = 3, 3

// Queue returns IDs for the pending proposals, the most confident first. Each names its project, since an
// adopted workspace can have a PROP-001 in every one.
func (w *Workspace) Queue(project string) ([]string, error) {
	pending, err := w.Proposals(ProposalsRequest{Project: project})
	ids := make([]string, len(pending))
	for i, p := range pending {
		ids[i] = cmp.Or(layout.Classify(p.File).Project, proposal.Global) + "/" + p.ID
	}
	return ids, err
}

// MayDecide refuses a caller who can neither accept nor reject.
func (w *Workspace) MayDecide() error {
	v, err := w.View()
	if err != nil {
		return err
	}
	return v.require(policy.Deciding, "decide on proposals")
}

// Editor returns the command of the user's editor.
func (w *Workspace) Editor() (string, error) {
	editor, err := w.repo.Editor()
	return editor, fault.Failed.Wrap(err, "name an editor with `git config --global core.editor`")
}

// Review returns a proposal with its source lines, its effect and the facts that are like it.
func (w *Workspace) Review(id string) (Review, error) {
	v, err := w.View()
	if err != nil {
		return Review{}, err
	}
	found, err := v.Find(id)
	if err != nil {
		return Review{}, err
	}
	return v.reviewer().review(v.Present(found)[0])
}

// Reviews is Review for proposals as Proposals lists them. It reads each file once.
func (v *View) Reviews(proposals []Proposal) (reviews []Review, err error) {
	reviews, reviewer := make([]Review, len(proposals)), v.reviewer()
	for i, p := range proposals {
		if reviews[i], err = reviewer.review(p); err != nil {
			return nil, err
		}
	}
	return reviews, nil
}

// A reviewer is a view that keeps what it has read.
type reviewer struct {
	*View
	read   func(path string) (string, error)
	parsed func(path string) ([]markdown.Entry, error)
	known  func(project string) (*likeness, error)
}

func (v *View) reviewer() reviewer {
	return reviewer{v, once(v.Read), once(v.entries), once(v.likeness)}
}

// once returns f, remembering each result that did not fail.
func once[Result any](f func(string) (Result, error)) func(string) (Result, error) {
	results := map[string]Result{}
	return func(key string) (result Result, err error) {
		result, known := results[key]
		if !known {
			if result, err = f(key); err == nil {
				results[key] = result
			}
		}
		return result, err
	}
}

func (v reviewer) review(p Proposal) (Review, error) {
	r := Review{Proposal: p, Seen: p.Hash(""), Change: Change{v.spelled(p.Target()), []string{}}, Sources: v.quotes(p)}
	memory, err := v.read(r.Change.Path)
	if err != nil {
		return r, err
	}
	if draft := proposal.NewDraft(memory); p.Status != proposal.Accepted {
		if err := draft.Apply(p); err != nil {
			r.Problem = err.Error()
		}
		r.Change.Diff = append(r.Change.Diff, text.Hunks(memory, draft.String())...)
	}
	r.Similar, err = v.alike(p)
	return r, err
}

// quotes returns the first few of the proposals' sources.
func (v reviewer) quotes(proposals ...Proposal) []Quote {
	quotes := []Quote{}
	for _, p := range proposals {
		for _, ref := range append([]Source{p.Source}, p.Evidence...) {
			if ref.Path != "" && layout.Classify(ref.Path).Class != layout.Proposals && len(quotes) < maxQuotes {
				quotes = append(quotes, v.quote(ref))
			}
		}
	}
	return quotes
}

// quote finds a source's lines, also after they moved within their file or to another log of their day.
func (v reviewer) quote(ref Source) Quote {
	origin := layout.Classify(ref.Path)
	if origin.Class == layout.Foreign || ref.Line == 0 {
		return Quote{Source: ref}
	}
	q := v.quoteIn(ref.Path, ref)
	if q.Text == "" && ref.Entry != "" && origin.Date != "" {
		for _, f := range v.Files() {
			if q.Text == "" && f.Class == layout.Log && f.Date == origin.Date {
				q = v.quoteIn(f.Path, ref)
			}
		}
	}
	return q
}

func (v reviewer) quoteIn(path string, ref Source) Quote {
	entries, _ := v.parsed(path)
	same := func(e markdown.Entry) bool { return ref.Entry == "" || e.Fingerprint() == ref.Entry }
	there := func(e markdown.Entry) bool { return e.Line <= ref.EndLine && ref.Line <= e.EndLine }
	q := Quote{Source: ref, cited: ref.Path}
	at := slices.IndexFunc(entries, func(e markdown.Entry) bool { return there(e) && same(e) })
	if at < 0 && ref.Entry != "" {
		at = slices.IndexFunc(entries, same)
	}
	if at < 0 {
		return q
	}
	e := entries[at]
	if !there(e) {
		q.Line, q.EndLine = e.Line, e.Line+max(ref.EndLine-ref.Line, e.EndLine-e.Line)
	}
	source, _ := v.read(path)
	lines := text.Lines(source)
	q.EndLine = min(q.EndLine, len(lines))
	q.Path, q.Text = path, strings.Join(lines[min(max(q.Line, 1)-1, q.EndLine):q.EndLine], "\n")
	if q.Role, q.Untrusted = e.Stamp.Role, e.Stamp.Untrusted; layout.DateOf(e.Heading()) == "" {
		q.Heading = e.Heading()
	}
	return q
}

// A likeness finds the facts of one scope and the global one that resemble a text.
type likeness struct {
	index similar.Index
	facts []placedFact
}

func (v *View) likeness(project string) (*likeness, error) {
	l := new(likeness)
	for _, path := range slices.Compact([]string{v.spelled(layout.MemoryOf(project)), v.spelled(layout.MemoryFile)}) {
		facts, err := v.facts(path)
		if err != nil {
			return nil, err
		}
		for _, f := range facts {
			l.index.Add(similar.Prepare(f.Says()))
			l.facts = append(l.facts, placedFact{Known: f, path: path})
		}
	}
	return l, nil
}

// alike returns the closest facts that a proposal would leave in place.
func (v reviewer) alike(p Proposal) ([]Alike, error) {
	l, err := v.known(p.Project())
	if err != nil {
		return nil, err
	}
	closest := []Alike{}
	for _, m := range l.index.Find(similar.Prepare(p.Content)) {
		if f := l.facts[m.ID]; len(closest) < maxAlike && !slices.Contains(p.Replaces, f.Text) {
			closest = append(closest, Alike{f.path, f.Line, f.Says(), relationName(m.Relation)})
		}
	}
	return v.alikeInMeaning(p, l.facts, closest), nil
}

func relationName(r similar.Relation) string {
	return [...]string{similar.Related: "related", similar.Changed: "differs", similar.Same: "same"}[r]
}
