package memory

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"git-claw/hooks"
	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/text"
)

// A SyncRequest says where to share the workspace.
type SyncRequest struct {
	Remote   string // empty for the branch's upstream, origin, or the only remote
	Join     bool   // the owner merges a remote that was set up apart from this workspace
	Attended bool   // a person can answer a prompt for a password
	// Scheduled saves as a scheduled run does, and only saves where there is no remote.
	Scheduled bool
}

// Synced is what a sync did.
type Synced struct {
	Remote    string     `json:"remote"` // empty if there is none
	Branch    string     `json:"branch"` // as the remote names it
	Commit    string     `json:"commit"` // where both now stand
	Received  int        `json:"received"`
	Sent      int        `json:"sent"`
	Proposals []Proposal `json:"proposals"` // what direct edits, clashes and repairs left for review
	Left      []Unsaved  `json:"left"`
}

// Sync saves, fetches, merges and pushes. Writers wait only for the save and
// the merge, never for the network. A failure shows in status until a sync succeeds.
func (w *Workspace) Sync(r SyncRequest) (Synced, error) {
	if err := w.takeOverPull(r); err != nil {
		return Synced{}, err
	}
	saved, err := w.Save(SaveRequest{Scheduled: r.Scheduled})
	s := &syncing{w: w, request: r, Synced: Synced{Proposals: append([]Proposal{}, saved.Proposals...), Left: saved.Left}}
	if len(w.repo.Remotes()) == 0 && r.Remote == "" {
		if w.Report("sync", err); err != nil || r.Scheduled {
			return s.Synced, err
		}
		return s.Synced, fault.Failed.New("the workspace is saved, but it has no remote to sync with", "add one with `git remote add origin URL`")
	}
	if err == nil {
		err = s.chooseRemote()
	}
	if err == nil {
		err = s.run()
	}
	if fault.KindOf(err) != fault.Usage {
		w.Report("sync", err)
	}
	return s.Synced, err
}

// syncing is a sync under way.
type syncing struct {
	Synced
	w       *Workspace
	request SyncRequest
	remote  git.Remote
	local   string // the branch's name in this clone
}

func (s *syncing) upstream(setting string) string { return "branch." + s.local + "." + setting }

func (s *syncing) chooseRemote() error {
	s.local = strings.TrimPrefix(s.w.repo.Branch(), "refs/heads/")
	names, tracked := s.w.repo.Remotes(), s.w.Setting(s.upstream("remote"))
	switch {
	case s.request.Remote != "" && !slices.Contains(names, s.request.Remote):
		return fault.Usage.New(fmt.Sprintf("there is no remote %q", s.request.Remote), "see `git remote -v`, or add it with `git remote add NAME URL`")
	case s.request.Remote != "":
		s.Remote = s.request.Remote
	case slices.Contains(names, tracked):
		s.Remote = tracked
	case slices.Contains(names, "origin"):
		s.Remote = "origin"
	case len(names) == 1:
		s.Remote = names[0]
	default:
		return fault.Failed.New("it is not clear which remote holds the memory: "+text.List(names, 5), "name it once, as in `git claw sync "+names[0]+"`")
	}
	if name, ok := strings.CutPrefix(s.w.Setting(s.upstream("merge")), "refs/heads/"); ok && s.Remote == tracked {
		s.Branch = name
	}
	s.remote = s.w.repo.Remote(s.Remote, s.request.Attended && !s.request.Scheduled)
	return nil
}

