package memory

import (
	"fmt"
	"os"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/policy"
	"git-claw/internal/record"
)

// enabledSkill returns the unread file in skills/ that belongs to a draft.
func (v *View) enabledSkill(draft RecordFile) RecordFile {
	return RecordFile{Type: draft.Type, Slug: draft.Slug, Path: v.spelled("skills/" + draft.Slug + "/SKILL.md"), types: draft.types}
}

// skillPaths returns the files in skills/ by name. Those that nobody approved read as empty.
func (v *View) skillPaths() map[string]string {
	paths := map[string]string{}
	entries, _ := os.ReadDir(v.w.abs("skills"))
	for _, e := range entries {
		if e.IsDir() {
			paths[strings.ToLower(e.Name())] = v.spelled("skills/" + e.Name() + "/SKILL.md")
		}
	}
	return paths
}

// startDraft gives a draft the text that a put starts from: an import, the draft so far, or the enabled skill.
func (tx *Tx) startDraft(f *RecordFile, imported record.Doc, isImport bool) error {
	if isImport {
		f.Doc = imported
	} else if !f.Exists {
		enabled := tx.enabledSkill(*f)
		if err := enabled.load(tx.Read); err != nil {
			return err
		}
		f.Doc = enabled.Doc
	}
	f.Doc.Set("name", f.Slug)
	tx.Notice("this is a draft until the coordinator or the owner runs `git claw record enable " + f.Slug + "`")
	return nil
}

// EnableSkill moves a draft into skills/, where agents load it.
func (w *Workspace) EnableSkill(name string) (Record, error) { return w.moveSkill(name, true) }

// DisableSkill makes a skill a draft again. Other files in its folder stay.
func (w *Workspace) DisableSkill(name string) (Record, error) { return w.moveSkill(name, false) }

func (w *Workspace) moveSkill(name string, enable bool) (Record, error) {
	return w.writeRecord(func(tx *Tx) (RecordFile, error) {
		if err := tx.require(policy.Deciding, "enable or disable a skill"); err != nil {
			return RecordFile{}, err
		}
		from, err := tx.locateRecord(record.Skill, strings.TrimPrefix(name, record.Skill+"/"))
		if err != nil {
			return from, err
		}
		to := tx.enabledSkill(from)
		if tx.Subject = "Enable skill/" + from.Slug; !enable {
			from, to, tx.Subject = to, from, "Disable skill/"+from.Slug
		}
		source, err := tx.Text(from.Path)
		if err == nil && source != "" {
			err = from.load(tx.Text)
		}
		switch {
		case err != nil:
			return to, err
		case !enable && tx.files[from.Path].edited():
			return to, fault.Failed.New(from.Path+" has edits that are not committed, and agents would still load it",
				"commit them with `git claw save --accept`, or undo them with git, and disable it again")
		case source == "" && tx.Exists(to.Path): // it is so already
			err = to.load(tx.Text)
			return to, err
		case source == "":
			return to, from.missing()
		case enable && from.Doc.Get("description") == "":
			return to, fault.Failed.New(fmt.Sprintf("the draft of %s has no description", from.Slug), "add one: git claw record put skill "+from.Slug+" description=TEXT")
		case enable || !tx.Exists(to.Path): // a newer draft stays
			err = tx.Put(to.Path, source)
		}
		if err == nil {
			err = to.load(tx.Text)
		}
		if err == nil {
			err = tx.Remove(from.Path)
		}
		return to, err
	})
}
