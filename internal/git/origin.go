package git

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strconv"

	"git-claw/internal/disk"
)

// A lineage is a commit's line of first parents: their raw names, oldest first.
type lineage []byte

const hashSize = len(Hash{})

func (l lineage) at(i int) Hash { return Hash(l[i*hashSize:]) }

// with adds commits that are listed newest first.
func (l lineage) with(ids []Hash) lineage {
	for _, id := range slices.Backward(ids) {
		l = append(l, id[:]...)
	}
	return l
}

// Origin returns the commit that brought a state about: holds is true of it, and of none of its parents. The
// state must hold at tip and, once begun, last. Origin bisects, so it reads about log2(history) commits.
func (r *Repo) Origin(tip Hash, holds func(Commit) (bool, error)) (Commit, error) {
	line, err := r.lineage(tip)
	holdsAt := func(id Hash) (yes bool) {
		c, failed := r.Commit(id)
		if failed == nil {
			yes, failed = holds(c)
		}
		if err == nil && !errors.Is(failed, ErrMissing) { // a shallow clone lacks the oldest parents
			err = failed
		}
		return yes
	}
	for err == nil {
		first := sort.Search(len(line)/hashSize-1, func(i int) bool { return holdsAt(line.at(i)) })
		c, failed := r.Commit(line.at(first))
		side := slices.IndexFunc(c.Parents, holdsAt)
		if err = errors.Join(err, failed); err != nil || side < 0 {
			return c, err
		}
		args := []string{"rev-list", "--first-parent", c.Parents[side].String()}
		if side > 0 {
			args = append(args, "^"+c.Parents[0].String())
		}
		var out string
		if out, err = r.run(args...); out == "" {
			return c, err
		}
		line = lineage(nil).with(hashes(out))
	}
	return Commit{}, err
}

// lineage keeps its last answer in a file, since git would walk all of history for each one.
func (r *Repo) lineage(tip Hash) (lineage, error) {
	const slack = 64 // so many new commits are quicker to list than to store
	file := filepath.Join(r.Common, "claw", "lineage")
	known, _ := os.ReadFile(file)
	ids, keep := []Hash{tip}, 0
	for page := slack; ; page *= 8 {
		oldest := ids[len(ids)-1]
		if at := bytes.LastIndex(known, oldest[:]); at >= 0 && at%hashSize == 0 {
			keep = at
			break
		}
		out, err := r.run("rev-list", "--first-parent", "--skip=1", "--max-count="+strconv.Itoa(page), oldest.String(), "--")
		if err != nil {
			return nil, err
		}
		if out == "" {
			break
		}
		ids = append(ids, hashes(out)...)
	}
	line := lineage(known[:keep]).with(ids)
	if len(ids) > slack+1 {
		_ = disk.Cache(file, line) // a read-only repository works without it
	}
	return line, nil
}
