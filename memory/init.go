package memory

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"git-claw/hooks"
	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
)

// An InitRequest says what kind of workspace to make.
type InitRequest struct {
	Minimal     bool   // only what one agent needs
	Timezone    string // empty for the machine's
	RemoveHooks bool   // instead, put the hooks back as they were
}

// An Outcome is what Init did.
type Outcome string

// The outcomes.
const (
	Created   Outcome = "created"
	Adopted   Outcome = "adopted"
	Hooked    Outcome = "hooked" // a clone of a workspace got its hooks
	Remote    Outcome = "remote" // a bare repository got pre-receive
	Unchanged Outcome = "unchanged"
	Unhooked  Outcome = "unhooked"
)

// Initialized is what Init found and did.
type Initialized struct {
	Root    string    `json:"root"`
	Outcome Outcome   `json:"outcome"`
	Commit  string    `json:"commit"`
	Added   []string  `json:"added"`
	Found   []string  `json:"found"` // the files that were there, other than logs
	Logs    int       `json:"logs"`  // how many were there
	Layout  string    `json:"layout"`
	Left    []Unsaved `json:"left"`
}

// Init makes o.Dir a workspace, or adopts the notes that it holds. In a clone or a bare repository it installs the hooks.
func Init(o Options, r InitRequest) (Initialized, error) {
	done := Initialized{Added: []string{}, Found: []string{}, Left: []Unsaved{}}
	if _, err := policy.Caller(o.As, "", false); err != nil {
		return done, err
	}
	if _, err := time.LoadLocation(r.Timezone); err != nil {
		return done, fault.Usage.New(fmt.Sprintf("unknown time zone %q", r.Timezone), "use a name such as Europe/Berlin")
	}
	repo, err := repositoryAt(cmp.Or(o.Dir, "."), !r.RemoveHooks)
	if err != nil {
		return done, err
	}
	defer repo.Close()
	if done.Root, done.Outcome = cmp.Or(repo.Root, repo.Dir), Remote; r.RemoveHooks {
		done.Outcome = Unhooked
		return done, hooks.Remove(repo)
	}
	if repo.Root == "" {
		if err := hooks.MendHead(repo, gate.Open(repo), nil); err != nil {
			return done, err
		}
	} else {
		w, err := open(repo, o)
		if err == nil {
			err = w.locked(func() error { return w.establish(r, &done) })
		}
		if err != nil {
			return done, err
		}
	}
	changed, err := hooks.Install(repo)
	if !changed && done.Outcome == Hooked {
		done.Outcome = Unchanged
	}
	return done, err
}

// repositoryAt opens the repository whose top is dir. It makes one if dir is in none, or deeper in another.
func repositoryAt(dir string, create bool) (*git.Repo, error) {
	if create {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return nil, err
		}
	}
	repo, err := git.Open(dir)
	if !create || err != nil && !errors.Is(err, git.ErrNoRepo) {
		return repo, err
	}
	here, _ := os.Stat(dir)
	if top, _ := os.Stat(cmp.Or(repo.Root, repo.Dir)); err == nil && os.SameFile(here, top) && (repo.Root != "" || repo.Config.Bool("core.bare")) {
		return repo, nil
	}
	if abs, _ := filepath.Abs(dir); err == nil && (repo.Root == "" || hasPolicy(repo) && layout.InRoots(relative(repo.Root, abs))) {
		return nil, fault.Failed.New(dir+" is part of "+cmp.Or(repo.Root, repo.Dir), "run `git claw init` at the top of the workspace")
	}
	if err := git.Init(dir); err != nil {
		return nil, err
	}
	return git.Open(dir)
}

func relative(root, path string) string {
	rel, _ := filepath.Rel(root, path)
	return filepath.ToSlash(rel)
}

// checkOutMemory fills a clone that is empty because the remote's HEAD names no branch.
func (v *View) checkOutMemory() (*View, error) {
	for _, remote := range v.w.repo.Remotes() {
		tips, err := v.w.repo.Tips("refs/remotes/" + remote + "/")
		if err != nil {
			return nil, err
		}
		if name := v.gate.MemoryAmong(tips); name != "" {
			if err := v.w.repo.Track(remote, name); err != nil {
				return nil, err
			}
			v.w.Notice("checked out " + remote + "/" + name + ", which holds the memory")
			return v.w.viewHead()
		}
	}
	return v, nil
}

// establish makes the baseline, unless history has one.
func (w *Workspace) establish(r InitRequest, done *Initialized) error {
	v, err := w.viewHead()
	if err == nil && v.at.ID.IsZero() && v.Files() == nil {
		v, err = v.checkOutMemory()
	}
	if err != nil {
		return err
	}
	if done.Outcome, done.Layout = Hooked, v.policy.Logs; !v.at.Governed() {
		if err := w.checkAdoptable(); err != nil {
			return err
		}
		if done.Commit, err = w.transact(w.viewHead, func(tx *Tx) error { return tx.baseline(r, done) }); err != nil {
			return err
		}
		if v, err = w.View(); err != nil {
			return err
		}
		_, _ = v.dirty(true) // so that git need not read every file again
	}
	if r.Timezone != "" && r.Timezone != v.zone.String() {
		w.Notice("the time zone stays " + v.zone.String() + "; to change it, edit " + layout.PolicyFile + " and run `git claw save --accept`")
	}
	if branch := strings.TrimPrefix(w.repo.Branch(), "refs/heads/"); w.Setting(hooks.BranchKey) == "" {
		return w.repo.SetConfig(hooks.BranchKey, branch)
	}
	return nil
}
