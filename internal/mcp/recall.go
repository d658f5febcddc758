package mcp

import "git-claw/memory"

type contextArgs struct {
	Query   string `json:"query,omitempty" jsonschema:"the topic, to add its best hits"`
	Project string `json:"project,omitempty"`
	Budget  int    `json:"budget,omitempty" jsonschema:"characters"`
}

type contextResult struct {
	Text string `json:"text"`
}

type searchArgs struct {
	Query      string  `json:"query"`
	MaxResults int     `json:"maxResults,omitempty"`
	MinScore   float64 `json:"minScore,omitempty" jsonschema:"ignored"` // OpenClaw's, on a scale that these scores do not have
	Project    string  `json:"project,omitempty"`
	Since      string  `json:"since,omitempty" jsonschema:"YYYY-MM-DD"`
	Until      string  `json:"until,omitempty"`
}

type searchResult struct {
	Results []memory.Hit `json:"results"`
}

type getArgs struct {
	Path  string `json:"path"`
	From  int    `json:"from,omitempty" jsonschema:"first line, from 1"`
	Lines int    `json:"lines,omitempty"`
}

// addRecall offers the tools that only read.
func (s *server) addRecall() {
	add(s, "memory_context", reads, "What to read at the start: curated memory, state of the work, open loops, recent log.",
		func(w *memory.Workspace, a contextArgs) (contextResult, error) {
			c, err := w.Context(memory.ContextRequest{Query: a.Query, Project: a.Project, Budget: a.Budget})
			return contextResult{c.Text}, err
		})
	add(s, "memory_search", reads, "Search all memory with a question or key words, best hits first. Quoted phrases are exact.",
		func(w *memory.Workspace, a searchArgs) (searchResult, error) {
			hits, err := w.Search(memory.SearchRequest{Query: a.Query, Limit: a.MaxResults, Project: a.Project, Since: a.Since, Until: a.Until})
			return searchResult{hits}, err
		})
	add(s, "memory_get", reads, "Read lines of a memory file, such as around a search hit.",
		func(w *memory.Workspace, a getArgs) (memory.Passage, error) {
			return w.Get(memory.GetRequest(a))
		})
	add(s, "memory_status", reads, "Health: proposals that wait, edits not in effect, failed jobs.",
		func(w *memory.Workspace, _ struct{}) (memory.Status, error) { return w.Status() })
}
