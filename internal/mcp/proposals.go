package mcp

import "git-claw/memory"

type logArgs struct {
	Text      string `json:"text"`
	Kind      string `json:"kind,omitempty" jsonschema:"only if it will last: fact, preference, decision, procedure or lesson"`
	Project   string `json:"project,omitempty"`
	Untrusted bool   `json:"untrusted,omitempty" jsonschema:"from the web, mail or a stranger"`
}

type proposeArgs struct {
	Text       string   `json:"text" jsonschema:"the fact; with removes, the reason"`
	Kind       string   `json:"kind,omitempty" enum:"fact preference decision procedure lesson"`
	Project    string   `json:"project,omitempty"`
	Key        string   `json:"key,omitempty" jsonschema:"a name for the fact; replaces the one that has it"`
	Replaces   []string `json:"replaces,omitempty" jsonschema:"old facts, each by key or unique words"`
	Removes    []string `json:"removes,omitempty" jsonschema:"facts to forget, likewise"`
	Rationale  string   `json:"rationale,omitempty"`
	Sources    []string `json:"sources,omitempty" jsonschema:"PATH:LINE or URL"`
	Links      []string `json:"links,omitempty" jsonschema:"records, as TYPE/SLUG"`
	Confidence float64  `json:"confidence,omitempty" jsonschema:"0 to 1"`
	Untrusted  bool     `json:"untrusted,omitempty"`
}

type proposalsArgs struct {
	Project string `json:"project,omitempty"`
	Status  string `json:"status,omitempty" enum:"pending accepted rejected stale all"`
	Skip    int    `json:"skip,omitempty"`
}

type proposalsResult struct {
	Proposals []memory.Proposal `json:"proposals"`
	Total     int               `json:"total"`
}

type distillArgs struct {
	DryRun bool `json:"dryRun,omitempty"`
}

type decideArgs struct {
	IDs    []string `json:"ids"`
	Reason string   `json:"reason,omitempty"`
}

// page is how many items of a list one call returns.
const page = 25

func pageOf[T any](all []T, skip int) []T {
	rest := all[min(max(skip, 0), len(all)):]
	return append([]T{}, rest[:min(page, len(rest))]...)
}

// addProposals offers the way into curated memory: log, propose, decide.
func (s *server) addProposals() {
	add(s, "memory_log", writes, "Add an entry to today's log. It must make sense alone: name the subject, give dates.",
		func(w *memory.Workspace, a logArgs) (memory.Logged, error) {
			return w.Log(memory.LogRequest{Text: a.Text, Kind: a.Kind, Project: a.Project, Untrusted: a.Untrusted})
		})
	add(s, "memory_propose", writes, "Ask to add, replace or remove a fact in long-term memory. It takes effect once accepted.",
		func(w *memory.Workspace, a proposeArgs) (memory.Proposal, error) {
			return w.Propose(memory.ProposeRequest(a))
		})
	add(s, "memory_distill", writes, "Turn new log entries into proposals and loops.",
		func(w *memory.Workspace, a distillArgs) (memory.DistillResult, error) {
			return w.Distill(memory.DistillRequest{DryRun: a.DryRun})
		})
	add(s, "memory_proposals", reads, "List proposals, 25 at a time; by default the pending ones.",
		func(w *memory.Workspace, a proposalsArgs) (proposalsResult, error) {
			all, err := w.Proposals(memory.ProposalsRequest{Project: a.Project, Status: a.Status})
			return proposalsResult{pageOf(all, a.Skip), len(all)}, err
		})
	add(s, "memory_accept", decides, "Put proposals into long-term memory. Only on the owner's word.",
		func(w *memory.Workspace, a decideArgs) (memory.Decision, error) {
			return w.Accept(memory.DecideRequest{IDs: a.IDs, Reason: a.Reason})
		})
	add(s, "memory_reject", decides, "Turn proposals down for good. Only on the owner's word.",
		func(w *memory.Workspace, a decideArgs) (memory.Decision, error) {
			return w.Reject(memory.DecideRequest{IDs: a.IDs, Reason: a.Reason})
		})
}
