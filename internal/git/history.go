package git

import (
	"strconv"
	"strings"
	"time"
)

// A Node is a commit and those of its parents that this clone has.
type Node struct {
	ID      Hash
	Parents []Hash
}

// Walk lists the commits that tip has and none of known has, parents first.
// A known commit that no longer exists is passed over.
func (r *Repo) Walk(tip Hash, known ...Hash) ([]Node, error) {
	revs := tip.String() + "\n"
	for _, id := range known {
		if !id.IsZero() {
			revs += "^" + id.String() + "\n"
		}
	}
	return r.walk(revs)
}

func (r *Repo) walk(revs string) ([]Node, error) {
	out, err := r.feed(revs, "rev-list", "--reverse", "--topo-order", "--parents", "--ignore-missing", "--stdin")
	var nodes []Node
	for line := range strings.Lines(out) {
		ids := hashes(line)
		nodes = append(nodes, Node{ids[0], ids[1:]})
	}
	return nodes, err
}

func hashes(out string) []Hash {
	var ids []Hash
	for word := range strings.FieldsSeq(out) {
		ids = append(ids, ParseHash(word))
	}
	return ids
}

// MergeBase returns the newest commit that a and b share, or the zero Hash.
func (r *Repo) MergeBase(a, b Hash) (Hash, error) {
	out, err := r.run("merge-base", a.String(), b.String())
	if saidNo(err) {
		err = nil
	}
	return ParseHash(strings.TrimSpace(out)), err
}

// A Query selects commits from the history of Tip.
type Query struct {
	Tip         Hash
	Paths       []string  // only commits that change one of these
	Grep        string    // only commits whose message holds this text
	Before      time.Time // only commits up to this moment
	FirstParent bool
	Full        bool // with Paths, also the side of a merge whose changes did not last
	Limit       int
}

// Log returns the commits that a query selects, newest first.
func (r *Repo) Log(q Query) ([]Hash, error) {
	args := []string{"rev-list", q.Tip.String()}
	if q.Grep != "" {
		args = append(args, "--fixed-strings", "--grep="+q.Grep)
	}
	if !q.Before.IsZero() {
		args = append(args, "--min-age="+strconv.FormatInt(q.Before.Unix(), 10))
	}
	if q.FirstParent {
		args = append(args, "--first-parent")
	}
	if q.Full {
		args = append(args, "--full-history", "--date-order")
	}
	if q.Limit > 0 {
		args = append(args, "--max-count="+strconv.Itoa(q.Limit))
	}
	args = append(args, "--")
	for _, path := range q.Paths {
		args = append(args, ":(literal)"+path)
	}
	out, err := r.run(args...)
	return hashes(out), err
}
