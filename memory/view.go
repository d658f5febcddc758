package memory

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"

	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
	"git-claw/internal/secret"
	"git-claw/internal/text"
)

// A View is the workspace as the gate sees it at one commit, with the files
// on disk. It serves one request, in one goroutine.
type View struct {
	w      *Workspace
	gate   *gate.Gate
	at     gate.Point
	policy *policy.Policy
	zone   *time.Location
}

// View looks at the current commit. It writes nothing but caches, and works without them.
func (w *Workspace) View() (*View, error) {
	v, err := w.viewHead()
	if err == nil && !v.at.Governed() {
		return nil, noWorkspace(w.Root + ": this branch has no policy yet")
	}
	return v, err
}

func (w *Workspace) viewHead() (*View, error) {
	if w.Root == "" {
		return nil, fault.Failed.New("a bare repository has no files to work on", "clone it, and run `git claw init` in the clone")
	}
	head, err := w.repo.Head()
	if err != nil {
		return nil, err
	}
	v, err := w.viewAt(gate.Open(w.repo), head)
	if err != nil {
		return nil, err
	}
	v.gate.Save()
	// An edited policy changes no rule until it is committed, but its mistakes are named at once.
	raw, err := w.readDisk(layout.PolicyFile)
	if stored, _ := v.stored(layout.PolicyFile); err == nil && raw != nil && git.BlobID(raw) != stored.ID {
		edited, err := policy.Parse(text.Decode(raw))
		if errors.Is(err, policy.ErrNewer) {
			return nil, err
		} else if err != nil {
			return nil, fault.Failed.Wrap(err, "mend it, or undo the edit with `git checkout HEAD -- "+layout.PolicyFile+"`")
		}
		v.zone = edited.Zone()
	}
	return v, nil
}

func (w *Workspace) viewAt(g *gate.Gate, commit git.Hash) (*View, error) {
	at, err := g.At(commit)
	v := &View{w: w, gate: g, at: at, policy: new(policy.Policy), zone: time.Local}
	if err == nil && at.Governed() {
		v.policy, err = g.Policy(at.State)
		v.zone = v.policy.Zone()
	}
	return v, err
}

// Now returns the time in the workspace's zone.
func (v *View) Now() time.Time { return v.w.now().In(v.zone) }

// Decides reports whether the caller's role may accept and reject.
func (v *View) Decides() bool { return v.has(policy.Deciding) }

func (v *View) has(rank policy.Rank) bool { return v.policy.Rank(v.w.Role) >= rank }

// require refuses a role below a rank. The act completes "only the owner may".
func (v *View) require(rank policy.Rank, act string) error {
	if !v.has(rank) {
		return v.w.refuse(rank, act)
	}
	return nil
}

// subAgent reports a named role without rank, which is not shown the owner's personal files.
func (v *View) subAgent() bool { return !v.Decides() && v.w.Role != policy.Agent }

func (v *View) guarded(f layout.File) bool { return gate.Guarded(v.policy, f) }

// stored returns what the commit has at a path, approved or not.
func (v *View) stored(path string) (git.Entry, error) { return v.w.repo.Lookup(v.at.Tree, path) }

// spelled returns a path in the letter case that the workspace has it in.
func (v *View) spelled(path string) string { return v.w.repo.Spelled(v.at.Tree, path) }

var errNotPlain = errors.New("is a link or a folder, or below a link; make it a plain file")

// readDisk returns the bytes of a working file, or nil if there is none. It
// follows no link, so that a clone cannot be made to show or change other files.
func (w *Workspace) readDisk(file string) ([]byte, error) {
	if !utf8.ValidString(file) {
		return nil, fmt.Errorf("%s has a name that is not UTF-8; rename it", file)
	}
	if !fs.ValidPath(file) {
		return nil, fault.Usage.New(fmt.Sprintf("%q is not a path in the workspace", file), "give it from the workspace's top, such as memory/SUMMARY.md")
	}
	for p := file; p != "."; p = path.Dir(p) {
		if info, err := os.Lstat(w.abs(p)); err == nil && (info.Mode()&fs.ModeSymlink != 0 || p == file && !info.Mode().IsRegular()) {
			return nil, fmt.Errorf("%s %w", file, errNotPlain)
		}
	}
	raw, err := text.ReadFile(w.abs(file))
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return nil, nil
	case errors.Is(err, text.ErrTooLarge):
		return nil, fmt.Errorf("%s is %w", file, text.ErrTooLarge)
	}
	return raw, err
}

