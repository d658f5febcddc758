package distill

import (
	"slices"
	"time"

	"git-claw/distill/internal/pick"
	"git-claw/distill/similar"
	"git-claw/internal/loop"
	"git-claw/internal/source"
)

// taskAge is how many days before the newest log a task still opens a loop, unless all or older ones are asked for.
const taskAge = 30

// A task is a note that opens a loop, or reports that one is done.
type task struct {
	title, project string
	source         source.Ref
	done           bool
	assigned       bool // by a box, or by its kind
}

// tasksOf returns a log's tasks and ticks in order. Untrusted entries neither open nor close a loop.
func (r *run) tasksOf(log *reading, picks pick.Picks) (tasks []task) {
	for i, s := range slices.Concat(picks.Tasks, picks.Ticks) {
		e := s.Note.Entry
		title := r.worded(pick.Title(s.Note), log.Date)
		if e.Stamp.Untrusted || title == "" || redacted(title) && !pick.Assigned(s.Note) {
			continue
		}
		t := task{title: title, source: log.ref(e, s.Line, s.EndLine), done: i >= len(picks.Tasks), assigned: pick.Assigned(s.Note)}
		t.project, _ = r.projectOf(log.File, e, s.Text)
		tasks = append(tasks, t)
	}
	slices.SortStableFunc(tasks, func(a, b task) int { return a.source.Line - b.source.Line })
	// A task that is written again below its tick is open.
	openAt := map[string]int{}
	for _, t := range tasks {
		if !t.done {
			openAt[t.title] = t.source.Line
		}
	}
	return slices.DeleteFunc(tasks, func(t task) bool { return t.done && t.source.Line < openAt[t.title] })
}

// A tracked loop is one that the logs may open or close.
type tracked struct {
	Loop
	wasOpen bool
}

type tracker struct {
	loops    []*tracked
	unclosed int
	alike    shelf[*tracked]
	byID     map[string]*tracked
	cited    map[citation][]*tracked
}

// track opens and closes loops. It goes on to the newest log, since any later one may tick a task.
func (r *run) track(fresh []*reading) {
	if !slices.ContainsFunc(fresh, func(log *reading) bool { return log.tasks != nil }) {
		return
	}
	tr := tracker{byID: map[string]*tracked{}, cited: map[citation][]*tracked{}}
	for _, l := range r.Loops {
		tr.add(&tracked{Loop: l, wasOpen: !l.Done()})
	}
	first := slices.IndexFunc(r.Logs, func(f File) bool { return f.Path == fresh[0].Path })
	for _, log := range r.readAll(r.Logs[first:]) {
		isFresh := len(fresh) > 0 && fresh[0] == log
		if isFresh {
			fresh = fresh[1:]
		}
		for _, t := range log.tasks {
			if t.done {
				tr.close(t, log.Date)
			} else if isFresh {
				tr.open(t, log.Date)
			}
		}
	}
	for _, l := range tr.loops {
		switch {
		case !l.wasOpen && !l.Done():
			r.plan.Opened = append(r.plan.Opened, l.Loop)
		case l.wasOpen && l.Done():
			r.plan.Closed = append(r.plan.Closed, l.Loop)
		}
	}
}

// taskDays finds the first day whose tasks open loops, and the first whose ticks can close one.
func (r *run) taskDays() {
	if len(r.Logs) == 0 || r.Queue == 0 || r.Since != "" {
		return
	}
	if newest, err := time.Parse(time.DateOnly, min(r.Logs[len(r.Logs)-1].Date, r.Today)); err == nil {
		r.firstTask = newest.AddDate(0, 0, -taskAge).Format(time.DateOnly)
	}
	r.firstTick = r.firstTask
	for _, l := range r.Loops {
		if !l.Done() {
			r.firstTick = min(r.firstTick, l.Opened)
		}
	}
}

func (tr *tracker) add(l *tracked) {
	if tr.loops = append(tr.loops, l); !l.Done() {
		tr.unclosed++
	}
	if old := tr.byID[l.Project+"/"+l.ID]; old == nil || old.Done() {
		tr.byID[l.Project+"/"+l.ID] = l
	}
	tr.alike.add(l, []similar.Text{similar.PrepareTask(l.Title)})
	if l.File != "" && l.Source.Entry != "" {
		tr.cited[citationOf(l.Source)] = append(tr.cited[citationOf(l.Source)], l)
	}
}

// find returns the loops that a task is about.
func (tr *tracker) find(t task) (found []*tracked) {
	for _, l := range tr.cited[citationOf(t.source)] {
		if l.Source.Line == t.source.Line {
			return []*tracked{l}
		}
	}
	if l := tr.byID[t.project+"/"+loop.ID(t.title)]; l != nil {
		return []*tracked{l}
	}
	for _, m := range tr.alike.find([]similar.Text{similar.PrepareTask(t.title)}) {
		same := m.Relation == similar.Same && m.Covers >= 0.5 || m.richer || t.done && m.Covers == 1 && m.Score >= 0.4 && m.Relation != similar.Changed
		if same && overlap(m.thing.Project, t.project) {
			found = append(found, m.thing)
		}
	}
	return found
}

func (tr *tracker) open(t task, date string) {
	found := tr.find(t)
	if found == nil {
		l := Loop{Loop: loop.New(t.title), Project: t.project}
		l.Source, l.Opened = t.source, date
		tr.add(&tracked{Loop: l})
		return
	}
	// Only a task that is assigned anew, after its loop was closed, opens it again.
	for _, l := range found {
		if !t.assigned || !l.Done() || l.Closed == "" || l.Closed >= date || citationOf(l.Source) == citationOf(t.source) {
			return
		}
	}
	l := found[0]
	l.Status, l.Source, l.Opened, l.Closed = loop.Open, t.source, date, ""
	tr.unclosed++
}

func (tr *tracker) close(t task, date string) {
	if tr.unclosed == 0 {
		return
	}
	for _, l := range tr.find(t) {
		later := placeOf(t.source).compare(placeOf(l.Source)) >= 0 || citationOf(l.Source) == citationOf(t.source)
		if !l.Done() && later && date >= l.Opened {
			l.Status, l.Closed = loop.Closed, date
			tr.unclosed--
			return
		}
	}
}
