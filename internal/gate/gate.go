// Package gate decides which commits are lawful.
//
// A commit's State is a function of the commit and its parents' states alone,
// so every clone, hook and remote reaches the same verdict.
package gate

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
	"git-claw/internal/text"
)

// The trailers that the gate reads.
const (
	RoleTrailer    = "Claw-Role"
	RepairsTrailer = "Claw-Repairs"
	ForgetsTrailer = "Claw-Forgets"
)

// A Rule names what a violation broke.
type Rule string

// The rules.
const (
	CuratedRule   Rule = "curated-memory"
	ProposalsRule Rule = "proposals"
	LogRule       Rule = "daily-log"
	RoleRule      Rule = "role"
	PolicyRule    Rule = "policy"
	LinkRule      Rule = "link"
	MergeRule     Rule = "merge"
	BaselineRule  Rule = "baseline"
	SecretRule    Rule = "secret"
)

// A Version is the content of a path. The zero value is no file.
type Version struct {
	git.Entry
	Text string `json:",omitempty"` // set where no blob holds it
}

// Unstored returns a version that has no blob.
func Unstored(text string) Version {
	return Version{git.Entry{Mode: git.Regular, ID: git.BlobID([]byte(text))}, text}
}

// A Violation is an unlawful change to one path.
type Violation struct {
	Commit     git.Hash // zero for a commit that is not made yet
	Path       string
	Rule       Rule
	Message    string
	Was, Found Version // what was approved before, and what the commit left
}

func (v Violation) String() string {
	s := fmt.Sprintf("%s: %s [%s]", v.Path, v.Message, v.Rule)
	if !v.Commit.IsZero() {
		s = git.Short(v.Commit) + " " + s
	}
	return text.Printable(s)
}

func (v Violation) in(list []Violation) bool {
	return slices.ContainsFunc(list, func(w Violation) bool { return v.Commit == w.Commit && v.Path == w.Path && v.Rule == w.Rule })
}

// A State is what the gate knows at a commit. It is never modified.
type State struct {
	Policy   git.Hash           // the approved policy; zero before the baseline
	Open     []Violation        // those not yet repaired
	Approved map[string]Version // of the paths where the commit holds something else
}

// Governed reports whether the commit is the baseline or comes after it.
func (s State) Governed() bool { return !s.Policy.IsZero() }

// A Point is a commit with its state.
type Point struct {
	git.Commit
	State
}

// A Verdict is the gate's answer about one commit.
type Verdict struct {
	State
	New  []Violation
	Need policy.Rank // the rank that the commit made use of
}

// A Gate judges the commits of one repository. It is not safe for concurrent use.
type Gate struct {
	repo     *git.Repo
	policies map[git.Hash]*policy.Policy
	known    *memo
	scanned  []scanned
	err      error // the first read that failed; verdicts reached since are void
}

// Text returns a version as decoded text. What is no plain file has none.
func (g *Gate) Text(v Version) (string, error) {
	if v.Text != "" || !v.IsFile() || v == Unstored("") {
		return v.Text, nil
	}
	return g.repo.Text(v.ID)
}

// oversize starts the text that stands for a file above the limit.
const oversize = "\x00oversize "

func (g *Gate) text(v Version) string {
	s, err := g.Text(v)
	if errors.Is(err, text.ErrTooLarge) {
		return oversize + v.ID.String()
	}
	g.note(err)
	return s
}

func (g *Gate) note(err error) { g.err = cmp.Or(g.err, err) }

// failure returns and clears the first error.
func (g *Gate) failure() (err error) {
	err, g.err = g.err, nil
	return err
}

func (g *Gate) stored(tree git.Hash, path string) Version {
	e, err := g.repo.Lookup(tree, path)
	if g.note(err); e.IsDir() {
		return Version{}
	}
	return Version{Entry: e}
}

func (g *Gate) approved(at Point, path string) Version {
	if v, ok := at.Approved[path]; ok {
		return v
	}
	return g.stored(at.Tree, path)
}

