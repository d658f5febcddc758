package memory

import (
	"fmt"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/summary"
)

// A Scope says whose rolling state is meant: the workspace's, a project's, or that of a role in a project.
type Scope struct {
	Project string `json:"project,omitempty"`
	Role    string `json:"role,omitempty"`
}

// scope checks a scope, and spells it as the workspace does.
func (v *View) scope(s Scope) (_ Scope, err error) {
	if s.Role = strings.ToLower(s.Role); s.Role != "" && !layout.ValidName(s.Role) {
		return s, fault.Usage.New(fmt.Sprintf("%q cannot name a role", s.Role), "use a name of letters, digits and dashes")
	}
	s.Project, err = v.Project(s.Project)
	return s, err
}

// within returns a project alone or, for "", the global scope and every project.
func (v *View) within(project string) []string {
	if project != "" {
		return []string{project}
	}
	return append([]string{""}, v.Projects()...)
}

// stateFile returns the path of one of a scope's files.
func (v *View) stateFile(s Scope, name string) (string, error) {
	s, err := v.scope(s)
	if err == nil && s.Role != "" && s.Project == "" {
		err = fault.Usage.New("a role keeps its state in a project", "add --project NAME")
	}
	if s.Role != "" {
		name = "agents/" + s.Role + "/" + name
	}
	return v.spelled(layout.Dir(s.Project) + "/" + name), err
}

// editState edits a file of rolling state. It refuses another role's file before the gate would, with a better hint.
func (tx *Tx) editState(path string, change func(source string) (string, error)) error {
	if role := layout.Classify(path).Role; role != "" && !strings.EqualFold(role, string(tx.w.Role)) && !tx.Decides() {
		return fault.Refused.New(fmt.Sprintf("%s is for %s, the coordinator and the owner to change, and your role is %s", path, role, tx.w.Role),
			"leave out --role to use the project's own file")
	}
	return tx.Edit(path, change)
}

// A Summary says where the work of a scope stands.
type Summary struct {
	Path string `json:"path"`
	summary.Summary
}

// Summary returns a scope's summary. One that was never written has empty sections.
func (w *Workspace) Summary(scope Scope) (s Summary, err error) {
	v, err := w.View()
	if err != nil {
		return s, err
	}
	if s.Path, err = v.stateFile(scope, summary.File); err != nil {
		return s, err
	}
	source, err := v.Read(s.Path)
	if err == nil {
		s.Summary, err = summary.Parse(source)
	}
	return s, err
}

// A SummaryRequest replaces one section of a summary.
type SummaryRequest struct {
	Scope
	Section string // objective, state, decisions or next
	Text    string // empty clears the section
}

// SetSummary replaces what a section says, and returns the whole summary.
func (w *Workspace) SetSummary(r SummaryRequest) (Summary, error) {
	section, err := summary.ParseSection(r.Section)
	if err != nil {
		return Summary{}, err
	}
	_, err = w.Write(func(tx *Tx) error {
		path, err := tx.stateFile(r.Scope, summary.File)
		if err != nil {
			return err
		}
		body, err := tx.Clean(r.Text)
		if err != nil {
			return err
		}
		tx.Subject = fmt.Sprintf("Set %s in %s", section, path)
		return tx.editState(path, func(source string) (string, error) { return summary.Set(source, section, body) })
	})
	if err != nil {
		return Summary{}, err
	}
	return w.Summary(r.Scope)
}
