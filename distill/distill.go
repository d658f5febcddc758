// Package distill turns daily logs into proposals and loops. It does no I/O of its own.
//
// A Picker says which entries of a log last, and words them. Run does the
// rest: it drops what is known, merges what repeats, finds changed values and
// tasks, and fills the queue.
package distill

import (
	"cmp"
	"slices"
	"strings"

	"git-claw/internal/layout"
	"git-claw/internal/loop"
	"git-claw/internal/proposal"
	"git-claw/internal/source"
)

// A File is a daily log that has not been read yet.
type File struct {
	layout.File
	Stamp string // changes whenever its text does
}

// A Fact is an entry that the workspace already holds. Only one of curated memory can be replaced.
type Fact struct {
	proposal.Known
	File layout.File
}

// A Loop is a loop of a project, or of the workspace where that is "".
type Loop struct {
	loop.Loop
	Project string `json:"project,omitempty"`
	File    string `json:"-"` // where it is written down; "" for a new one
}

// Input is a workspace, and what is asked of it.
type Input struct {
	Logs []File
	// Read returns a log's decoded text, and Mask masks the secrets in a text. Both are called from several goroutines.
	Read      func(path string) (string, error)
	Mask      func(string) string
	Facts     []Fact
	Proposals []proposal.Proposal // of every status, archived ones too
	Loops     []Loop              // closed and archived ones too
	Projects  []string
	Memo      Memo // from the last Plan that was carried out; the zero value reads every log

	Today  string // YYYY-MM-DD
	Since  string // YYYY-MM-DD: leave earlier logs alone, and read the others afresh
	Queue  int    // how many proposals may be pending; 0 is no limit
	Picker Picker // nil picks by the built-in cues
}

// A Plan is what should be written.
type Plan struct {
	Proposals []proposal.Proposal     // new ones, best first; the caller says who proposed them, and when
	Evidence  map[string][]source.Ref // further sources, by the ID of a pending proposal
	Opened    []Loop
	Closed    []Loop
	Waiting   int     // candidates for which the queue has no room
	Read      int     // logs
	Skipped   []error // why logs were left for the next run
	Memo      Memo
}

// Run makes the plan. With the plan carried out, another run finds nothing, whether it has the memo or not.
func Run(in Input) Plan {
	in.Logs = slices.SortedFunc(slices.Values(in.Logs), func(a, b File) int {
		return cmp.Or(strings.Compare(a.Date, b.Date), strings.Compare(stem(a.Path), stem(b.Path)))
	})
	r := run{Input: in, read: map[string]*reading{}}
	r.plan.Memo, r.plan.Evidence = in.Memo.of(in.Logs), map[string][]source.Ref{}
	r.taskDays()
	fresh := r.readFresh()
	r.propose(fresh)
	r.track(fresh)
	r.plan.Read = len(r.read)
	return r.plan
}

// stem sorts DATE.md before DATE-slug.md.
func stem(path string) string { return path[:max(0, len(path)-len(".md"))] }

type run struct {
	Input
	plan   Plan
	read   map[string]*reading
	ledger *ledger
	// The Picker failed for good, or at all.
	failed, complained bool
	// Tasks count from the first of these days on, and ticks from the second.
	firstTask, firstTick string
}

// readFresh returns the logs that are new or changed, oldest first.
func (r *run) readFresh() []*reading {
	var files []File
	for _, f := range r.Logs {
		seen, ok := r.plan.Memo.Logs[f.Path]
		if f.Date >= r.Since && (!ok || seen.Stamp != f.Stamp || r.Since != "" || r.Queue == 0 && (seen.OldTasks || seen.Waiting != nil)) {
			files = append(files, f)
			delete(r.plan.Memo.Logs, f.Path)
		}
	}
	readings := r.readAll(files)
	r.pick(readings)
	for _, log := range readings {
		if log.picked {
			r.plan.Memo.Logs[log.Path] = Seen{Stamp: log.Stamp, OldTasks: log.oldTasks}
		}
	}
	return readings
}

// A place orders what the logs say in time.
type place struct {
	date, path string
	line       int
}

func placeOf(ref source.Ref) place { return place{layout.DateOf(ref.Path), ref.Path, ref.Line} }

func (p place) compare(q place) int {
	return cmp.Or(strings.Compare(p.date, q.date), strings.Compare(stem(p.path), stem(q.path)), p.line-q.line)
}
