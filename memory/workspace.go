// Package memory is a workspace: its layers, roles and proposals, and the one path by which it changes.
//
// Reading starts from a View, and writing from Write. The command line, the
// MCP server and the board all call the methods of Workspace.
package memory

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"git-claw/hooks"
	"git-claw/internal/fault"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
)

// A Role is who a caller says it is: "owner", "coordinator" or any other name.
type Role = policy.Role

// Options say which workspace to open, and for whom.
type Options struct {
	Dir      string // empty for CLAW_WORKSPACE, the enclosing repository or claw.workspace
	As       string // the role that the caller asks for
	Terminal bool   // a person may be at the keyboard
	// Notify is told what the user should know beside a result. It may be nil.
	Notify func(notice string)
	Now    func() time.Time // nil for the system's clock
	// EmbedLater starts `git claw embed` in a workspace, and does not wait for it. It may be nil.
	EmbedLater func(root string) error
}

// A Workspace is an open workspace and a caller's role. It is safe for
// concurrent use, holds no lock between calls, and sees other processes' writes.
type Workspace struct {
	Root string // empty in a bare repository, which can only be verified
	Role Role

	repo   *git.Repo
	notify func(string)
	now    func() time.Time

	searcher   *searcher
	background func(root string) error
}

// Open finds and opens a workspace. The caller must close it.
func Open(o Options) (*Workspace, error) {
	named := cmp.Or(o.Dir, os.Getenv("CLAW_WORKSPACE"))
	repo, err := git.Open(cmp.Or(named, "."))
	if configured := repo.Config.Get("claw.workspace"); named == "" && configured != "" && (err != nil || !hasPolicy(repo)) {
		named = configuredPath(repo.Root, configured)
		repo, err = git.Open(named)
	}
	if errors.Is(err, git.ErrNoRepo) || err == nil && !hasPolicy(repo) && !hadPolicy(repo) {
		repo.Close()
		where, _ := filepath.Abs(cmp.Or(named, "."))
		return nil, noWorkspace(where)
	}
	if err != nil {
		return nil, err
	}
	return open(repo, o)
}

func noWorkspace(where string) error {
	return fault.Failed.New("no workspace at "+where, "create one with `git claw init`, or name one with -C DIR or CLAW_WORKSPACE")
}

func open(repo *git.Repo, o Options) (*Workspace, error) {
	role, err := policy.Caller(o.As, repo.Config.Get("claw.role"), o.Terminal)
	w := &Workspace{Root: repo.Root, Role: role, repo: repo, notify: o.Notify, now: o.Now, background: o.EmbedLater, searcher: new(searcher)}
	if w.now == nil {
		w.now = time.Now
	}
	return w, err
}

func hasPolicy(repo *git.Repo) bool {
	_, err := os.Lstat(filepath.Join(repo.Root, layout.PolicyFile))
	return repo.Root != "" && err == nil || repo.Config.Last(hooks.BranchKey).Scope == "local"
}

// hadPolicy looks in history, since deleting the policy is no way out of the gate.
func hadPolicy(repo *git.Repo) bool {
	head, _ := repo.Head()
	if head.IsZero() {
		return false
	}
	commits, _ := repo.Log(git.Query{Tip: head, Paths: []string{layout.PolicyFile}, Limit: 1})
	return len(commits) > 0
}

// Close releases the workspace and every copy that As and Notifying made.
func (w *Workspace) Close() {
	w.searcher.reader.Close()
	w.repo.Close()
}

// As returns the workspace with another role. The caller vouches for it.
func (w *Workspace) As(role Role) *Workspace {
	other := *w
	other.Role = role
	return &other
}

// Notifying returns the workspace with its notices sent elsewhere.
func (w *Workspace) Notifying(notify func(notice string)) *Workspace {
	other := *w
	other.notify = notify
	return &other
}

// Notice tells the user something beside a result.
func (w *Workspace) Notice(notice string) {
	if w.notify != nil {
		w.notify(notice)
	}
}

// Setting returns a value of git's config, by its name in lower case, as it was at Open.
func (w *Workspace) Setting(name string) string { return w.repo.Config.Get(name) }

// CachePath returns a path in the folder of caches, which may be deleted at any time.
func (w *Workspace) CachePath(name string) string { return filepath.Join(w.repo.Dir, "claw", name) }

func (w *Workspace) abs(path string) string { return filepath.Join(w.Root, filepath.FromSlash(path)) }

// refuse is the error for a role that lacks a rank.
func (w *Workspace) refuse(rank policy.Rank, act string) error {
	return fault.Refused.New(fmt.Sprintf("only %s may %s, and your role is %s", rank, act, w.Role),
		"ask "+rank.String()+"; if that is you, run this at a terminal or name your role with --as")
}
