package memory

import (
	"fmt"
	"slices"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/proposal"
	"git-claw/templates"
)

// A Project is a part of memory with its own facts, state and proposals.
type Project struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

func checkProjectName(name string) error {
	if !layout.ValidName(name) {
		return fault.Usage.New(fmt.Sprintf("%q cannot name a project", name), "use up to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit")
	}
	return nil
}

// spellings returns a project, and then those that other machines made under its name in another letter case.
func (v *View) spellings(project string) []string {
	others := slices.DeleteFunc(v.Projects(), func(name string) bool { return name == project || !strings.EqualFold(name, project) })
	return append([]string{project}, others...)
}

// NewProject lays down a project's skeleton.
func (w *Workspace) NewProject(name string) (Project, error) {
	if err := checkProjectName(name); err != nil {
		return Project{}, err
	}
	if strings.EqualFold(name, proposal.Global) {
		return Project{}, fault.Usage.New(fmt.Sprintf("%q is the scope of the workspace's own memory", name), "give the project another name")
	}
	_, err := w.Write(func(tx *Tx) error {
		if taken, err := tx.Project(name); err == nil {
			return fault.Failed.New(fmt.Sprintf("the project %q exists already", taken), "use it with --project "+taken)
		}
		tx.Subject = "Add the project " + name
		for file, source := range templates.Project(name) {
			if err := tx.Put(layout.Dir(name)+"/"+file, source); err != nil {
				return err
			}
		}
		return nil
	})
	return Project{name, layout.Dir(name)}, err
}

// Projects lists the projects by name.
func (w *Workspace) Projects() ([]Project, error) {
	v, err := w.View()
	if err != nil {
		return nil, err
	}
	projects := []Project{}
	for _, name := range v.Projects() {
		projects = append(projects, Project{name, layout.Dir(name)})
	}
	return projects, nil
}
