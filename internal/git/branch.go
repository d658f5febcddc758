package git

import "strings"

// Tips returns the commits of the refs below a prefix, by the rest of their names.
func (r *Repo) Tips(prefix string) (map[string]Hash, error) {
	out, err := r.run("for-each-ref", "--format=%(objectname) %(refname) %(symref)", prefix)
	tips := map[string]Hash{}
	for line := range strings.Lines(out) {
		if words := strings.Fields(line); len(words) == 2 {
			tips[strings.TrimPrefix(words[1], prefix)] = ParseHash(words[0])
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
