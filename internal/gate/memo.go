package gate

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"git-claw/internal/disk"
	"git-claw/internal/git"
	"git-claw/internal/policy"
)

// A memo holds what has been judged, so that routine checks look at new commits only.
//
// Every ancestor of a tip has been judged. Its state follows from its own
// tree, unless it is in a span.
type memo struct {
	Tips  []git.Hash
	Spans []span

	file    string
	judged  map[git.Hash]bool
	spanOf  map[git.Hash]int
	changed bool
}

// A span is commits that share a state with open violations.
type span struct {
	State   State
	Commits []git.Hash
}

const maxTips = 8

// memoFile names the memo's format. A shallow clone has other baselines than it will once it is whole.
func memoFile(repo *git.Repo) string {
	if repo.Shallow() {
		return filepath.Join(repo.Common, "claw", "gate-1-shallow.json")
	}
	return filepath.Join(repo.Common, "claw", "gate-1.json")
}

// Fresh returns a gate that knows nothing, and saves nothing.
func Fresh(repo *git.Repo) *Gate {
	return &Gate{repo: repo, policies: map[git.Hash]*policy.Policy{}, known: &memo{judged: map[git.Hash]bool{}, spanOf: map[git.Hash]int{}}}
}

// Open returns a gate that starts from what the last one saved.
func Open(repo *git.Repo) *Gate {
	g := Fresh(repo)
	m := g.known
	m.file = memoFile(repo)
	if data, err := os.ReadFile(m.file); err != nil || json.Unmarshal(data, m) != nil {
		m.Tips, m.Spans = nil, nil
	}
	for i, s := range m.Spans {
		for _, id := range s.Commits {
			m.spanOf[id] = i
		}
	}
	return g
}

// Save keeps what was judged for the next process, if it can.
func (g *Gate) Save() {
	if m := g.known; m.changed && m.file != "" {
		data, _ := json.Marshal(m)
		m.changed = disk.Cache(m.file, data) != nil
	}
}

func (m *memo) has(id git.Hash) bool { return m.judged[id] || slices.Contains(m.Tips, id) }

func (m *memo) state(id git.Hash) (State, bool) {
	if i, ok := m.spanOf[id]; ok {
		return m.Spans[i].State, true
	}
	return State{}, false
}

func (m *memo) add(id git.Hash, s State) {
	m.judged[id] = true
	if _, known := m.spanOf[id]; known || len(s.Open)+len(s.Approved) == 0 {
		return
	}
	if n := len(m.Spans); n == 0 || !reflect.DeepEqual(m.Spans[n-1].State, s) {
		m.Spans = append(m.Spans, span{State: s})
	}
	last := len(m.Spans) - 1
	m.Spans[last].Commits, m.spanOf[id] = append(m.Spans[last].Commits, id), last
}

func (m *memo) tip(id git.Hash) {
	if !slices.Contains(m.Tips, id) {
		m.Tips, m.changed = append(m.Tips[max(0, len(m.Tips)-maxTips+1):], id), true
	}
}
