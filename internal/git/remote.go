package git

import (
	"maps"
	"os"
	"slices"
	"strings"
)

// A Remote is another repository, as this one's config names it.
type Remote struct {
	Name     string
	Attended bool // a person can answer a prompt for a password
	repo     *Repo
}

// Remotes returns the names of the remotes, in order.
func (r *Repo) Remotes() []string {
	var names []string
	for _, key := range slices.Sorted(maps.Keys(r.Config)) {
		rest, isRemote := strings.CutPrefix(key, "remote.")
		if name, isURL := strings.CutSuffix(rest, ".url"); isRemote && isURL {
			names = append(names, name)
		}
	}
	return names
}

// Remote returns one of Remotes.
func (r *Repo) Remote(name string, attended bool) Remote { return Remote{name, attended, r} }

func (m Remote) run(args ...string) (string, error) {
	if m.repo.Config.Get("http.lowspeedtime") == "" {
		args = append([]string{"-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=120"}, args...)
	}
	cmd := m.repo.command(args...)
	if !m.Attended {
		detach(cmd)
		cmd.Env = append(cmd.Env, "GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never")
		if os.Getenv("SSH_ASKPASS_REQUIRE") == "" {
			cmd.Env = append(cmd.Env, "SSH_ASKPASS_REQUIRE=never")
		}
	}
	return output(cmd)
}

// Branches returns the tips of the remote's branches by short name, and the name of its default branch, if it tells.
func (m Remote) Branches() (tips map[string]Hash, head string, err error) {
	out, err := m.run("ls-remote", "--symref", "--", m.Name, "HEAD", "refs/heads/*")
	tips = map[string]Hash{}
	for line := range strings.Lines(out) {
		value, ref, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if target, symbolic := strings.CutPrefix(value, "ref: refs/heads/"); symbolic && ref == "HEAD" {
			head = target
		} else if name, ok := strings.CutPrefix(ref, "refs/heads/"); ok && !symbolic {
			tips[name] = ParseHash(value)
		}
	}
	return tips, head, err
}

// Fetch gets the objects of a branch. It moves no ref, so it leaves no lock if it is killed.
func (m Remote) Fetch(branch string) error {
	_, err := m.run("fetch", "--quiet", "--no-tags", "--no-prune", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-maintenance",
		"--refmap=", "--", m.Name, "refs/heads/"+branch)
	return err
}

// Push moves the remote's branch forward to tip. If replaces is set, tip takes
// the place of that commit instead, provided that the branch is still there.
func (m Remote) Push(branch string, tip, replaces Hash) error {
	args := []string{"-c", "advice.pushUpdateRejected=false", "push", "--quiet", "--no-follow-tags"}
	if !replaces.IsZero() {
		args = append(args, "--force-with-lease=refs/heads/"+branch+":"+replaces.String())
	}
	_, err := m.run(append(args, "--", m.Name, tip.String()+":refs/heads/"+branch)...)
	return err
}

func (m Remote) tracking(branch string) string { return "refs/remotes/" + m.Name + "/" + branch }

// Seen returns where the remote's branch was last seen, or the zero Hash.
func (m Remote) Seen(branch string) Hash {
	id, _ := m.repo.Resolve(m.tracking(branch))
	return id
}

// See notes where the remote's branch is, if it can. Only `git status` and its like depend on that.
func (m Remote) See(branch string, tip Hash) {
	if m.Seen(branch) != tip {
		cmd := m.repo.command("-c", hookless, "update-ref", "-m", "git claw sync", m.tracking(branch), tip.String())
		detach(cmd)
		_, _ = output(cmd)
	}
}
