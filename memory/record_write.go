package memory

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"git-claw/internal/fault"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/record"
)

// A RecordRequest creates a record or changes one. What it leaves out stays,
// except in a type with a key, such as state, whose records are replaced whole.
type RecordRequest struct {
	RecordRef              // an empty value in Fields removes that field
	Body           *string // nil keeps the body
	Links, Unlinks []string
	// Import is a whole file, such as a SKILL.md. The other fields apply on top of it.
	Import string
}

// PutRecord writes a record. A skill is written as a draft, whoever asks.
func (w *Workspace) PutRecord(r RecordRequest) (Record, error) {
	return w.writeRecord(func(tx *Tx) (f RecordFile, err error) {
		r, err := tx.cleanRecord(r)
		if err != nil {
			return f, err
		}
		imported, err := record.Parse(r.Import)
		if err != nil {
			return f, fault.Usage.Wrap(fmt.Errorf("the imported file: %w", err), "mend that line")
		}
		if r.Type == record.Skill {
			r.Slug = cmp.Or(r.Slug, imported.Get("name"))
		}
		slug, err := tx.slugOf(r.RecordRef)
		if err != nil {
			return f, err
		}
		return tx.EditRecord(r.Type, slug, func(f *RecordFile) error {
			if err := f.unmanaged(); err != nil {
				return err
			}
			switch {
			case f.Type.Name == record.Skill:
				if err := tx.startDraft(f, imported, r.Import != ""); err != nil {
					return err
				}
			case f.Type.Key != nil:
				f.Doc = record.Doc{}
			}
			return tx.fillRecord(f, r, imported)
		})
	})
}

// writeRecord commits what edit does, and returns the record that it names.
// What was written there by hand is committed first, and so stays as a version.
func (w *Workspace) writeRecord(edit func(*Tx) (RecordFile, error)) (r Record, err error) {
	write := func(tx *Tx) error {
		f, err := edit(tx)
		r = f.present(tx.Now())
		return err
	}
	var saved bool
	_, err = w.Write(func(tx *Tx) (err error) {
		if err = write(tx); err == nil {
			saved, err = tx.saveHandEditsInstead()
		}
		return err
	})
	if err == nil && saved {
		_, err = w.Write(write)
	}
	return r, err
}

// saveHandEditsInstead turns a commit that changes records with unsaved edits into one that only saves those.
func (tx *Tx) saveHandEditsInstead() (bool, error) {
	saving := newTx(tx.View)
	for path, f := range tx.files {
		if !f.touched || f.disk == nil || sameText(f.disk, f.headRaw) || layout.Classify(path).Class != layout.Record {
			continue
		}
		if ignored, _ := tx.w.repo.Ignored(path); len(ignored) > 0 {
			continue
		}
		if u := saving.unsaved(git.Dirty{Path: path}); u.fate != committed {
			return false, fault.Failed.New(path+" "+u.Reason, "first run `"+u.Hint+"`")
		}
		saving.take(path, saving.files[path])
		saving.Subject = "Save " + path
	}
	if saving.Subject != "" {
		*tx = *saving
	}
	return saving.Subject != "", nil
}

// EditRecord changes a record in this commit, and stamps it if it is now
// different. Text from users must have been through Clean.
func (tx *Tx) EditRecord(typeName, slug string, change func(*RecordFile) error) (RecordFile, error) {
	f, err := tx.locateRecord(typeName, slug)
	if err == nil {
		err = f.load(tx.Text)
	}
	if err != nil {
		return f, err
	}
	before := f.Doc.String()
	if err := change(&f); err != nil {
		return f, err
	}
	// A skill's front matter is read by other programs, so it holds nothing of ours.
	if f.Doc.String() != before && f.Type.Name != record.Skill {
		f.Doc.Stamp(string(tx.w.Role), tx.Now())
	}
	tx.Subject, f.Exists = cmp.Or(tx.Subject, "Put "+f.Type.Name+"/"+f.Slug), true
	return f, tx.Put(f.Path, f.Doc.String())
}

func (f RecordFile) unmanaged() error {
	if f.Type.Command != "" {
		return fault.Usage.New("a "+f.Type.Name+" is not written by hand", "see `"+f.Type.Command+" -h`")
	}
	return nil
}

