package mcp

import (
	"cmp"
	"maps"

	"git-claw/internal/fault"
	"git-claw/internal/record"
	"git-claw/memory"
)

type recordsArgs struct {
	Action  string `json:"action" enum:"list get history types"`
	Type    string `json:"type,omitempty"`
	Slug    string `json:"slug,omitempty"`
	Status  string `json:"status,omitempty"`
	Version string `json:"version,omitempty"`
	Skip    int    `json:"skip,omitempty"`
}

// A recordsResult holds the one part that an action gives.
type recordsResult struct {
	Record   *memory.Record         `json:"record,omitzero"`
	Records  []memory.Record        `json:"records,omitzero"`
	Versions []memory.RecordVersion `json:"versions,omitzero"`
	Types    record.Types           `json:"types,omitzero"`
	Total    int                    `json:"total"`
}

type putArgs struct {
	Type    string            `json:"type"`
	Slug    string            `json:"slug,omitempty" jsonschema:"none for state"`
	Fields  map[string]string `json:"fields,omitempty" jsonschema:"such as title, status; state needs kind, repo, id"`
	Body    *string           `json:"body,omitempty"`
	Links   []string          `json:"links,omitempty" jsonschema:"TYPE/SLUG, pr:OWNER/NAME#N, commit:HASH or URL"`
	Unlinks []string          `json:"unlinks,omitempty"`
	Clear   []string          `json:"clear,omitempty" jsonschema:"fields to remove, or body"`
}

type sessionArgs struct {
	Action    string `json:"action" enum:"open topic decision work follow-up close"`
	ID        string `json:"id,omitempty" jsonschema:"the slug that open gave"`
	Text      string `json:"text,omitempty" jsonschema:"title, event or closing note"`
	Project   string `json:"project,omitempty"`
	Untrusted bool   `json:"untrusted,omitempty"`
}

type sessionResult struct {
	Session memory.Record `json:"session,omitzero"`
	Event   memory.Logged `json:"event,omitzero"`
}

type skillArgs struct {
	Name    string `json:"name"`
	Disable bool   `json:"disable,omitempty"`
}

// addRecords offers goals, projects, contacts, plans, live state, skills and sessions.
func (s *server) addRecords() {
	add(s, "memory_records", reads, "Read records: goal, project, contact, plan, state (of a PR, branch or deployment), skill, session.", readRecords)
	add(s, "memory_record_put", writes, "Create a record or change the parts given. A skill stays a draft until enabled.",
		func(w *memory.Workspace, a putArgs) (memory.Record, error) {
			ref := memory.RecordRef{Type: a.Type, Slug: a.Slug, Fields: map[string]string{}}
			for _, name := range a.Clear {
				if name == "body" {
					a.Body = cmp.Or(a.Body, new(""))
				} else {
					ref.Fields[name] = ""
				}
			}
			maps.Copy(ref.Fields, a.Fields)
			return w.PutRecord(memory.RecordRequest{RecordRef: ref, Body: a.Body, Links: a.Links, Unlinks: a.Unlinks})
		})
	add(s, "memory_session", writes, "Record a conversation: open it, add events (they are logged too), close it.", session)
	add(s, "memory_enable_skill", decides, "Enable a skill's draft. Only on the owner's word.",
		func(w *memory.Workspace, a skillArgs) (memory.Record, error) {
			if a.Disable {
				return w.DisableSkill(a.Name)
			}
			return w.EnableSkill(a.Name)
		})
}

func readRecords(w *memory.Workspace, a recordsArgs) (recordsResult, error) {
	switch ref := (memory.RecordRef{Type: a.Type, Slug: a.Slug}); a.Action {
	case "get":
		one, err := w.Record(ref, a.Version)
		return recordsResult{Record: &one, Total: 1}, err
	case "history":
		all, err := w.RecordHistory(ref)
		return recordsResult{Versions: pageOf(all, a.Skip), Total: len(all)}, err
	case "types":
		all, err := w.RecordTypes()
		return recordsResult{Types: all, Total: len(all)}, err
	}
	all, err := w.Records(memory.RecordsRequest{Type: a.Type, Status: a.Status})
	return recordsResult{Records: pageOf(all, a.Skip), Total: len(all)}, err
}

func session(w *memory.Workspace, a sessionArgs) (r sessionResult, err error) {
	if a.ID == "" && a.Action != "open" {
		return r, fault.Usage.New("the session's id is missing", "give the slug that the action open returned")
	}
	if a.Untrusted && (a.Action == "open" || a.Action == "close") {
		return r, fault.Usage.New("only an event can be marked as untrusted", "add that text as a topic")
	}
	switch a.Action {
	case "open":
		r.Session, err = w.OpenSession(memory.SessionRequest{ID: a.ID, Title: a.Text, Project: a.Project})
	case "close":
		r.Session, err = w.CloseSession(a.ID, a.Text)
	default:
		r.Event, err = w.AddEvent(memory.EventRequest{Session: a.ID, Kind: a.Action, Text: a.Text, Untrusted: a.Untrusted})
	}
	return r, err
}