// Read returns the text of a workspace file as an agent may see it: without
// unapproved edits, and with secrets masked. A missing file is "".
func (v *View) Read(path string) (string, error) {
	source, err := v.current(path)
	return v.masked(source), err
}

func (v *View) masked(source string) string {
	source, _ = secret.Mask(source, v.policy.AllowSecrets...)
	return source
}

// current returns the working file if anyone could commit it as it is, and otherwise the approved text.
func (v *View) current(path string) (string, error) {
	raw, err := v.w.readDisk(path)
	f := layout.Classify(path)
	if !v.guarded(f) || fault.KindOf(err) == fault.Usage {
		return text.Decode(raw), err
	}
	approved, err := v.gate.Approved(v.at, path)
	if err != nil {
		return "", err
	}
	if approved.Exists() && !approved.IsFile() {
		return "", fmt.Errorf("%s %w", path, errNotPlain)
	}
	if raw != nil && (git.BlobID(raw) == approved.ID || v.free(f, raw) || v.adopted(path, approved, raw)) {
		return text.Decode(raw), nil
	}
	return v.gate.Text(approved)
}

// free reports whether committing a file needs no rank.
func (v *View) free(f layout.File, raw []byte) bool {
	role := policy.Agent
	if f.Role != "" && v.policy.Rank(Role(strings.ToLower(f.Role))) == policy.Anyone {
		role = Role(f.Role)
	}
	return len(v.try(role, f.Path, raw).New) == 0
}

// try asks the gate about a role's commit of one file. Nil removes the file.
func (v *View) try(role Role, path string, raw []byte) gate.Verdict {
	var version gate.Version
	if raw != nil {
		version = gate.Unstored(text.Decode(raw))
	}
	verdict, err := v.gate.Try(v.at, role, map[string]gate.Version{path: version})
	if err != nil {
		verdict.New = append(verdict.New, gate.Violation{Path: path, Message: err.Error()})
	}
	return verdict
}

// adopted reports a file that adoption could not commit, and that still stands for its baseline.
func (v *View) adopted(path string, approved gate.Version, raw []byte) bool {
	waiting, ok := gate.Waiting(v.policy, path, approved)
	if !ok || maskedID(text.Decode(raw)) == waiting.Masked {
		return ok
	}
	ignored, _ := v.w.repo.Ignored(path)
	return len(ignored) > 0 && !approved.Exists()
}

// Files lists the workspace's own files on disk, in order.
func (v *View) Files() []layout.File {
	var files []layout.File
	var walk func(dir string)
	walk = func(dir string) {
		entries, _ := os.ReadDir(filepath.Join(v.w.Root, dir))
		for _, e := range entries {
			name := dir + e.Name()
			if e.IsDir() && layout.InRoots(name) && dir != "repos/" && !toolMade(e.Name()) {
				walk(name + "/")
			} else if f := layout.Classify(name); e.Type().IsRegular() && f.Class != layout.Foreign {
				files = append(files, f)
			}
		}
	}
	walk("")
	return files
}

// Projects returns the names of the projects, in order.
func (v *View) Projects() []string {
	entries, _ := os.ReadDir(v.w.abs(v.spelled(layout.ProjectsDir)))
	names := []string{}
	for _, e := range entries {
		if e.IsDir() && layout.ValidName(e.Name()) {
			names = append(names, e.Name())
		}
	}
	return names
}

// Project returns the name of a project as the workspace spells it. No name is no project.
func (v *View) Project(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	if err := checkProjectName(name); err != nil {
		return "", err
	}
	names := v.Projects()
	if slices.Contains(names, name) {
		return name, nil
	}
	if at := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) }); at >= 0 {
		return names[at], nil
	}
	return "", fault.Failed.New(fmt.Sprintf("unknown project %q", name), "see `git claw project list`, or create it with `git claw project new "+name+"`")
}