// chooseBranch finds the memory on a remote that may call its branch main where this clone says master.
func (s *syncing) chooseBranch(tips map[string]git.Hash, head string) error {
	upstream := s.Branch
	s.Branch = cmp.Or(upstream, s.local)
	if _, exists := tips[s.Branch]; exists || s.local != cmp.Or(s.w.Setting(hooks.BranchKey), s.local) {
		return nil
	}
	// A new branch beside the one that holds the memory would split it.
	names, g := gate.Likeliest(tips, head), gate.Open(s.w.repo)
	for _, name := range names {
		if _, err := s.w.repo.Commit(tips[name]); err != nil {
			if err := s.remote.Fetch(name); err != nil {
				return s.unreachable(err)
			}
		}
		if g.Holds(tips[name]) {
			s.Branch = name
			return nil
		}
	}
	if _, hasHead := tips[head]; upstream == "" && (hasHead || len(names) == 1) {
		s.Branch = names[0]
	}
	return nil
}

// look returns the tip of the remote's branch, with its objects, or the zero Hash if it has none yet.
func (s *syncing) look() (git.Hash, error) {
	for try := 0; ; try++ {
		tips, head, err := s.remote.Branches()
		if err != nil {
			return git.Hash{}, s.unreachable(err)
		}
		if err := s.chooseBranch(tips, head); err != nil {
			return git.Hash{}, err
		}
		tip := tips[s.Branch]
		if tip.IsZero() || s.w.replacement(tip) == s.remote.Seen(s.Branch) {
			return tip, nil
		}
		if err := s.remote.Fetch(s.Branch); err != nil {
			return tip, s.unreachable(err)
		}
		// The branch may have been replaced between the two calls.
		if _, err = s.w.repo.Commit(tip); err == nil {
			s.remote.See(s.Branch, tip)
		}
		if err == nil || try == 2 {
			return tip, err
		}
	}
}

func (s *syncing) unreachable(err error) error {
	return fault.Failed.Wrap(fmt.Errorf("cannot reach %s: %w", s.Remote, err),
		"everything is saved in this clone; check the network, and that `git fetch "+s.Remote+"` works without a prompt")
}

// races is how often a push may lose to another clone's.
const races = 20

func (s *syncing) run() error {
	theirs, err := s.look()
	for race := 0; err == nil; race++ {
		var tip, onto, replaces git.Hash
		if tip, onto, err = s.receive(theirs); err != nil {
			return err
		}
		if s.Commit = tip.String(); tip == theirs {
			return s.track()
		}
		if onto != theirs {
			replaces = theirs
		}
		sent, _ := s.w.repo.Walk(tip, onto)
		pushErr := s.remote.Push(s.Branch, tip, replaces)
		if pushErr == nil {
			if s.Sent = len(sent); onto != theirs {
				s.w.Notice(s.Remote + " now has the history without the forgotten text; its old objects last until it runs `git gc --prune=now`")
			}
			s.remote.See(s.Branch, tip)
			return s.track()
		}
		// Forges word a lost race in many ways, but the branch has always moved.
		time.Sleep(rand.N(time.Duration(race+1) * 100 * time.Millisecond))
		before := theirs
		if theirs, err = s.look(); err == nil && (theirs == before || race == races) {
			return s.rejected(pushErr)
		}
	}
	return err
}

func (s *syncing) rejected(err error) error {
	kind := fault.Failed
	if e, ok := errors.AsType[*git.Error](err); ok && strings.Contains(e.Stderr, "git-claw: push to") {
		kind = fault.Refused
	}
	return kind.Wrap(fmt.Errorf("%s did not take the push: %w", s.Remote, err), "everything is saved in this clone; mend that, and sync again")
}

// track makes the remote's branch the upstream of one that has none there, for plain git commands and the next sync.
func (s *syncing) track() error {
	if remote := s.w.Setting(s.upstream("remote")); remote != "" && (remote != s.Remote || s.w.Setting(s.upstream("merge")) == "refs/heads/"+s.Branch) {
		return nil
	}
	// A Workspace keeps its config unchanged, for those who read it at the same time.
	return errors.Join(s.w.repo.EditConfig(s.upstream("merge"), "refs/heads/"+s.Branch), s.w.repo.EditConfig(s.upstream("remote"), s.Remote))
}
