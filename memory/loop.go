package memory

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/loop"
	"git-claw/internal/text"
)

// A Loop is a task to come back to, and the file that holds it.
type Loop struct {
	loop.Loop
	Scope
	Path string `json:"path"`
}

// A LoopsRequest selects loops. Its scope takes in those below it, so the zero value selects every open loop.
type LoopsRequest struct {
	Scope
	All bool // the closed and the archived ones too
}

// Loops lists loops, file by file.
func (w *Workspace) Loops(r LoopsRequest) ([]Loop, error) {
	v, err := w.View()
	if err != nil {
		return nil, err
	}
	return v.Loops(r)
}

// Loops lists loops, file by file. Those of a role are the ones in its files and the ones assigned to it.
func (v *View) Loops(r LoopsRequest) ([]Loop, error) {
	want, err := v.scope(r.Scope)
	if err != nil {
		return nil, err
	}
	files := v.loopFiles(want.Project, loop.File)
	if r.All {
		files = append(files, v.loopFiles(want.Project, loop.ArchiveFile)...)
	}
	all := []Loop{}
	for _, file := range files {
		loops, err := v.loopsIn(file)
		if all = append(all, loops...); err != nil {
			v.w.Notice("left out: " + err.Error())
		}
	}
	return slices.DeleteFunc(all, func(l Loop) bool {
		return l.Done() && !r.All || want.Role != "" && !strings.EqualFold(l.Role, want.Role) && !strings.EqualFold(l.Assigned, want.Role)
	}), nil
}

// loopFiles returns the paths at which a project, or for "" the whole workspace, can have a file of this name.
func (v *View) loopFiles(project, name string) (paths []string) {
	for _, project := range v.within(project) {
		dir := layout.Dir(project)
		paths = append(paths, v.spelled(dir+"/"+name))
		roles, _ := os.ReadDir(v.w.abs(dir + "/agents"))
		for _, role := range roles {
			if project != "" && role.IsDir() && layout.ValidName(role.Name()) {
				paths = append(paths, v.spelled(dir+"/agents/"+role.Name()+"/"+name))
			}
		}
	}
	return paths
}

func (v *View) loopsIn(paths ...string) ([]Loop, error) {
	all := []Loop{}
	for _, path := range paths {
		source, err := v.Read(path)
		if err != nil {
			return nil, err
		}
		loops, err := loop.Parse(source)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, l := range loops {
			all = append(all, loopAt(path, l))
		}
	}
	return all, nil
}

func loopAt(path string, l loop.Loop) Loop {
	f := layout.Classify(path)
	return Loop{l, Scope{f.Project, f.Role}, path}
}

// A LoopRequest opens or changes a loop. A nil field stays as it is, and an empty one is cleared.
type LoopRequest struct {
	Scope
	ID                                     string // to change one: its ID, a prefix of that, or words of its title
	Title, Status, Assigned, Next, Blocked *string
}

// OpenLoop adds a loop. One that has the same title is opened again instead.
func (w *Workspace) OpenLoop(r LoopRequest) (Loop, error) {
	title := cmp.Or(r.Title, new(""))
	r.Title = nil // a loop that exists keeps its spelling
	return w.writeLoop("Open", r, func(tx *Tx) (Loop, error) {
		path, err := tx.stateFile(r.Scope, loop.File)
		if err != nil {
			return Loop{}, err
		}
		l := loopAt(path, loop.Loop{Status: loop.Open, Opened: tx.Now().Format(time.DateOnly)})
		if l.Title, err = tx.Clean(*title); err != nil {
			return l, err
		}
		l.ID = loop.ID(l.Title)
		known, err := tx.loopsIn(path)
		if at := slices.IndexFunc(known, func(k Loop) bool { return k.ID == l.ID || loop.ID(k.Title) == l.ID }); at >= 0 {
			if l = known[at]; l.Done() {
				l.Status = loop.Open
			} else {
				tx.Notice(l.ID + " is open already")
			}
		}
		return l, err
	})
}

