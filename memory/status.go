package memory

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"

	"git-claw/hooks"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// The lengths, in UTF-16 units, at which OpenClaw cuts what it puts into a prompt.
const (
	ReaderLimit      = 20_000
	ReaderUserLimit  = 4_000
	ReaderTotalLimit = 60_000
)

// Length measures text as the programs that cut it do.
func Length(s string) (n int) {
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// A Status is what needs attention in a workspace.
type Status struct {
	Root       string      `json:"root"`
	Role       Role        `json:"role"`
	Branch     string      `json:"branch"`
	Pending    int         `json:"pending"`
	OpenLoops  int         `json:"open_loops"`
	MemorySize int         `json:"memory_size"` // of MEMORY.md, to compare with ReaderLimit
	Signers    int         `json:"signers"`
	Unsaved    []Unsaved   `json:"unsaved"`
	Violations []Violation `json:"violations"`
	Jobs       []Job       `json:"jobs"`
	Attention  []Concern   `json:"attention"` // all of it in words, the most pressing first
}

// A Concern is one thing that needs attention, and what to do about it.
type Concern struct {
	Message string `json:"message"`
	Hint    string `json:"hint"`
}

// Status looks the workspace over. It changes nothing.
func (w *Workspace) Status() (Status, error) {
	v, err := w.View()
	if err != nil {
		return Status{}, err
	}
	s, err := v.status(v.listDirty())
	loops, _ := v.Loops(LoopsRequest{})
	s.OpenLoops = len(loops)
	return s, err
}

func (s *Status) add(message, hint string) { s.Attention = append(s.Attention, Concern{message, hint}) }

// addSome adds the first few of many concerns, so that they stay on one screen.
func (s *Status) addSome(concerns []Concern, noun string) {
	const shown = 5
	s.Attention = append(s.Attention, concerns[:min(len(concerns), shown)]...)
	if len(concerns) > shown {
		s.add("and "+text.Count(len(concerns)-shown, "more "+noun), "git claw status --json")
	}
}

// listDirty starts git on the list of changed files, and returns the function that waits for it.
func (v *View) listDirty() func() ([]git.Dirty, error) {
	specs := v.pathspecs()
	list := sync.OnceValues(func() ([]git.Dirty, error) { return v.w.repo.Status(false, specs) })
	go func() { _, _ = list() }()
	return list
}

func (v *View) status(listed func() ([]git.Dirty, error)) (Status, error) {
	s := Status{
		Root: v.w.Root, Role: v.w.Role, Branch: strings.TrimPrefix(v.w.repo.Branch(), "refs/heads/"), Signers: len(v.policy.Keys()),
		Violations: violations(v.at.Open), Jobs: v.w.Jobs(), Attention: []Concern{},
	}
	v.w.gitStatus(&s)
	var concerns []Concern
	for _, found := range v.at.Open {
		hint := "git claw save repairs it"
		if found.Rule == gate.BaselineRule {
			hint = "git claw save --accept, as the owner, vouches for it"
		}
		concerns = append(concerns, Concern{"violation: " + found.String(), hint})
	}
	s.addSome(concerns, "violation")
	for _, job := range s.Jobs {
		if job.Error != "" {
			s.add(fmt.Sprintf("%s failed at %s: %s", job.Name, job.At.In(v.zone).Format("2006-01-02 15:04"), job.Error), "git claw "+job.Name)
		}
	}
	if !hooks.Installed(v.w.repo) {
		s.add("the hooks are not installed, so plain git commands pass the gate unchecked", "git claw init")
	}
	v.scheduleStatus(&s)
	v.reviewStatus(&s)
	v.sizeStatus(&s)
	dirty, err := listed()
	v.unsavedStatus(&s, v.ours(dirty))
	return s, err
}

// gitStatus names what in git's own state keeps writes from reaching the memory.
func (w *Workspace) gitStatus(s *Status) {
	memory := w.Setting(hooks.BranchKey)
	if err := w.midway(); err != nil {
		cause, hint, _ := strings.Cut(err.Error(), "\nhint: ")
		s.add(cause, hint)
	} else if held := w.held(); held != nil {
		s.add("what was logged while git could take no commit is not committed yet", "git claw save")
	}
	if s.Branch != "" && memory != "" && s.Branch != memory {
		if _, err := w.repo.Resolve("refs/heads/" + memory); err == nil {
			s.add("you are on the branch "+s.Branch+", and memory is kept on "+memory, "git switch "+memory)
		}
	}
	if lock := w.repo.StandingLock(); lock != "" {
		s.add("git's index is locked, so nothing can be committed", "if no git command is running, delete "+lock)
	}
}

func (v *View) reviewStatus(s *Status) {
	all, err := v.Ledger(false)
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		s.add(cause, "mend that line")
	}
	edits := 0
	for _, p := range all {
		if p.Status == proposal.Pending {
			if s.Pending++; p.Patch != nil {
				edits++
			}
		}
	}
	message := text.Count(s.Pending, "proposal") + " waiting for review"
	if edits > 0 {
		message += ", with " + text.Count(edits, "direct edit") + " of memory"
	}
	if s.Pending > 0 {
		s.add(message, "git claw proposals")
	}
}

