package memory

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/markdown"
	"git-claw/internal/record"
	"git-claw/internal/text"
)

// A SessionRequest opens the record of a conversation.
type SessionRequest struct {
	ID      string // empty for a new one
	Title   string
	Project string
}

// OpenSession opens a session, and its Slug is the ID. One that is open already is returned as it stands.
func (w *Workspace) OpenSession(r SessionRequest) (Record, error) {
	return w.writeRecord(func(tx *Tx) (RecordFile, error) {
		title, errTitle := tx.Clean(r.Title)
		project, err := tx.Project(r.Project)
		if err = cmp.Or(err, errTitle); err != nil {
			return RecordFile{}, err
		}
		id := cmp.Or(r.ID, tx.Now().Format("20060102-")+rand.Text()[:6])
		return tx.EditRecord(record.Session, id, func(f *RecordFile) error {
			if f.Exists {
				return f.checkOpen()
			}
			return f.Type.Fill(&f.Doc, map[string]string{"title": title, "project": project, "role": string(w.Role), "opened": tx.Now().Format(time.RFC3339)})
		})
	})
}

func (f *RecordFile) checkOpen() error {
	switch {
	case !f.Exists:
		return f.missing()
	case f.status() != "open":
		return fault.Failed.New("the session "+f.Slug+" is closed", "open another with `git claw record session open`")
	}
	return nil
}

// An eventKind is a sort of event, with its heading in a summary and the kind by which distillation knows it in the log.
type eventKind struct{ name, heading, logged string }

func eventKinds() []eventKind {
	return []eventKind{{"topic", "Topics", "topic"}, {"decision", "Decisions", "decision"}, {"work", "Work done", "done"}, {"follow-up", "Follow-ups", "todo"}}
}

// An EventRequest says what happened in a session.
type EventRequest struct {
	Session   string
	Kind      string // topic, decision, work or follow-up
	Text      string
	Untrusted bool
}

// AddEvent writes an event into the daily log, from where it is distilled, and into its session.
func (w *Workspace) AddEvent(r EventRequest) (logged Logged, err error) {
	kind := strings.NewReplacer("_", "-", " ", "-", "followup", "follow-up").Replace(strings.ToLower(r.Kind))
	at := slices.IndexFunc(eventKinds(), func(k eventKind) bool { return k.name == strings.TrimSuffix(kind, "-done") || k.logged == kind })
	if at < 0 {
		return logged, fault.Usage.New(fmt.Sprintf("unknown kind of event %q", r.Kind), "use topic, decision, work or follow-up")
	}
	commit, err := w.Write(func(tx *Tx) error {
		said, err := tx.Clean(r.Text)
		if err != nil {
			return err
		}
		_, err = tx.EditRecord(record.Session, r.Session, func(f *RecordFile) error {
			if err := f.checkOpen(); err != nil {
				return err
			}
			tx.Subject = "Add an event to session/" + f.Slug
			stamp := markdown.Stamp{Time: tx.Now().Format("15:04"), Role: string(w.Role), Kind: eventKinds()[at].name, Untrusted: r.Untrusted}
			f.Doc.SetText(strings.TrimSpace(f.Doc.Text() + "\n" + stamp.Entry(said)))
			logged, err = tx.Log(LogRequest{Text: said, Kind: eventKinds()[at].logged, Project: f.Doc.Get("project"), Untrusted: r.Untrusted})
			return err
		})
		return err
	})
	logged.Commit = commit
	return logged, err
}

// CloseSession closes a session. Its body becomes a summary: the note, if there is one, and the events by kind.
func (w *Workspace) CloseSession(id, note string) (Record, error) {
	return w.writeRecord(func(tx *Tx) (RecordFile, error) {
		note, err := tx.Clean(note)
		if err != nil {
			return RecordFile{}, err
		}
		return tx.EditRecord(record.Session, id, func(f *RecordFile) error {
			if err := f.checkOpen(); err != nil {
				return err
			}
			entries, err := markdown.Parse(f.Doc.Text())
			if err != nil {
				return err
			}
			tx.Subject = "Close session/" + f.Slug
			f.Doc.Set(record.Status, "closed")
			f.Doc.Set("closed", tx.Now().Format(time.RFC3339))
			f.Doc.SetText(summarizeEvents(note, entries))
			return nil
		})
	})
}

func summarizeEvents(note string, entries []markdown.Entry) string {
	var parts []string
	if note != "" {
		parts = append(parts, markdown.Bullet(note))
	}
	byKind := map[string][]string{}
	for _, e := range entries {
		if slices.ContainsFunc(eventKinds(), func(k eventKind) bool { return k.name == e.Stamp.Kind }) {
			byKind[e.Stamp.Kind] = append(byKind[e.Stamp.Kind], e.Text)
		} else {
			parts = append(parts, e.Text) // what a person added
		}
	}
	for _, k := range eventKinds() {
		if events := byKind[k.name]; events != nil {
			parts = append(parts, "## "+k.heading, strings.TrimSuffix(text.Join(events), "\n"))
		}
	}
	return strings.Join(parts, "\n\n")
}
