package memory

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/record"
	"git-claw/internal/text"
)

// A Record is a goal, project, contact, plan, state, skill, session or task,
// or is of a type that the workspace declares.
type Record struct {
	Type      string            `json:"type"`
	Slug      string            `json:"slug"`
	Title     string            `json:"title"`
	Status    string            `json:"status"`
	Fields    map[string]string `json:"fields"`
	Links     []record.Link     `json:"links"`
	Body      string            `json:"body,omitempty"` // left out of lists
	Path      string            `json:"path"`
	Updated   string            `json:"updated,omitempty"`
	UpdatedBy string            `json:"updated_by,omitempty"`
	Age       string            `json:"age,omitempty"`       // since Updated, such as "3h"
	Conflicts []string          `json:"conflicts,omitempty"` // values that lost a merge
	// Facts are those in curated memory whose proposal links here, such as a skill's lessons.
	Facts []string `json:"facts,omitempty"`
}

// Name returns TYPE/SLUG, which is also a link to the record.
func (r Record) Name() string { return r.Type + "/" + r.Slug }

// Line says on one line what a list shows beside the name and status.
func (r Record) Line() string {
	var parts []string
	if lead := cmp.Or(r.Fields["description"], r.Title); lead != "" {
		parts = append(parts, lead)
	}
	for _, key := range slices.Sorted(maps.Keys(r.Fields)) {
		if r.Type != record.Skill && key != "description" {
			parts = append(parts, key+": "+r.Fields[key])
		}
	}
	return text.Excerpt(strings.Join(parts, "; "), 400)
}

func (v *View) recordTypes() (record.Types, error) {
	source, err := v.current(record.TypesFile)
	if err != nil {
		return nil, err
	}
	types, err := record.ParseTypes(source)
	if err != nil {
		v.w.Notice("only the built-in record types are known: " + err.Error())
	}
	return types, nil
}

// RecordTypes returns the built-in types and the workspace's own.
func (w *Workspace) RecordTypes() (record.Types, error) {
	v, err := w.View()
	if err != nil {
		return nil, err
	}
	return v.recordTypes()
}

// A RecordFile is a record as it is stored. Doc is empty, and Path where it would be, if there is none.
type RecordFile struct {
	Type       record.Type
	Slug, Path string
	Exists     bool
	Doc        record.Doc

	types record.Types
}

// locateRecord finds a record's file, and does not read it.
func (v *View) locateRecord(typeName, slug string) (f RecordFile, err error) {
	if f.types, err = v.recordTypes(); err != nil {
		return f, err
	}
	if f.Type, err = f.types.Find(typeName); err != nil {
		return f, fault.Usage.Wrap(err, "see `git claw record types`")
	}
	f.Slug, err = record.Slug(slug)
	if f.Path = f.Type.Path(f.Slug); err == nil {
		if _, err := os.Lstat(v.w.abs(f.Path)); err == nil {
			return f, nil
		}
	}
	// A file that a person named may have capitals or spaces.
	if path, ok := v.recordPaths(f.Type)[strings.ToLower(slug)]; ok {
		f.Slug, f.Path, err = strings.ToLower(slug), path, nil
	}
	return f, fault.Usage.Wrap(err, "a slug is a short name, such as ship-v2")
}

// recordPaths returns the files of a type by slug.
func (v *View) recordPaths(t record.Type) map[string]string {
	paths, dir := map[string]string{}, v.spelled(t.Dir())
	entries, _ := os.ReadDir(v.w.abs(dir))
	for _, e := range entries {
		slug, ok := strings.CutSuffix(strings.ToLower(e.Name()), ".md")
		if ok && e.Type().IsRegular() && strings.IndexAny(slug, "._") != 0 {
			paths[slug] = dir + "/" + e.Name()
		}
	}
	return paths
}

// load fills in f from a reader of workspace files.
func (f *RecordFile) load(read func(path string) (string, error)) error {
	source, err := read(f.Path)
	if err != nil {
		return err
	}
	f.Exists = source != ""
	if f.Doc, err = record.Parse(source); err != nil {
		return unreadable(fmt.Errorf("%s: %w", f.Path, err))
	}
	return nil
}

func (f RecordFile) missing() error {
	return fault.Failed.New(fmt.Sprintf("there is no %s %q", f.Type.Name, f.Slug), "see `git claw record list "+f.Type.Name+"`")
}

// RecordFile reads one record, which need not exist. Of a skill, it reads the enabled text if there is one.
func (v *View) RecordFile(typeName, slug string) (RecordFile, error) {
	f, err := v.locateRecord(typeName, slug)
	if err != nil {
		return f, err
	}
	if f.Type.Name == record.Skill {
		enabled := v.enabledSkill(f)
		if err := enabled.load(v.Read); err != nil || enabled.Exists {
			return enabled, err
		}
	}
	err = f.load(v.Read)
	return f, err
}

// RecordFiles reads the records of the types that keep admits, in order.
// One that cannot be read is named, and stops nothing.
func (v *View) RecordFiles(keep func(record.Type) bool) ([]RecordFile, error) {
	types, err := v.recordTypes()
	var files []RecordFile
	for _, t := range types {
		if !keep(t) {
			continue
		}
		sets := []map[string]string{v.recordPaths(t)}
		if t.Name == record.Skill {
			sets = slices.Insert(sets, 0, v.skillPaths())
		}
		for _, paths := range sets {
			for _, slug := range slices.Sorted(maps.Keys(paths)) {
				f := RecordFile{Type: t, Slug: slug, Path: paths[slug], types: types}
				if err := f.load(v.Read); err != nil {
					cause, _, _ := strings.Cut(err.Error(), "\n")
					v.w.Notice("left out: " + cause)
				} else if f.Exists {
					files = append(files, f)
				}
			}
		}
	}
	return files, err
}

func (f RecordFile) status() string {
	switch {
	case f.Type.Name != record.Skill:
		return f.Type.StatusOf(f.Doc)
	case strings.HasPrefix(f.Path, f.Type.Dir()):
		return "draft"
	}
	return "enabled"
}

func (f RecordFile) present(now time.Time) Record {
	d := f.Doc
	r := Record{
		Type: f.Type.Name, Slug: f.Slug, Title: d.Heading(), Status: f.status(), Fields: map[string]string{}, Links: []record.Link{},
		Body: d.Text(), Path: f.Path, Updated: d.Get(record.Updated), UpdatedBy: d.Get(record.UpdatedBy), Conflicts: d.List(record.Conflicts),
	}
	for _, key := range d.Keys() {
		if !record.Common(key) {
			r.Fields[key] = d.Get(key)
		}
	}
	for _, s := range d.List(record.Links) {
		link, err := f.types.ParseLink(s)
		if err != nil {
			link = record.Link{Type: record.Text, Target: s}
		}
		r.Links = append(r.Links, link)
	}
	if when := d.When(); !when.IsZero() {
		r.Age = record.Age(now.Sub(when))
	}
	return r
}