func (tx *Tx) cleanRecord(r RecordRequest) (_ RecordRequest, err error) {
	clean := func(s string) string {
		s, cleanErr := tx.Clean(s)
		err = cmp.Or(err, cleanErr)
		return s
	}
	fields := map[string]string{}
	for key, value := range r.Fields {
		fields[key] = clean(value)
	}
	if r.Fields, r.Slug, r.Import = fields, clean(r.Slug), clean(r.Import); r.Body != nil {
		r.Body = new(clean(*r.Body))
	}
	return r, err
}

func (tx *Tx) fillRecord(f *RecordFile, r RecordRequest, imported record.Doc) error {
	fields, links := map[string]string{}, slices.Concat(imported.List(record.Links), r.Links)
	if r.Import != "" && f.Type.Name != record.Skill {
		f.Doc.SetText(imported.Text())
		for _, key := range imported.Keys() {
			if key == record.Title || key == record.Status || !record.Common(key) {
				fields[key] = imported.Get(key)
			}
		}
	}
	maps.Copy(fields, r.Fields)
	if err := f.Type.Fill(&f.Doc, fields); err != nil {
		return fault.Usage.Wrap(err, "see `git claw record types`")
	}
	if r.Body != nil {
		f.Doc.SetText(*r.Body)
	}
	all := f.Doc.List(record.Links)
	for _, s := range r.Unlinks {
		link, _ := f.types.ParseLink(s)
		at := slices.IndexFunc(all, func(has string) bool { return has == s || has == link.String() })
		if at < 0 {
			return fault.Failed.New(fmt.Sprintf("%s/%s has no link %q", f.Type.Name, f.Slug, s), "see its links with `git claw record get`")
		}
		all = slices.Delete(all, at, at+1)
	}
	for _, s := range links {
		link, err := tx.link(s)
		if err != nil {
			return err
		}
		if !slices.Contains(all, link) {
			all = append(all, link)
		}
	}
	f.Doc.SetList(record.Links, all)
	return nil
}

// link checks a link, and returns it in its stored form. One to a record must lead somewhere.
func (tx *Tx) link(s string) (string, error) {
	s, err := tx.Clean(s)
	if err != nil {
		return "", err
	}
	types, err := tx.recordTypes()
	if err != nil {
		return "", err
	}
	link, err := types.ParseLink(s)
	if err != nil || !link.IsRecord() {
		return link.String(), fault.Usage.Wrap(err, "")
	}
	f, err := tx.RecordFile(link.Type, link.Target)
	if err == nil && !f.Exists {
		err = fault.Failed.New(fmt.Sprintf("the link %s leads nowhere: there is no such %s", link, link.Type), "see `git claw record list "+link.Type+"`")
	}
	return link.String(), err
}

// RemoveRecord deletes a record, or a skill's draft, that no other links to. Its history stays.
func (w *Workspace) RemoveRecord(ref RecordRef) (Record, error) {
	return w.writeRecord(func(tx *Tx) (f RecordFile, err error) {
		if f, err = tx.writable(ref); err != nil {
			return f, err
		}
		shown, _ := tx.RecordFile(ref.Type, f.Slug)
		switch name := f.Type.Name + "/" + f.Slug; {
		case !tx.Exists(f.Path) && shown.Exists && shown.Path != f.Path:
			return f, fault.Failed.New("the skill "+f.Slug+" is enabled", "first run `git claw record disable "+f.Slug+"`")
		case !tx.Exists(f.Path):
			return f, f.missing()
		case shown.Path == f.Path:
			others, _ := tx.RecordFiles(func(record.Type) bool { return true })
			for _, other := range others {
				if other.Path != f.Path && slices.Contains(other.Doc.List(record.Links), name) {
					return f, fault.Failed.New(fmt.Sprintf("%s/%s links to %s", other.Type.Name, other.Slug, name), "take that link out with `git claw record put --unlink`, or change the status instead")
				}
			}
		}
		if tx.Subject = "Remove " + f.Type.Name + "/" + f.Slug; shown.Path != f.Path {
			tx.Subject = "Remove the draft of skill/" + f.Slug
			tx.Notice("the enabled skill stays; `git claw record disable " + f.Slug + "` takes it out of use")
		}
		return f, tx.Remove(f.Path)
	})
}

// writable locates a record of a type that anyone may write.
func (v *View) writable(ref RecordRef) (RecordFile, error) {
	slug, err := v.slugOf(ref)
	if err != nil {
		return RecordFile{}, err
	}
	f, err := v.locateRecord(ref.Type, slug)
	return f, cmp.Or(err, f.unmanaged())
}