// UpdateLoop changes the fields of a loop that a request gives.
func (w *Workspace) UpdateLoop(r LoopRequest) (Loop, error) {
	if r == (LoopRequest{Scope: r.Scope, ID: r.ID}) {
		return Loop{}, fault.Usage.New("there is nothing to change", "give --title, --status, --assigned, --next or --blocked")
	}
	return w.writeLoop("Update", r, func(tx *Tx) (Loop, error) { return tx.findLoop(r.Scope, r.ID) })
}

// CloseLoop marks a loop as done. Hygiene archives it later.
func (w *Workspace) CloseLoop(scope Scope, id string) (Loop, error) {
	return w.writeLoop("Close", LoopRequest{}, func(tx *Tx) (Loop, error) {
		l, err := tx.findLoop(scope, id)
		if l.Done() {
			tx.Notice(l.ID + " is closed already")
		} else {
			l.Status, l.Closed = loop.Closed, tx.Now().Format(time.DateOnly)
		}
		return l, err
	})
}

// writeLoop commits the loop that start returns, with the request's fields.
func (w *Workspace) writeLoop(verb string, r LoopRequest, start func(*Tx) (Loop, error)) (l Loop, err error) {
	_, err = w.Write(func(tx *Tx) error {
		if l, err = start(tx); err != nil {
			return err
		}
		wasDone := l.Done()
		for field, value := range map[*string]*string{&l.Title: r.Title, &l.Status: r.Status, &l.Assigned: r.Assigned, &l.Next: r.Next, &l.Blocked: r.Blocked} {
			if value == nil {
				continue
			}
			if *field, err = tx.Clean(*value); err != nil {
				return err
			}
		}
		if !l.Done() {
			l.Closed = ""
		} else if !wasDone {
			l.Closed = tx.Now().Format(time.DateOnly)
		}
		tx.Subject = verb + " loop " + l.ID
		return tx.editState(l.Path, func(source string) (string, error) {
			source, l.Loop, err = loop.Put(source, l.Loop)
			return source, err
		})
	})
	return l, err
}

// findLoop returns the one loop that a name stands for. An open one goes before a closed one.
func (v *View) findLoop(scope Scope, name string) (Loop, error) {
	scope, err := v.scope(scope)
	if err != nil {
		return Loop{}, err
	}
	all, err := v.loopsIn(v.loopFiles(scope.Project, loop.File)...)
	if err != nil {
		return Loop{}, err
	}
	lower := strings.ToLower(strings.Join(strings.Fields(name), " "))
	for _, fits := range []func(Loop) bool{
		func(l Loop) bool { return strings.EqualFold(l.ID, lower) || strings.EqualFold(l.Title, lower) },
		func(l Loop) bool { return strings.HasPrefix(strings.ToLower(l.ID), lower) },
		func(l Loop) bool { return len(lower) > 2 && strings.Contains(strings.ToLower(l.Title), lower) },
	} {
		matches := slices.DeleteFunc(slices.Clone(all), func(l Loop) bool {
			return lower == "" || !fits(l) || scope.Role != "" && !strings.EqualFold(l.Role, scope.Role)
		})
		if open := slices.DeleteFunc(slices.Clone(matches), Loop.Done); len(open) > 0 {
			matches = open
		}
		// No flag names the outermost scope, so its loop wins over one with the same ID further in.
		if len(matches) == 1 || len(matches) > 1 && matches[0].Scope == scope && !slices.ContainsFunc(matches, func(l Loop) bool { return l.ID != matches[0].ID }) {
			return matches[0], nil
		}
		if len(matches) > 1 {
			cause := fmt.Sprintf("%q fits %d loops:", v.masked(name), len(matches))
			for _, l := range matches[:min(len(matches), 5)] {
				cause += fmt.Sprintf("\n  %s %s (%s)", l.ID, text.Excerpt(l.Title, 60), l.Path)
			}
			return Loop{}, fault.Failed.New(cause, "name one by its ID, with --project or --role if two share it")
		}
	}
	return Loop{}, fault.Failed.New(fmt.Sprintf("no loop has the ID or the words %q", v.masked(name)), "see `git claw loop list`; an archived loop comes back with `git claw loop open TITLE`")
}
