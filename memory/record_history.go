package memory

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/record"
)

// A RecordVersion is one text that a record has had. History never changes it.
type RecordVersion struct {
	Version int    `json:"version"` // from 1
	Current bool   `json:"current"`
	Commit  string `json:"commit"` // that first held it
	Date    string `json:"date"`
	Role    string `json:"role"`
	Title   string `json:"title"`
	Status  string `json:"status"`

	path, source string
}

// RecordHistory lists a record's versions, newest first. A removed record has them too.
func (w *Workspace) RecordHistory(ref RecordRef) ([]RecordVersion, error) {
	v, err := w.View()
	if err != nil {
		return nil, err
	}
	slug, err := v.slugOf(ref)
	if err != nil {
		return nil, err
	}
	f, err := v.locateRecord(ref.Type, slug)
	if err != nil {
		return nil, err
	}
	versions, err := v.recordVersions(f)
	if err != nil {
		return nil, err
	}
	now, _ := v.RecordFile(ref.Type, slug) // a file that is broken now still has its history
	if len(versions) == 0 && !now.Exists {
		return nil, f.missing()
	}
	current, _ := v.current(now.Path)
	for i := range versions {
		versions[i].Current = versions[i].source == current
	}
	slices.Reverse(versions)
	return versions, nil
}

// recordVersions returns each text of a record once, oldest first.
func (v *View) recordVersions(f RecordFile) ([]RecordVersion, error) {
	paths := []string{f.Path}
	if f.Type.Name == record.Skill {
		paths = append(paths, v.enabledSkill(f).Path)
	}
	commits, err := v.w.repo.Log(git.Query{Tip: v.at.ID, Paths: paths, Full: true})
	if err != nil {
		return nil, err
	}
	versions, seen := []RecordVersion{}, map[git.Hash]bool{}
	for _, id := range slices.Backward(commits) {
		c, err := v.w.repo.Commit(id)
		if err != nil {
			return nil, err
		}
		for _, f.Path = range paths {
			entry, err := v.w.repo.Lookup(c.Tree, f.Path)
			if err != nil {
				return nil, err
			}
			if !entry.IsFile() || seen[entry.ID] {
				continue
			}
			source, err := v.w.repo.Text(entry.ID)
			if err != nil {
				return nil, err
			}
			seen[entry.ID] = true
			f.Doc, _ = record.Parse(v.masked(source))
			versions = append(versions, RecordVersion{
				Version: len(versions) + 1, Commit: id.String(), Date: c.When.In(v.zone).Format(time.RFC3339), Role: string(gate.RoleOf(c)),
				Title: f.Doc.Heading(), Status: f.status(), path: f.Path, source: source,
			})
		}
	}
	return versions, nil
}

// recordAt returns the path and text of a version, named by its number or its commit.
func (v *View) recordAt(f RecordFile, version string) (path, source string, err error) {
	versions, err := v.recordVersions(f)
	for _, has := range versions {
		if strings.TrimPrefix(version, "v") == strconv.Itoa(has.Version) || len(version) >= 7 && strings.HasPrefix(has.Commit, version) {
			return has.path, has.source, nil
		}
	}
	if err == nil {
		err = fault.Failed.New(fmt.Sprintf("%s/%s has no version %q", f.Type.Name, f.Slug, version), "see `git claw record history "+f.Type.Name+" "+f.Slug+"`")
	}
	return "", "", err
}

// RestoreRecord makes an earlier version the current one, or of a skill, the draft. The later ones stay in history.
func (w *Workspace) RestoreRecord(ref RecordRef, version string) (Record, error) {
	return w.writeRecord(func(tx *Tx) (RecordFile, error) {
		f, err := tx.writable(ref)
		if err != nil {
			return f, err
		}
		_, source, err := tx.recordAt(f, version)
		if err == nil {
			err = tx.Put(f.Path, source)
		}
		if err == nil {
			err = f.load(tx.Text)
		}
		tx.Subject = "Restore version " + version + " of " + f.Type.Name + "/" + f.Slug
		return f, err
	})
}
