package team

import (
	"cmp"
	"path/filepath"
	"strings"
	"text/template"

	"git-claw/internal/text"
	"git-claw/memory"
	"git-claw/templates"
)

// prompt returns what an agent reads at the start of a turn. A conversation that goes on gets only the messages.
func (t *Team) prompt(j job, messages []message) (string, error) {
	var told []string
	for _, m := range messages {
		told = append(told, m.text)
	}
	if j.Session != "" && told != nil {
		return strings.Join(told, "\n\n") + "\n", nil
	}
	v, err := t.w.View()
	if err != nil {
		return "", err
	}
	read := func(path string) string {
		source, readErr := v.Read(path)
		err = cmp.Or(err, readErr)
		return strings.TrimSpace(source)
	}
	context, err := t.w.Context(memory.ContextRequest{Project: j.Project, Query: text.Excerpt(j.Prompt, 500)})
	parts := struct {
		job
		MCP                           bool
		Team, Spec, RepoNote, Context string
		Messages                      []string
	}{
		j, j.Agent.Sandboxed(), read("AGENTS.md"), read(j.specFile()),
		read("repos/" + strings.TrimSuffix(filepath.Base(j.Repo), ".git") + ".md"), strings.TrimSpace(context.Text), told,
	}
	if err != nil {
		return "", err
	}
	var prompt strings.Builder
	err = template.Must(template.New("task").Parse(templates.Agent("task"))).Execute(&prompt, parts)
	return prompt.String(), err
}

func (j job) specFile() string { return "roles/" + string(j.Role) + ".md" }
