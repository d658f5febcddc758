package git

import (
	"strings"
)

// MergeTrees is git's own merge of two commits. It touches no file and no ref,
// and returns the tree and the paths that are in conflict there.
func (r *Repo) MergeTrees(ours, theirs Hash) (tree Hash, conflicts []string, err error) {
	out, err := r.run("merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", "--allow-unrelated-histories", ours.String(), theirs.String())
	f := fields(out)
	if len(f) == 0 || err != nil && !saidNo(err) {
		return tree, nil, err
	}
	return ParseHash(f[0]), f[1:], nil
}

// CheckOut writes working files from the index, through git's filters, over
// whatever is there. Only the holder of the write lock may call it.
func (r *Repo) CheckOut(paths []string) error {
	cmd := r.command("checkout-index", "--force", "-z", "--stdin")
	cmd.Stdin = strings.NewReader(strings.Join(paths, "\x00") + "\x00")
	_, err := r.locking(cmd)
	return err
}

// Everywhere makes Diff enter every folder.
func Everywhere(string) bool { return true }
