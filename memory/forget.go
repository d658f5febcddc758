package memory

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"

	"git-claw/internal/erase"
	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// A ForgetRequest names a text to erase.
type ForgetRequest struct {
	Text  string
	Erase bool // without it, only find the text
}

// An Occurrence is a place that has the text.
type Occurrence struct {
	Commit string `json:"commit,omitempty"` // that added it; empty for a working file
	Path   string `json:"path"`             // empty for a commit's message or author
	Line   int    `json:"line,omitempty"`
	Text   string `json:"text,omitempty"` // that line, with secrets masked; left out once it is erased
}

// Forgotten says where a text was found, and what took its place.
type Forgotten struct {
	Files     []Occurrence `json:"files"`
	History   []Occurrence `json:"history"`   // the first commit for each path, and each message
	Refs      []string     `json:"refs"`      // whose name or note has it
	Originals int          `json:"originals"` // occurrences among the private originals of masked text
	Objects   int          `json:"objects"`   // that are only staged, in a reflog, or unreachable
	Erased    bool         `json:"erased"`
	Mark      string       `json:"mark"`
	Rewritten int          `json:"rewritten"` // commits
	Commit    string       `json:"commit"`    // the owner's, which vouches for them
}

// Found reports whether the text is anywhere.
func (f Forgotten) Found() bool {
	return len(f.Files)+len(f.History)+len(f.Refs)+f.Originals+f.Objects > 0
}

// Forget finds a text and, if asked, erases it from the files and from all of local
// history. Run again, it finishes what an interrupted run left. Sync does the rest.
func (w *Workspace) Forget(r ForgetRequest) (f Forgotten, err error) {
	v, err := w.View()
	if err == nil {
		err = v.require(policy.Owning, "make the workspace forget")
	}
	if err != nil {
		return f, err
	}
	if !r.Erase {
		return v.forget(r)
	}
	if _, err := v.keyFor(policy.Owning); err != nil {
		return f, err
	}
	err = w.locked(func() error {
		if _, err = w.repair(true); err == nil {
			err = w.resumeErasing()
		}
		if err == nil {
			v, err = w.View()
		}
		if err == nil {
			f, err = v.forget(r)
		}
		return err
	})
	return f, err
}

// resumeErasing finishes an erasure that stopped after the branch had moved. The caller holds the lock.
func (w *Workspace) resumeErasing() error {
	v, err := w.View()
	if err != nil {
		return err
	}
	e, err := v.catchUp(git.Hash{}, "")
	if e == nil {
		return err
	}
	defer e.close()
	w.Notice("erasing what was left of a text that was forgotten earlier")
	return e.finish(e.head, e.head != v.at.ID)
}

func (v *View) forget(r ForgetRequest) (f Forgotten, err error) {
	earlier, err := v.gate.Forgotten(v.at)
	nth := 1
	for _, t := range earlier {
		nth = max(nth, t.Nth+1)
	}
	eraser, textErr := erase.New(r.Text, nth)
	if err = cmp.Or(textErr, err); err != nil {
		return f, err
	}
	e, err := v.erasing(git.Hash{})
	if err != nil {
		return f, err
	}
	defer e.close()
	nodes, err := v.w.repo.History(e.tips())
	if err != nil {
		return f, err
	}
	s, err := e.scan(eraser, nodes)
	if err == nil {
		f, err = e.survey(s)
	}
	if err != nil || !r.Erase {
		return f, err
	}
	for i := range f.Files {
		f.Files[i].Text, f.Files[i].Path = "", eraser.Path(f.Files[i].Path)
	}
	for i := range f.History {
		f.History[i].Path = eraser.Path(f.History[i].Path)
	}
	if f.Erased = f.Found(); !f.Erased {
		return f, v.w.dropCaches(nil) // the index may know a file as it once was
	}
	if f.Rewritten, err = e.rewrite(s); err != nil {
		return f, err
	}
	tip, err := e.vouch(s.tombstones(nth))
	if err == nil {
		err = e.finish(tip, true)
	}
	if tip != v.at.ID {
		f.Commit = tip.String()
	}
	return f, err
}