// A Size is the Length of a file that goes into a prompt, and where it is cut.
type Size struct {
	Path          string
	Length, Limit int
}

// Tight reports a file that is cut, or soon will be.
func (s Size) Tight() bool { return s.Length >= s.Limit*9/10 }

// Sizes measures the files that go into a prompt, MEMORY.md first, and what is left of them together.
func (v *View) Sizes() (files []Size, total Size) {
	total.Limit = ReaderTotalLimit
	for _, name := range []string{layout.MemoryFile, "AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "BOOTSTRAP.md"} {
		source, _ := v.current(v.spelled(name))
		size := Size{name, Length(source), ReaderLimit}
		if name == "USER.md" {
			size.Limit = ReaderUserLimit
		}
		files, total.Length = append(files, size), total.Length+min(size.Length, size.Limit)
	}
	return files, total
}

func (v *View) sizeStatus(s *Status) {
	files, total := v.Sizes()
	for _, size := range files {
		hint := "shorten it"
		if size.Path == layout.MemoryFile {
			s.MemorySize, hint = size.Length, "git claw hygiene"
		}
		if size.Tight() {
			s.add(fmt.Sprintf("%s has %d characters; OpenClaw cuts it at %d", size.Path, size.Length, size.Limit), hint)
		}
	}
	if total.Length > total.Limit {
		s.add(fmt.Sprintf("the files at the top have %d characters; OpenClaw cuts them at %d together", total.Length, total.Limit), "shorten them")
	}
}

func (v *View) unsavedStatus(s *Status, dirty []git.Dirty) {
	s.Unsaved = []Unsaved{}
	tx := newTx(v)
	var concerns []Concern
	var plain, hidden []string
	for _, d := range dirty {
		u := Unsaved{Path: d.Path, Reason: uncommitted, Hint: "git claw save"}
		info, err := os.Lstat(v.w.abs(d.Path))
		if unreadable := err == nil && (!info.Mode().IsRegular() || info.Size() > text.MaxFile); unreadable || d.Ignored || !gate.IsLog(layout.Classify(d.Path)) {
			u = tx.unsaved(d)
		}
		switch {
		case u.fate == ignored && !strings.HasSuffix(strings.ToLower(d.Path), ".md"):
			continue
		case u.fate == ignored:
			hidden = append(hidden, d.Path)
		case u.fate == committed:
			plain = append(plain, d.Path)
		case u.fate == stuck && slices.ContainsFunc(s.Attention, func(c Concern) bool { return u.Reason == unparsed+c.Message }):
		default:
			concerns = append(concerns, Concern{u.Path + " " + u.Reason, u.Hint})
		}
		s.Unsaved = append(s.Unsaved, u)
	}
	s.addSome(concerns, "file")
	if plain != nil {
		s.add("not committed yet: "+text.List(plain, 3), "git claw save")
	}
	if hidden != nil {
		s.add("ignored by git, so without history or gate: "+text.List(hidden, 3), "edit .gitignore, unless that is meant")
	}
}
