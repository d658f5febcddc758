package memory

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
	"git-claw/internal/setup"
	"git-claw/internal/text"
)

// A SetupRequest names an agent program to connect to the workspace.
type SetupRequest struct {
	Program string // openclaw, claude, codex or gemini
	Dir     string // where the agent works; empty for the enclosing repository, or else the workspace
	Role    Role   // the agent's; empty for the unprivileged one, which also stands in for the owner
	Project string
	DryRun  bool
	Remove  bool
}

// Setup edits an agent program's settings, instructions and skills, and
// commits those that are the workspace's own files if the caller may.
func (w *Workspace) Setup(r SetupRequest) (*setup.Plan, error) {
	v, err := w.View()
	if err != nil {
		return nil, err
	}
	if r.Project, err = v.Project(r.Project); err != nil {
		return nil, err
	}
	if r.Role == "" || r.Role == policy.Owner {
		r.Role = policy.Agent
	}
	code, _ := git.Open(cmp.Or(r.Dir, ".")) // outside a repository it has no root
	r.Dir = cmp.Or(r.Dir, code.Root, w.Root)
	plan, err := setup.Prepare(setup.Request{
		Program: strings.ToLower(r.Program), Workspace: w.Root, Dir: r.Dir, Project: r.Project, Remove: r.Remove,
		Role: string(r.Role), Decides: v.policy.Rank(r.Role) >= policy.Deciding,
	})
	if err != nil {
		return nil, err
	}
	// The skills name commands, which must find the workspace from a code repository too.
	point := !r.Remove && plan.Program != "openclaw" && code.Root != "" && !hasPolicy(code) && code.Config.Get("claw.workspace") == ""
	if point {
		plan.Notes = append(plan.Notes, "claw.workspace in this repository's git config lets git claw commands find the workspace.")
	}
	if r.DryRun {
		return plan, nil
	}
	if err = plan.Apply(); err == nil && point {
		err = code.SetConfig("claw.workspace", w.Root)
	}
	if err != nil {
		return nil, err
	}
	if left := w.commitSetup(plan, v.Decides()); len(left) > 0 {
		plan.Notes = append(plan.Notes, "Not committed: "+text.List(left, 2)+". As the owner, run: git claw save --accept")
	}
	return plan, nil
}

// commitSetup returns the workspace's files that it could not commit. A file that
// held other uncommitted edits is among them, since nobody has approved those.
func (w *Workspace) commitSetup(plan *setup.Plan, decides bool) (left []string) {
	var paths []string
	before := map[string][]byte{}
	for _, c := range plan.Changes {
		if f := w.classify(c.Path); f.Class != layout.Foreign {
			paths, before[f.Path] = append(paths, f.Path), c.Old
		}
	}
	if paths == nil || !decides {
		return paths
	}
	_, err := w.Write(func(tx *Tx) error {
		tx.Subject, left = "Update the set-up for "+plan.Program, nil
		for _, path := range paths {
			if f, _, err := tx.load(path); err == nil && sameText(f.headRaw, before[path]) {
				tx.take(path, f)
			} else {
				left = append(left, path)
			}
		}
		return nil
	})
	if err != nil {
		w.Notice(err.Error())
		return paths
	}
	return left
}

// IsCurated reports whether an absolute path leads to curated memory. The file need not exist.
func (w *Workspace) IsCurated(path string) bool { return w.classify(path).Class == layout.Curated }

// classify says what an absolute path is to the workspace, through links and in any spelling.
func (w *Workspace) classify(path string) layout.File {
	root, err := os.Stat(w.Root)
	rest := ""
	for ; err == nil && path != filepath.Dir(path); path = filepath.Dir(path) {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			path = resolved
		}
		if info, err := os.Stat(path); err == nil && os.SameFile(info, root) {
			return layout.Classify(filepath.ToSlash(rest))
		}
		rest = filepath.Join(filepath.Base(path), rest)
	}
	return layout.File{}
}
