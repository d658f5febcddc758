package mcp

import (
	"cmp"

	"git-claw/internal/fault"
	"git-claw/memory"
)

type scopeArgs struct {
	Project string `json:"project,omitempty"`
	Role    string `json:"role,omitempty" jsonschema:"a sub-agent's own files in the project"`
}

type loopArgs struct {
	Action   string   `json:"action" enum:"list open update close"`
	ID       string   `json:"id,omitempty"`
	Title    *string  `json:"title,omitempty"`
	Next     *string  `json:"next,omitempty"`
	Blocked  *string  `json:"blocked,omitempty"`
	Assigned *string  `json:"assigned,omitempty"`
	Clear    []string `json:"clear,omitempty" enum:"next blocked assigned" jsonschema:"fields to empty"`
	Skip     int      `json:"skip,omitempty"`
	scopeArgs
}

type loopsResult struct {
	Loops []memory.Loop `json:"loops"`
	Total int           `json:"total"`
}

type summaryArgs struct {
	Section string `json:"section,omitempty" enum:"objective state decisions next"`
	Text    string `json:"text,omitempty"`
	Clear   bool   `json:"clear,omitempty" jsonschema:"empty the section"`
	scopeArgs
}

// addState offers the rolling state: loops and summaries.
func (s *server) addState() {
	add(s, "memory_loop", writes, "Tasks to come back to. Open one by title; update or close it by id.", loop)
	add(s, "memory_summary", writes, "Where the work stands. With text, replaces a section; without, only reads.",
		func(w *memory.Workspace, a summaryArgs) (memory.Summary, error) {
			if a.Text == "" && !a.Clear {
				return w.Summary(memory.Scope(a.scopeArgs))
			}
			return w.SetSummary(memory.SummaryRequest{Scope: memory.Scope(a.scopeArgs), Section: a.Section, Text: a.Text})
		})
}

func loop(w *memory.Workspace, a loopArgs) (result loopsResult, err error) {
	r := memory.LoopRequest{Scope: memory.Scope(a.scopeArgs), ID: a.ID, Title: a.Title, Next: a.Next, Blocked: a.Blocked, Assigned: a.Assigned}
	for _, name := range a.Clear {
		field := map[string]**string{"next": &r.Next, "blocked": &r.Blocked, "assigned": &r.Assigned}[name]
		*field = cmp.Or(*field, new(""))
	}
	var one memory.Loop
	switch {
	case a.Action == "list":
		all, err := w.Loops(memory.LoopsRequest{Scope: r.Scope})
		return loopsResult{pageOf(all, a.Skip), len(all)}, err
	case a.Action == "open":
		one, err = w.OpenLoop(r)
	case a.ID == "":
		err = fault.Usage.New("the loop's id is missing", "the action list gives the ids")
	case a.Action == "update":
		one, err = w.UpdateLoop(r)
	default:
		one, err = w.CloseLoop(r.Scope, r.ID)
	}
	return loopsResult{[]memory.Loop{one}, 1}, err
}
