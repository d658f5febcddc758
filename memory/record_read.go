package memory

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
	"git-claw/internal/record"
)

// A RecordRef names a record: by its slug or, for a type with a key such as state, by the key's fields.
type RecordRef struct {
	Type, Slug string
	Fields     map[string]string
}

// slugOf returns the slug that a reference stands for.
func (v *View) slugOf(ref RecordRef) (string, error) {
	types, err := v.recordTypes()
	if err != nil {
		return "", err
	}
	t, err := types.Find(ref.Type)
	switch {
	case err != nil:
		return "", fault.Usage.Wrap(err, "see `git claw record types`")
	case t.Key == nil && ref.Slug == "":
		return "", fault.Usage.New("the "+t.Name+" needs a slug", "give a short name after the type, such as: "+t.Name+" ship-v2")
	case t.Key == nil, ref.Slug != "" && len(ref.Fields) == 0:
		return ref.Slug, nil
	}
	var d record.Doc
	if err := t.Fill(&d, ref.Fields); err != nil {
		return "", fault.Usage.Wrap(err, "a "+t.Name+" is named by its fields "+strings.Join(t.Key, ", "))
	}
	slug := t.SlugOf(d)
	if ref.Slug != "" && ref.Slug != slug {
		return "", fault.Usage.New("a "+t.Name+" takes its slug from its fields "+strings.Join(t.Key, ", "), "leave out the slug")
	}
	return slug, nil
}

// Record returns a record with its body. The version is empty for the current
// one, a number or commit as RecordHistory lists them, or "draft" for a skill's draft.
func (w *Workspace) Record(ref RecordRef, version string) (Record, error) {
	v, err := w.View()
	if err != nil {
		return Record{}, err
	}
	slug, err := v.slugOf(ref)
	if err != nil {
		return Record{}, err
	}
	draft, err := v.locateRecord(ref.Type, slug)
	f := draft
	switch {
	case err != nil:
	case version == "":
		f, err = v.RecordFile(ref.Type, slug)
	case version == "draft":
		err = f.load(v.Read)
	default:
		var source string
		if f.Path, source, err = v.recordAt(f, version); err == nil {
			err = f.load(func(string) (string, error) { return v.masked(source), nil })
		}
	}
	if err != nil {
		return Record{}, err
	}
	if !f.Exists {
		return Record{}, f.missing()
	}
	if version == "" && f.Path != draft.Path && (draft.load(v.Read) != nil || draft.Exists) {
		w.Notice("a newer draft waits; read it with `git claw record get skill " + f.Slug + " --version draft`")
	}
	r := f.present(v.Now())
	r.Facts = v.linkedFacts(r.Name())
	return r, nil
}

// linkedFacts returns what the accepted proposals that link to a record say, as long as memory still does.
func (v *View) linkedFacts(link string) (facts []string) {
	for _, project := range append([]string{""}, v.Projects()...) {
		for _, archive := range []bool{true, false} {
			file := v.ledgerOf(project, archive)
			source, _ := v.current(file)
			if !strings.Contains(source, link) {
				continue
			}
			memory, _ := v.Read(v.spelled(layout.MemoryOf(project)))
			all, _ := v.proposalsIn(file)
			for _, p := range all {
				if p.Status == proposal.Accepted && slices.Contains(p.Links, link) && p.Entry() != "" &&
					strings.Contains("\n"+memory+"\n", "\n"+p.Entry()+"\n") && !slices.Contains(facts, p.Content) {
					facts = append(facts, p.Content)
				}
			}
		}
	}
	return facts
}

// A RecordsRequest selects records. An empty field selects all.
type RecordsRequest struct {
	Type   string
	Status string
	Link   string // only those that link to this
}

// Records lists records by type and slug, without their bodies.
func (w *Workspace) Records(r RecordsRequest) ([]Record, error) {
	v, err := w.View()
	if err != nil {
		return nil, err
	}
	types, err := v.recordTypes()
	if err != nil {
		return nil, err
	}
	var only record.Type
	var link record.Link
	if r.Type != "" {
		only, err = types.Find(r.Type)
	}
	if r.Link != "" && err == nil {
		link, err = types.ParseLink(r.Link)
	}
	if err == nil && r.Status != "" {
		err = only.CheckStatus(strings.ToLower(r.Status))
	}
	if err != nil {
		return nil, fault.Usage.Wrap(err, "see `git claw record types`")
	}
	files, err := v.RecordFiles(func(t record.Type) bool { return r.Type == "" || t.Name == only.Name })
	records := []Record{}
	for _, f := range files {
		rec := f.present(v.Now())
		if rec.Body = ""; (r.Status == "" || strings.EqualFold(r.Status, rec.Status)) && (r.Link == "" || slices.Contains(rec.Links, link)) {
			records = append(records, rec)
		}
	}
	return records, err
}

const (
	recordsShare = 0.05
	// maxSkills is how many skills a context names.
	maxSkills = 25
)

// recordParts returns the active records and the enabled skills, a line each.
// Of the records, a sub-agent gets those of its projects.
func (v *View) recordParts(projects []string) []part {
	files, _ := v.RecordFiles(func(t record.Type) bool { return t.Shown != nil || t.Name == record.Skill })
	records := part{title: "Active records (git claw record get TYPE SLUG)", share: recordsShare}
	skills := part{title: "Skills (git claw record get skill NAME)", share: recordsShare}
	more := 0
	for _, f := range files {
		ours := slices.ContainsFunc(projects, func(p string) bool {
			p = strings.ToLower(p)
			return strings.EqualFold(f.Doc.Get("project"), p) || f.Type.Name == "project" && f.Slug == p || slices.Contains(f.Doc.List(record.Links), "project/"+p)
		})
		line := func(name string) *unit {
			return &unit{text: markdown.Bullet(strings.TrimSuffix(name+": "+f.present(time.Time{}).Line(), ": ")), tight: true}
		}
		switch enabled := f.Type.Name == record.Skill && f.status() == "enabled"; {
		case enabled && len(skills.units) == maxSkills:
			more++
		case enabled:
			skills.units = append(skills.units, line(f.Slug))
		case slices.Contains(f.Type.Shown, f.status()) && (ours || !v.subAgent()):
			records.units = append(records.units, line(f.Type.Name+"/"+f.Slug))
		}
	}
	if more > 0 {
		skills.title = fmt.Sprintf("%d of %d skills (git claw record list skill)", maxSkills, maxSkills+more)
	}
	return []part{records, skills}
}
