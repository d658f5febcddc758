package memory

import (
	"cmp"
	"fmt"
	"slices"

	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/text"
)

// A VerifyRequest says which history to replay.
type VerifyRequest struct {
	Rev     string // empty for HEAD
	Since   string // a tip that is trusted: history must also be a lawful move from there
	Secrets bool
}

// A Violation is an unlawful change that a commit made to a path.
type Violation struct {
	Commit  string `json:"commit"`
	Path    string `json:"path"`
	Rule    string `json:"rule"`
	Message string `json:"message"`
}

// Verified is the outcome of a replay.
type Verified struct {
	Commits    int         `json:"commits"`
	Violations []Violation `json:"violations"` // not repaired
	Repaired   []Violation `json:"repaired"`
}

func violations(found []gate.Violation) []Violation {
	all := []Violation{}
	for _, v := range found {
		all = append(all, Violation{v.Commit.String(), v.Path, string(v.Rule), v.Message})
	}
	return all
}

// Err returns the refusal that open violations call for, or nil.
func (v Verified) Err() error {
	if len(v.Violations) == 0 {
		return nil
	}
	hint := "`git claw save` repairs them: it restores the approved text, and files each change as a proposal"
	if slices.ContainsFunc(v.Violations, func(v Violation) bool { return v.Rule == string(gate.SecretRule) }) {
		hint = "revoke each secret; `git claw forget` erases it from history, and `git claw save` repairs any other violation"
	}
	return fault.Refused.New("history has "+text.Count(len(v.Violations), "open violation"), hint)
}

// resolve returns the commit that a user's revision names.
func (w *Workspace) resolve(rev string) (git.Hash, error) {
	id, err := w.repo.Resolve(rev)
	if err != nil {
		return id, fault.Failed.New(fmt.Sprintf("%q names no commit", rev), "see `git log --oneline`")
	}
	return id, nil
}

// Verify replays the gate over history, trusting no cache.
func (w *Workspace) Verify(r VerifyRequest) (Verified, error) {
	tip, err := w.resolve(cmp.Or(r.Rev, "HEAD"))
	if err != nil {
		return Verified{}, err
	}
	report, err := gate.Replay(w.repo, tip, r.Secrets)
	if err != nil {
		return Verified{}, err
	}
	if !report.Governed() {
		return Verified{}, noWorkspace(git.Short(tip))
	}
	if w.repo.Shallow() {
		w.Notice("this clone is shallow, so its oldest commit is taken on trust; `git fetch --unshallow` gets the rest")
	}
	found := append(slices.Clip(report.Open), report.Secrets...)
	if r.Since != "" {
		old, err := w.resolve(r.Since)
		if err != nil {
			return Verified{}, err
		}
		move, err := gate.Fresh(w.repo).Move(old, tip)
		if err != nil {
			return Verified{}, err
		}
		for _, v := range move.Violations {
			if v.Commit = cmp.Or(v.Commit, tip); !slices.Contains(found, v) {
				found = append(found, v)
			}
		}
	}
	return Verified{report.Commits, violations(found), violations(report.Repaired())}, nil
}