// Approved returns the last lawful version of a path.
func (g *Gate) Approved(at Point, path string) (Version, error) {
	v := g.approved(at, path)
	return v, g.failure()
}

// parse reads a version of the policy. One in a newer format cannot be judged at all.
func (g *Gate) parse(v Version) (*policy.Policy, error) {
	if p := g.policies[v.ID]; p != nil {
		return p, nil
	}
	if !v.IsFile() {
		return nil, errors.New("the policy is gone")
	}
	p, err := policy.Parse(g.text(v))
	if err == nil {
		g.policies[v.ID] = p
	}
	return p, err
}

func (g *Gate) policy(s State) *policy.Policy {
	v, ok := s.Approved[layout.PolicyFile]
	if !ok {
		v = Version{Entry: git.Entry{Mode: git.Regular, ID: s.Policy}}
	}
	p, err := g.parse(v)
	if err != nil {
		g.note(err)
		return new(policy.Policy)
	}
	return p
}

// Policy returns the policy in effect in a governed state.
func (g *Gate) Policy(s State) (*policy.Policy, error) {
	p := g.policy(s)
	return p, g.failure()
}

// clean returns the state of a commit in whose history nothing is open.
func (g *Gate) clean(c git.Commit) State {
	v := g.stored(c.Tree, layout.PolicyFile)
	if _, err := g.parse(v); err != nil && !errors.Is(err, policy.ErrNewer) {
		return State{}
	}
	return State{Policy: v.ID}
}

// RoleOf returns the role that a commit claims.
func RoleOf(c git.Commit) policy.Role {
	if roles := c.Trailers(RoleTrailer); len(roles) > 0 {
		return policy.Role(strings.ToLower(roles[len(roles)-1]))
	}
	return policy.Agent
}

// RankOf returns the rank that a commit has. A draft has the one that it claims.
func RankOf(c git.Commit, p *policy.Policy) policy.Rank {
	rank := p.Rank(RoleOf(c))
	if rank > policy.Anyone && len(p.Keys()) > 0 && !c.ID.IsZero() {
		return min(rank, p.Proven(c.Signature()))
	}
	return rank
}

// judge is the gate. A commit must also meet the policy extra, if there is one.
func (g *Gate) judge(c git.Commit, parents []Point, extra *policy.Policy) Verdict {
	parents = slices.DeleteFunc(slices.Clone(parents), func(p Point) bool { return !p.Governed() })
	if len(parents) == 0 {
		return Verdict{State: g.clean(c)}
	}
	t := g.trial(c, parents[0], extra)
	if len(parents) > 1 {
		t.merge(parents)
		return t.verdict()
	}
	if len(c.Trailers(ForgetsTrailer)) > 0 && t.may(policy.Owning) {
		parents[0].State = g.clean(parents[0].Commit)
		t.open, t.taint = nil, nil
	}
	t.ordinary(t.changes(parents[0]))
	return t.verdict()
}

// Judge puts a commit, or the draft of one, through the gate.
func (g *Gate) Judge(c git.Commit) (Verdict, error) {
	var parents []Point
	for _, id := range c.Parents {
		parents = append(parents, g.at(id))
	}
	v := g.judge(c, parents, nil)
	if g.err == nil && !c.ID.IsZero() {
		g.known.add(c.ID, v.State)
		g.known.tip(c.ID)
	}
	return v, g.failure()
}

// Try says what the gate would make of a role's commit that changes these paths.
func (g *Gate) Try(at Point, role policy.Role, files map[string]Version) (Verdict, error) {
	t := g.trial(git.Commit{Message: "\n.\n\n" + RoleTrailer + ": " + string(role)}, at, nil)
	var changes []change
	for _, path := range slices.Sorted(maps.Keys(files)) {
		changes = append(changes, change{layout.Classify(path), g.approved(at, path), files[path]})
	}
	t.current = func(path string) Version {
		if v, ok := files[path]; ok {
			return v
		}
		return g.stored(at.Tree, path)
	}
	t.ordinary(changes)
	return Verdict{New: t.found, Need: t.need}, g.failure()
}
