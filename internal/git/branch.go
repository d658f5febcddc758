package git

import "strings"

// Tips returns the commits of the refs below a prefix, by the rest of their names.
func (r *Repo) Tips(prefix string) (map[string]Hash, error) {
	refs, err := r.Refs(prefix)
	tips := map[string]Hash{}
	for name, ref := range refs {
		if ref.To == "" {
			tips[strings.TrimPrefix(name, prefix)] = ParseHash(ref.Commit)
		}
	}
	return tips, err
}

// Track checks out a remote's branch under its own name.
func (r *Repo) Track(remote, branch string) error {
	if _, err := r.run("-c", hookless, "checkout", "--quiet", "--track", "-b", branch, "refs/remotes/"+remote+"/"+branch); err != nil {
		return err
	}
	return r.ReadConfig()
}

// PointHead makes a branch the default of a bare repository, also while a push is in quarantine.
func (r *Repo) PointHead(branch string) error {
	_, err := At(r.Dir).run("--git-dir=.", "-c", hookless, "symbolic-ref", "HEAD", "refs/heads/"+branch)
	return err
}
