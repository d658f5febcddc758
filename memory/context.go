package memory

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/loop"
	"git-claw/internal/markdown"
	"git-claw/internal/summary"
)

// DefaultBudget is the length of a context, in characters, unless another is asked for.
const DefaultBudget = 16_000

const minBudget = 50

// A ContextRequest says what an agent is about to work on, and how much it can read.
type ContextRequest struct {
	Budget  int // in characters; 0 for DefaultBudget
	Project string
	Query   string
}

// A Context is what an agent should read now.
type Context struct {
	Text      string    `json:"text"`
	Sections  []Section `json:"sections"`
	Attention []Concern `json:"attention"`
}

// A Section says how much of one file, or of the hits, a context holds.
type Section struct {
	Title   string `json:"title"`
	Entries int    `json:"entries"`
	LeftOut int    `json:"left_out"`
}

// The shares of a budget that later parts keep, however long the earlier ones are.
const (
	stateShare = 0.10
	logShare   = 0.15
	hitsShare  = 0.25
)

// Context assembles working context from approved text, within a budget.
func (w *Workspace) Context(r ContextRequest) (Context, error) {
	if r.Budget = cmp.Or(r.Budget, DefaultBudget); r.Budget < minBudget {
		return Context{}, fault.Usage.New(fmt.Sprintf("a budget of %d characters holds nothing", r.Budget), fmt.Sprintf("give at least %d", minBudget))
	}
	v, err := w.View()
	if err != nil {
		return Context{}, err
	}
	if r.Project, err = v.Project(r.Project); err != nil {
		return Context{}, err
	}
	var listed func() ([]git.Dirty, error)
	if !v.subAgent() {
		listed = v.listDirty()
	}
	projects := v.projectsOf(r.Project)
	parts := slices.Concat(v.standingParts(projects), v.recordParts(projects), v.logParts(projects))
	if strings.TrimSpace(r.Query) != "" {
		hits, err := v.hitsPart(r)
		if err != nil {
			return Context{}, err
		}
		parts = append(parts, hits)
	}
	attention := []Concern{}
	if listed != nil {
		status, err := v.status(listed)
		if attention = status.Attention; err != nil {
			return Context{}, err
		}
	}
	context := fit(parts, attention, r.Budget)
	if context.Text == "" && v.subAgent() {
		w.Notice("nothing to show: the role " + string(w.Role) + " has no state or recent entries; name a project with --project")
	} else if context.Text == "" {
		w.Notice("nothing to show yet; `git claw log` notes something")
	}
	return context, nil
}

// projectsOf returns the project that was asked for or, for a sub-agent, those in which it has files.
func (v *View) projectsOf(project string) []string {
	if project != "" {
		return v.spellings(project)
	}
	return slices.DeleteFunc(v.Projects(), func(name string) bool {
		_, err := os.Stat(v.w.abs(layout.Dir(name) + "/agents/" + string(v.w.Role)))
		return err != nil
	})
}

// standingParts returns who the agent is, what it knows, and where the work stands.
func (v *View) standingParts(projects []string) (parts []part) {
	add := func(share float64, paths ...string) {
		for _, path := range paths {
			parts = append(parts, v.filePart(v.spelled(path), share/float64(len(paths)), nil))
		}
	}
	var state []string
	if !v.subAgent() {
		add(0, append([]string{"SOUL.md", "IDENTITY.md", "USER.md"}, v.memories("")...)...)
		state = []string{layout.Dir("")}
	}
	for _, project := range projects {
		add(stateShare/float64(len(projects)), layout.MemoryOf(project), layout.Dir(project)+"/RUNBOOK.md")
		state = append(state, layout.Dir(project), layout.Dir(project)+"/agents/"+string(v.w.Role))
	}
	add(0, "TOOLS.md")
	for _, dir := range state {
		share := stateShare / float64(len(state))
		parts = append(parts, v.filePart(v.spelled(dir+"/"+summary.File), share/2, nil), v.loopsPart(v.spelled(dir+"/"+loop.File), share/2))
	}
	return parts
}

// logParts returns the logs of today and yesterday. A sub-agent gets its own entries and its projects'.
func (v *View) logParts(projects []string) (parts []part) {
	keep := func(e markdown.Entry) bool {
		return !v.subAgent() || e.Stamp.Role == string(v.w.Role) || slices.Contains(projects, e.Stamp.Project)
	}
	files := v.Files()
	for _, day := range []time.Time{v.Now(), v.Now().AddDate(0, 0, -1)} {
		date := day.Format(time.DateOnly)
		logs := slices.DeleteFunc(slices.Clone(files), func(f layout.File) bool { return f.Class != layout.Log || f.Date != date })
		for _, f := range slices.Backward(logs) { // DATE.md, then DATE-HHMM.md from the latest
			p := v.filePart(f.Path, logShare/2/float64(len(logs)), keep)
			p.newestFirst = true
			parts = append(parts, p)
		}
	}
	return parts
}

// entries returns the entries of a file as Read shows it.
func (v *View) entries(path string) ([]markdown.Entry, error) {
	source, err := v.Read(path)
	if err != nil {
		return nil, err
	}
	entries, err := markdown.Parse(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return entries, nil
}

// filePart returns the entries of a file that say something. One that cannot be read is named, and stops nothing.
func (v *View) filePart(path string, share float64, keep func(markdown.Entry) bool) part {
	p := part{title: path, share: share}
	entries, err := v.entries(path)
	if err != nil {
		v.w.Notice("left out: " + err.Error())
	}
	var headings []*unit
	for i, e := range entries {
		switch {
		case e.Block == markdown.Heading:
			if headings = headings[:min(len(headings), len(e.Headings))]; i > 0 || e.Level > 1 {
				headings = append(slices.Clip(headings), &unit{text: e.Text})
			} else {
				headings = append(headings, &unit{}) // the part's title stands for the file's
			}
		case e.Digest, e.Block == markdown.FrontMatter, e.Block == markdown.HTML && strings.HasPrefix(e.Text, "<!--"):
		case keep == nil || keep(e):
			p.units = append(p.units, &unit{text: e.Text, headings: headings, tight: e.Block == markdown.Item})
		}
	}
	return p
}

// loopsPart returns the open loops of a file, a line each.
func (v *View) loopsPart(path string, share float64) part {
	source, _ := v.Read(path)
	loops, _ := loop.Parse(source)
	if len(loops) == 0 {
		return v.filePart(path, share, func(e markdown.Entry) bool { return e.Block == markdown.Item })
	}
	p := part{title: path, share: share}
	for _, l := range slices.DeleteFunc(loops, loop.Loop.Done) {
		line := l.ID + ": " + l.Title
		for _, field := range [][2]string{{"assigned", l.Assigned}, {"next", l.Next}, {"blocked", l.Blocked}} {
			if field[1] != "" {
				line += "; " + field[0] + ": " + field[1]
			}
		}
		p.units = append(p.units, &unit{text: markdown.Bullet(line), tight: true})
	}
	return p
}
