package memory

import (
	"errors"
	"fmt"
	"slices"

	"git-claw/internal/erase"
	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/text"
)

// erasing is a rewrite of the repository under way. Until finish, it only adds objects.
type erasing struct {
	*View
	others  []*Workspace // the linked worktrees
	erasers []*erase.Eraser
	judge   *gate.Gate // of the new history, and of nothing else

	before, anchors []git.Anchor // other than the branch: as they are, and as they will be
	head, theirs    git.Hash     // the branch and a remote's, as they will be
}

func (v *View) erasing(theirs git.Hash) (*erasing, error) {
	if v.w.repo.Shallow() {
		return nil, fault.Failed.New("a shallow clone cannot erase a text from history", "clone the remote again, in full")
	}
	e := &erasing{View: v, judge: gate.Fresh(v.w.repo), head: v.at.ID, theirs: theirs}
	trees, err := v.w.repo.OtherWorktrees()
	for _, tree := range trees {
		e.others = append(e.others, &Workspace{Root: tree.Root, repo: tree, now: v.w.now})
		if op := tree.Unfinished(); op != "" {
			err = fault.Failed.New("git is in the middle of a "+op+" in "+tree.Root, "finish it, or run `git "+op+" --abort` there")
		}
	}
	if err == nil {
		e.before, err = v.w.repo.Anchors(trees)
	}
	if err != nil {
		e.close()
		return nil, err
	}
	e.before = slices.DeleteFunc(e.before, func(a git.Anchor) bool { return a.Name == v.w.repo.Branch() })
	e.anchors = slices.Clone(e.before)
	return e, nil
}

func (e *erasing) close() {
	for _, w := range e.others {
		w.repo.Close()
	}
}

func (e *erasing) tips() []git.Hash {
	tips := []git.Hash{e.head, e.theirs}
	for _, a := range e.anchors {
		tips = append(tips, a.Commit)
	}
	return slices.DeleteFunc(tips, git.Hash.IsZero)
}

// A scan is where a part of history has a text.
type scan struct {
	*erase.Eraser
	steps []git.Step
	hits  map[git.Hash][]hit // by commit
	read  map[git.Hash]bool
}

// A hit is the first occurrence in one of a commit's places, which gate.Tombstone numbers.
type hit struct {
	place int
	erase.Span
}

// A blob is searched as a class of file.
type searched struct {
	blob  git.Hash
	class layout.Class
}

func searchedAs(path string, e git.Entry) searched {
	return searched{e.ID, layout.Classify(path).Class}
}

func hasBlob(e git.Entry) bool { return e.IsFile() || e.Mode == git.Symlink }

// place returns one of a commit's places: the path by which it is searched, and its content.
func (w *Workspace) place(s git.Step, n int) (path string, raw []byte, err error) {
	if n <= 0 || n > 2*len(s.Changes) {
		return erase.Message, []byte(s.Message + "\n\n" + s.Author + "\n\n" + s.Committer), nil
	}
	c := s.Changes[(n-1)/2]
	if n%2 == 1 {
		return erase.Message, []byte(c.Path), nil
	}
	if hasBlob(c.New) {
		raw, err = w.repo.Read(c.New.ID)
	}
	return c.Path, raw, err
}

// prefetch reads the files of the next few steps ahead.
func (w *Workspace) prefetch(steps []git.Step, i int) {
	const batch = 32
	if i%batch != 0 {
		return
	}
	var ids []git.Hash
	for _, s := range steps[i:min(i+batch, len(steps))] {
		for _, c := range s.Changes {
			if hasBlob(c.New) && len(ids) < 4*batch {
				ids = append(ids, c.New.ID)
			}
		}
	}
	w.repo.Prefetch(ids)
}

func (e *erasing) scan(eraser *erase.Eraser, nodes []git.Node) (*scan, error) {
	steps, err := e.w.repo.Steps(nodes)
	if err != nil {
		return nil, err
	}
	s := &scan{eraser, steps, map[git.Hash][]hit{}, map[git.Hash]bool{}}
	for i, step := range steps {
		e.w.prefetch(steps, i)
		s.read[step.ID] = true
		for n := range 2*len(step.Changes) + 1 {
			path, raw, err := e.w.place(step, n)
			if errors.Is(err, text.ErrTooLarge) {
				e.w.Notice(fmt.Sprintf("%s in commit %s is above 32 MB, and was not searched", eraser.Path(path), git.Short(step.ID)))
			} else if err != nil {
				return nil, err
			}
			if found := eraser.Find(path, erase.Plain(raw)); found != nil {
				s.hits[step.ID] = append(s.hits[step.ID], hit{n, found[0]})
				eraser.Learn(path, raw)
			}
		}
		for _, c := range step.Changes {
			s.read[c.New.ID] = true
		}
	}
	return s, nil
}

