package memory

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"git-claw/distill"
	"git-claw/internal/disk"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// distil completes an input from the workspace, and makes the plan.
func (v *View) distil(in distill.Input, scheduled bool) (plan distill.Plan, err error) {
	var reading sync.WaitGroup
	defer reading.Wait()
	reading.Go(func() { in.Memo = v.memo() })
	files := v.Files()
	if in.Logs, err = v.stampedLogs(files, scheduled); err != nil {
		return plan, err
	}
	if in.Proposals, err = v.Ledger(true); err != nil {
		return plan, err
	}
	var skipped []error
	shut := map[string]bool{} // the projects whose loops cannot be read
	for _, f := range files {
		if err := v.addKnown(&in, f); err != nil {
			skipped, shut[f.Project] = append(skipped, err), shut[f.Project] || f.Class == layout.State
		}
	}
	reading.Wait()
	in.Projects, in.Mask = v.Projects(), v.masked
	in.Read = func(path string) (string, error) {
		raw, err := v.w.readDisk(path)
		return text.Decode(raw), err
	}
	if plan = distill.Run(in); skipped != nil {
		// The memo stays as it was, so that these logs are read again once the file is mended.
		plan.Skipped, plan.Read = append(plan.Skipped, skipped...), 0
		plan.Opened = slices.DeleteFunc(plan.Opened, func(l distill.Loop) bool { return shut[l.Project] })
	}
	return plan, nil
}

// addKnown adds the facts or loops that a file holds to an input.
func (v *View) addKnown(in *distill.Input, f layout.File) error {
	switch {
	case f.Class == layout.Curated, f.Class == layout.Personal, f.Class == layout.Tools:
		source, err := v.Read(f.Path)
		if err != nil {
			return err
		}
		facts, err := proposal.Facts(source)
		if err != nil {
			return fmt.Errorf("%s: %w", f.Path, err)
		}
		for _, fact := range facts {
			if len(fact.Body) <= MaxEntry {
				in.Facts = append(in.Facts, distill.Fact{Known: fact, File: f})
			}
		}
	case f.Class == layout.State && f.Role == "" && strings.HasPrefix(strings.ToUpper(path.Base(f.Path)), "LOOPS"):
		loops, err := v.loopsIn(f.Path)
		for _, l := range loops {
			in.Loops = append(in.Loops, distill.Loop{Loop: l.Loop, Project: f.Project, File: f.Path})
		}
		return err
	}
	return nil
}

// stampedLogs names each log's text by its blob. Only those that differ from the commit are read for it.
func (v *View) stampedLogs(files []layout.File, scheduled bool) ([]distill.File, error) {
	stored, err := v.w.repo.Diff(git.Hash{}, v.at.Tree, func(dir string) bool { return strings.HasPrefix(strings.ToLower(dir), "memory") })
	if err != nil {
		return nil, err
	}
	blobs := make(map[string]git.Hash, len(stored))
	for _, change := range stored {
		blobs[change.Path] = change.New.ID
	}
	dirty, err := v.dirty(false)
	unsaved := map[string]bool{}
	for _, d := range dirty {
		unsaved[d.Path] = true
	}
	var logs []distill.File
	for _, f := range files {
		id, ok := blobs[f.Path]
		if f.Class != layout.Log {
			continue
		}
		if !ok || unsaved[f.Path] {
			if info, err := os.Lstat(v.w.abs(f.Path)); scheduled && err == nil && time.Since(info.ModTime()).Abs() < settling {
				continue
			}
			raw, _ := v.w.readDisk(f.Path) // the run names a log that it cannot read
			id = git.BlobID(raw)
		}
		logs = append(logs, distill.File{File: f, Stamp: id.String()[:16]})
	}
	return logs, err
}

const memoFile = "distill-1.json"

// A storedMemo holds only for histories that have the commit with which it was written.
type storedMemo struct {
	distill.Memo
	Commit string
}

func (v *View) memo() distill.Memo {
	var stored storedMemo
	if data, err := os.ReadFile(v.w.CachePath(memoFile)); err != nil || json.Unmarshal(data, &stored) != nil {
		return distill.Memo{}
	}
	if stored.Commit != v.at.ID.String() {
		commit, err := v.w.repo.Resolve(stored.Commit)
		if base, _ := v.w.repo.MergeBase(commit, v.at.ID); err != nil || base != commit {
			return distill.Memo{}
		}
	}
	return stored.Memo
}

func (w *Workspace) keepMemo(memo distill.Memo, commit string) {
	data, _ := json.Marshal(storedMemo{memo, commit})
	_ = disk.Cache(w.CachePath(memoFile), data) // without it the next run is slower, no more
}
