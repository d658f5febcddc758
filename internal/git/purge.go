package git

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Present returns those of the objects that the repository has right now.
func (r *Repo) Present(ids ...Hash) ([]Hash, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	cmd := r.command("cat-file", "--batch-check=%(objectname)")
	cmd.Stdin, cmd.Env = strings.NewReader(lines(ids)), append(cmd.Env, "GIT_NO_LAZY_FETCH=1")
	out, err := output(cmd)
	return slices.DeleteFunc(slices.Clone(ids), func(id Hash) bool { return !strings.Contains(out, id.String()+"\n") }), err
}

// Objects lists the blobs, commits and tags in the repository, whether or not anything leads to them.
func (r *Repo) Objects() (ids []Hash, err error) {
	out, err := r.run("cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objecttype) %(objectname)")
	for line := range strings.Lines(out) {
		if kind, id, _ := strings.Cut(strings.TrimSpace(line), " "); kind != "tree" {
			ids = append(ids, ParseHash(id))
		}
	}
	return ids, err
}

// OtherWorktrees opens the working trees that share the repository with this one. The caller closes them.
func (r *Repo) OtherWorktrees() (trees []*Repo, err error) {
	out, err := r.run("worktree", "list", "--porcelain", "-z")
	for _, f := range fields(out) {
		if dir, ok := strings.CutPrefix(f, "worktree "); ok {
			if tree, err := Open(dir); err == nil && tree.Common == r.Common && tree.Dir != r.Dir && tree.Root != "" {
				trees = append(trees, tree)
			}
		}
	}
	return trees, err
}

// Index returns what is staged, by path.
func (r *Repo) Index() (map[string]Entry, error) {
	out, err := r.run("ls-files", "--stage", "-z")
	entries := map[string]Entry{}
	for _, f := range fields(out) {
		about, path, _ := strings.Cut(f, "\t")
		words := strings.Fields(about)
		entries[path] = entryOf(words[0], words[1])
	}
	return entries, err
}

// WorkingFiles lists, in order, the files that git tracks or would add, and the ignored ones that match pathspecs.
func (r *Repo) WorkingFiles(pathspecs []string) ([]string, error) {
	seen, seenErr := r.run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
	all, err := r.run(append([]string{"ls-files", "-z", "--others", "--"}, pathspecs...)...)
	paths := fields(seen + all)
	slices.Sort(paths)
	return slices.Compact(paths), cmp.Or(err, seenErr)
}

// Purge destroys every object that no anchor and no index leads to. With them go
// the reflogs, other than the stash, and what git has noted about its last commands.
// Only the holder of the write lock may call it.
func (r *Repo) Purge(worktrees ...*Repo) error {
	var errs []error
	for _, tree := range append(worktrees, r) {
		tree.Close()
		for _, pattern := range strings.Fields("ORIG_HEAD FETCH_HEAD AUTO_MERGE REBASE_HEAD *_EDITMSG MERGE_MSG SQUASH_MSG rr-cache/* lost-found fast_import_crash_*") {
			entries, _ := os.ReadDir(filepath.Join(tree.Dir, filepath.Dir(pattern)))
			for _, e := range entries {
				if ok, _ := filepath.Match(filepath.Base(pattern), e.Name()); ok {
					errs = append(errs, os.RemoveAll(filepath.Join(tree.Dir, filepath.Dir(pattern), e.Name())))
				}
			}
		}
	}
	r.AwaitPacking()
	var settings []string
	for _, s := range strings.Fields(hookless + ` gc.reflogExpire=now gc.reflogExpireUnreachable=now gc.refs/stash.reflogExpire=never
		gc.refs/stash.reflogExpireUnreachable=never gc.cruftPacks=false gc.bigPackThreshold=0 gc.packRefs=false`) {
		settings = append(settings, "-c", s)
	}
	// Not "now": if we are killed, git goes on beside the next writer, whose new objects nothing leads to yet.
	_, err := r.locking(r.command(append(settings, "gc", "--quiet", "--prune="+time.Now().Format(time.RFC3339))...))
	return errors.Join(append(errs, err)...)
}