func (s *scan) occurrences() []Occurrence {
	all, seen := []Occurrence{}, map[string]bool{}
	for _, step := range s.steps {
		for _, h := range s.hits[step.ID] {
			o := Occurrence{Commit: step.ID.String()}
			if h.place > 0 {
				o.Path = step.Changes[(h.place-1)/2].Path
			}
			if o.Path == "" || !seen[o.Path] {
				all, seen[o.Path] = append(all, o), true
			}
		}
	}
	return all
}

// tombstones names the commits that have the text while none of their ancestors does.
func (s *scan) tombstones(nth int) (all []gate.Tombstone) {
	after := map[git.Hash]bool{}
	for _, step := range s.steps {
		hits, follows := s.hits[step.ID], slices.ContainsFunc(step.Parents, func(id git.Hash) bool { return after[id] })
		if after[step.ID] = follows || hits != nil; hits != nil && !follows {
			all = append(all, gate.Tombstone{Nth: nth, Commit: step.ID, Place: hits[0].place, From: hits[0].From, To: hits[0].To})
		}
	}
	return all
}

// rewrite stores the scanned commits without the text, and returns how many it made.
func (e *erasing) rewrite(s *scan) (made int, err error) {
	blobs, origins := map[searched]git.Hash{}, map[string]string{}
	images, err := e.w.repo.Rewrite(s.steps, func(i int, follows bool) (bool, error) {
		step := &s.steps[i]
		if !follows && s.hits[step.ID] == nil {
			return false, e.keepApart(origins, s.Eraser, step.Changes)
		}
		made++
		e.w.prefetch(s.steps, i)
		step.Author, step.Committer, step.Message = s.Text(step.Author), s.Text(step.Committer), s.Text(step.Message)
		err := e.keepApart(origins, s.Eraser, step.Changes)
		for k := 0; k < len(step.Changes) && err == nil; k++ {
			c := &step.Changes[k]
			key := searchedAs(c.Path, c.New)
			if _, done := blobs[key]; !done {
				blobs[key], err = e.w.eraseBlob(c.Path, c.New, s.File)
			}
			c.Path, c.New.ID = s.Path(c.Path), blobs[key]
		}
		return true, err
	}, e.tips())
	if err != nil {
		return 0, err
	}
	e.erasers, e.head, e.theirs = append(e.erasers, s.Eraser), images[e.head], images[e.theirs]
	for i, a := range e.anchors {
		e.anchors[i].Name, e.anchors[i].Commit, e.anchors[i].Note = erasedRef(s.Eraser, a.Name), images[a.Commit], s.Text(a.Note)
	}
	return made, nil
}

// erasedRef erases the text from the part of a ref's name that a user chose.
func erasedRef(eraser *erase.Eraser, name string) string {
	for _, kind := range []string{"refs/heads/", "refs/tags/", "refs/remotes/"} {
		if len(name) > len(kind) && name[:len(kind)] == kind {
			return kind + eraser.Path(name[len(kind):])
		}
	}
	return name
}

// keepApart refuses to give two files one name. Origins holds the paths so far, by what becomes of them.
func (e *erasing) keepApart(origins map[string]string, eraser *erase.Eraser, changes []git.Change) error {
	for _, c := range changes {
		path := eraser.Path(c.Path)
		if other := origins[path]; !c.New.Exists() && other == c.Path {
			delete(origins, path)
		} else if c.New.Exists() && other != "" && other != c.Path && !slices.ContainsFunc(changes, func(d git.Change) bool { return d.Path == other && !d.New.Exists() }) {
			return fault.Failed.New("nothing was erased: two files would both be named "+path, "forget a longer text that only one of their names has, first")
		} else if c.New.Exists() {
			origins[path] = c.Path
		}
	}
	return nil
}

// eraseBlob stores what change makes of an entry's content, if that is anything new.
func (w *Workspace) eraseBlob(path string, e git.Entry, change func(path string, raw []byte) []byte) (git.Hash, error) {
	if !hasBlob(e) {
		return e.ID, nil
	}
	raw, err := w.repo.Read(e.ID)
	if errors.Is(err, text.ErrTooLarge) {
		return e.ID, nil
	}
	if erased := change(path, raw); err == nil && !slices.Equal(erased, raw) {
		return w.repo.WriteBlob(erased)
	}
	return e.ID, err
}
