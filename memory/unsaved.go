package memory

import (
	"errors"
	"os"
	"slices"
	"strings"

	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
	"git-claw/internal/proposal"
	"git-claw/internal/secret"
	"git-claw/internal/text"
)

// An Unsaved file holds something that is not committed.
type Unsaved struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	Hint   string `json:"hint"`

	fate fate
	need policy.Rank
}

const (
	uncommitted = "has changes that are not committed"
	unparsed    = "cannot be read: "
)

// A fate is what `save` does with a file.
type fate int

const (
	committed  fate = iota // as it is
	mended                 // a log
	proposed               // a direct edit of curated memory
	privileged             // only with --accept
	withSecret             // only with --mask
	stuck                  // never, as it is
	ignored
)

// dirty lists the workspace's files that differ from the commit, or that git ignores.
func (v *View) dirty(refresh bool) ([]git.Dirty, error) {
	all, err := v.w.repo.Status(refresh, v.pathspecs())
	return v.ours(all), err
}

func (v *View) pathspecs() []string {
	specs := append(layout.Roots(), "MEMORY.md", "SOUL.md", "AGENTS.md", "TOOLS.md", "USER.md", "IDENTITY.md", "HEARTBEAT.md", "BOOTSTRAP.md")
	// A pathspec that ignores case would make git look at every file of a large code base.
	entries, _ := os.ReadDir(v.w.Root)
	for _, e := range entries {
		if class := layout.Classify(e.Name()).Class; layout.InRoots(e.Name()) || class != layout.Foreign && class != layout.Log {
			specs = append(specs, e.Name())
		}
	}
	// Logs at the top start with their year. They may be thousands, or deleted.
	specs = append(specs, v.spelled(layout.MemoryFile), ":(glob)19*.[Mm][Dd]", ":(glob)2*.[Mm][Dd]")
	for _, pattern := range v.policy.Guarded {
		pattern = strings.Trim(strings.TrimSuffix(pattern, "/**"), "/")
		specs = append(specs, ":(icase)"+pattern, ":(icase)"+pattern+"/*")
	}
	return specs
}

func (v *View) ours(all []git.Dirty) (dirty []git.Dirty) {
	seen := map[string]bool{}
	for _, d := range all {
		ours := layout.Classify(d.Path).Class != layout.Foreign || v.policy.Guards(d.Path) || layout.HoldsGuarded(d.Path)
		if ours && slices.ContainsFunc(strings.Split(d.Path, "/"), toolMade) {
			stored, _ := v.stored(d.Path)
			ours = stored.Exists()
		}
		if ours && !strings.HasSuffix(d.Path, "/") && !seen[d.Path] {
			dirty, seen[d.Path] = append(dirty, d), true
		}
	}
	return dirty
}

// toolMade reports the name of a folder that holds nobody's notes, such as a skill's installed packages.
func toolMade(name string) bool {
	return name == "node_modules" || name == "__pycache__" || name == ".venv" || name == ".git"
}

// unsaved loads a dirty file, and says what stands between it and a commit.
func (tx *Tx) unsaved(d git.Dirty) Unsaved {
	u := Unsaved{Path: d.Path, Reason: uncommitted, Hint: "git claw save"}
	class := layout.Classify(d.Path)
	if d.Ignored && d.Path != layout.PolicyFile {
		u.fate, u.Reason, u.Hint = ignored, "is ignored by git, so it has no history and the gate does not guard it", "take it out of .gitignore"
		return u
	}
	f, _, err := tx.load(d.Path)
	if errors.Is(err, errNotPlain) && class.Class == layout.Skill {
		u.fate, u.Reason, u.Hint = stuck, "is a link, and the gate does not guard what it leads to", "to keep it, the owner commits it with plain git"
		return u
	} else if err != nil {
		u.fate, u.Reason, u.Hint = stuck, strings.TrimPrefix(err.Error(), d.Path+" "), "git claw save, afterwards"
		return u
	}
	if gate.IsLog(class) {
		u.fate = mended
		return u
	}
	if found := tx.newSecrets(f); len(found) > 0 {
		return holdsSecret(u, found[0])
	}
	if !f.edited() || !tx.guarded(class) || !tx.at.Governed() {
		return u
	}
	if class.Class == layout.Proposals {
		if _, err := proposal.Parse(d.Path, tx.masked(text.Decode(f.laid))); err != nil {
			u.fate, u.Reason, u.Hint = stuck, unparsed+err.Error(), "mend that line"
			return u
		}
	}
	if f.laid == nil && d.Path == layout.PolicyFile {
		f.laid = f.headRaw
	}
	if anothers := class.Role != "" && !strings.EqualFold(class.Role, string(tx.w.Role)); !anothers && tx.free(class, f.laid) {
		return u
	}
	verdict := tx.try(policy.Owner, d.Path, f.laid)
	if class.Class == layout.Curated && len(verdict.New) > 0 {
		u.fate, u.Reason, u.Hint = proposed, "was edited directly, and the edit is not in effect", "git claw save turns it into a proposal"
		return u
	}
	u.fate, u.need = privileged, max(verdict.Need, policy.Deciding)
	u.Reason, u.Hint = "has an edit that needs "+u.need.String(), "git claw save --accept"
	return u
}

func holdsSecret(u Unsaved, found secret.Finding) Unsaved {
	u.fate, u.Reason, u.Hint = withSecret, "is not committed: "+gate.DescribeSecret(found), "git claw save --mask"
	return u
}