// survey lists the places that have the text.
func (e *erasing) survey(s *scan) (Forgotten, error) {
	f := Forgotten{Files: []Occurrence{}, History: s.occurrences(), Refs: []string{}, Mark: s.Mark}
	for _, a := range e.anchors {
		if s.Find(erase.Message, a.Name+"\n\n"+a.Note) != nil && !slices.Contains(f.Refs, s.Path(a.Name)) {
			f.Refs = append(f.Refs, s.Path(a.Name))
		}
	}
	for _, w := range append([]*Workspace{e.w}, e.others...) {
		err := e.eachFile(w, func(path string, raw []byte) {
			shown, source := path, erase.Plain(raw)
			if w != e.w {
				shown = w.abs(path)
			}
			found := s.Find(path, source)
			if found != nil {
				s.Learn(path, raw)
			} else if s.Path(path) != path {
				f.Files = append(f.Files, Occurrence{Path: shown})
			}
			f.Files = append(f.Files, e.onLines(shown, source, found)...)
		})
		if err != nil {
			return f, err
		}
	}
	originals, _ := os.ReadFile(e.w.originalsFile())
	for _, held := range e.w.held() {
		f.Files = append(f.Files, e.onLines(e.w.heldFile(), held.Entry, s.Find(held.Path, held.Entry))...)
	}
	f.Originals = len(s.Find(erase.Message, string(originals)))
	objects, err := e.w.repo.Objects()
	for ids := range slices.Chunk(slices.DeleteFunc(objects, func(id git.Hash) bool { return s.read[id] }), 64) {
		e.w.repo.Prefetch(ids)
		for _, id := range ids {
			raw, _ := e.w.repo.Read(id)
			if source := erase.Plain(raw); s.Find(erase.Message, source) != nil || s.Find("memory/"+layout.ProposalsFile, source) != nil {
				f.Objects++
			}
		}
	}
	return f, err
}

func (v *View) onLines(path, source string, found []erase.Span) (all []Occurrence) {
	if erase.Binary(source) && found != nil {
		return []Occurrence{{Path: path, Text: "(binary)"}}
	}
	var lines []string
	line, at := 1, 0
	for _, span := range found {
		if lines == nil {
			lines = strings.Split(v.masked(source), "\n")
		}
		line, at = line+strings.Count(source[at:span.From], "\n"), span.From
		if len(all) == 0 || all[len(all)-1].Line != line {
			all = append(all, Occurrence{Path: path, Line: line, Text: text.Excerpt(lines[min(line, len(lines))-1], 200)})
		}
	}
	return all
}

// vouch makes the owner's commit on top of the rewritten branch. No ref moves.
func (e *erasing) vouch(tombstones []gate.Tombstone) (tip git.Hash, err error) {
	head, err := e.w.repo.Commit(e.head)
	if err == nil {
		err = e.checkIntact(head)
	}
	if err != nil || len(tombstones) == 0 {
		return e.head, err
	}
	source, err := e.textAt(head, layout.ForgottenFile)
	source = cmp.Or(source, "# Commits that `git claw forget` replaced. A clone that still has one erases its text when it syncs.\n")
	for _, t := range tombstones {
		source += t.String() + "\n"
	}
	blob, writeErr := e.w.repo.WriteBlob([]byte(source))
	// The rewritten commits may have lost their signatures, so the gate is asked only once this one stands on them.
	tx := newTx(&View{w: e.w, at: gate.Point{Commit: head}, zone: e.zone})
	tx.Subject, tx.trailers = "Forget a text", []string{gate.ForgetsTrailer + ": " + e.at.ID.String()}
	draft, draftErr := tx.draft(map[string]git.Entry{layout.ForgottenFile: {Mode: git.Regular, ID: blob}})
	key, keyErr := e.keyFor(policy.Owning)
	if err = cmp.Or(err, writeErr, draftErr, keyErr); err == nil {
		tip, err = e.w.repo.WriteCommit(draft, key)
	}
	if err != nil {
		return tip, err
	}
	at, atErr := e.judge.At(tip)
	vouched, err := e.gate.Vouched(e.at, tip)
	if err = cmp.Or(atErr, err); err == nil && (!vouched || len(at.Open) > 0) {
		err = fault.Refused.New("nothing was erased: "+key+" cannot vouch for the rewritten history",
			"sign with a key that was an owner's when the text first appeared, and still is")
	}
	return tip, err
}

// checkIntact refuses to erase a text that the workspace's format is made of, such as "status".
func (e *erasing) checkIntact(now git.Commit) error {
	changes, err := e.w.repo.Diff(e.at.Tree, now.Tree, layout.InRoots)
	broken := map[string]bool{}
	for _, c := range changes {
		class := layout.Classify(c.Path).Class
		old, _ := e.w.repo.Text(c.Old.ID)
		source, _ := e.w.repo.Text(c.New.ID)
		switch {
		case !c.New.Exists():
			if layout.Classify(e.path(c.Path)).Class != class || c.Path == layout.PolicyFile {
				broken[c.Path] = true
			}
		case c.Path == layout.PolicyFile:
			if _, err := policy.Parse(source); err != nil {
				broken[c.Path] = true
			}
		case class == layout.Proposals && c.Old.Exists():
			before, _ := proposal.Parse(c.Path, old)
			after, _ := proposal.Parse(c.Path, source)
			if before != nil && !slices.EqualFunc(before, after, func(p, q Proposal) bool { return p.Status == q.Status }) {
				broken[c.Path] = true
			}
		}
	}
	if err != nil || len(broken) == 0 {
		return err
	}
	return fault.Failed.New("nothing was erased: the text is part of the name or the format of "+text.List(slices.Sorted(maps.Keys(broken)), 3), "give more of it")
}
