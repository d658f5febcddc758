package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"git-claw/internal/proposal"
)

// A shape is a generated workspace.
type shape struct {
	name     string
	days     int // of logs, ending today
	entries  int // each day
	commits  int // each day; 0 for one
	pending  int // proposals
	decided  int // proposals each day, of which one is accepted
	projects int
	code     int // files that are not the workspace's
	chinese  bool
	squashed bool // all days are in one commit
}

var (
	brandNew = shape{name: "new"}
	oneYear  = shape{name: "1 year", days: 365, entries: 30}
	tenYears = shape{name: "10 years", days: 3650, entries: 30}
)

// workspace returns a fresh copy of a shape, with its hooks and without an index.
func (b *bench) workspace(s shape) string {
	original := filepath.Join(b.dir, fmt.Sprint(time.Now().Format(time.DateOnly), "-", strings.ReplaceAll(s.name, " ", "-")))
	if _, err := os.Stat(original); err != nil {
		check(os.RemoveAll(original + ".part"))
		generate(original+".part", s)
		check(os.Rename(original+".part", original))
	}
	dir, err := os.MkdirTemp(b.dir, "copy")
	check(err)
	output(b.dir, "cp", "-pR", original+"/.", dir)
	output(dir, "git", "status")
	output(dir, "git-claw", "init")
	b.copies = append(b.copies, dir)
	return dir
}

// todaysLog is the path that `log` writes to.
func todaysLog() string { return logOf(time.Now()) }

func logOf(day time.Time) string { return "memory/daily/" + day.UTC().Format(time.DateOnly) + ".md" }

func generate(dir string, s shape) {
	output(".", "git-claw", "init", dir)
	load := exec.Command("git", "-c", "core.hooksPath="+os.DevNull, "fast-import", "--quiet")
	pipe, err := load.StdinPipe()
	check(err)
	load.Dir, load.Stderr = dir, os.Stderr
	check(load.Start())
	stream, from := bufio.NewWriter(pipe), "from refs/heads/main^0\n"
	commit := func(when time.Time) {
		message := "Generate\n\nClaw-Role: agent\n"
		if s.decided > 0 {
			message = "Generate\n\nClaw-Role: owner\n"
		}
		fmt.Fprintf(stream, "commit refs/heads/main\ncommitter Bench <bench@example.com> %d +0000\ndata %d\n%s%s", when.Unix(), len(message), message, from)
		from = ""
	}
	put := func(path, text string) { fmt.Fprintf(stream, "M 644 inline %s\ndata %d\n%s\n", path, len(text), text) }

	w, start := newWriter(s.chinese), time.Now().AddDate(0, 0, 1-s.days)
	commit(start)
	for n := range s.code {
		put(fmt.Sprintf("src/pkg%d/sub%d/file%d.go", n/400, n/20%20, n), "// "+w.sentence()+"\n")
	}
	for n := range s.projects {
		put(fmt.Sprintf("memory/projects/p%d/MEMORY.md", n), "# Memory\n")
		put(fmt.Sprintf("memory/projects/p%d/PROPOSALS.md", n), w.proposals(proposal.ScopeOf(fmt.Sprint("p", n)), 3))
		put(fmt.Sprintf("memory/projects/p%d/SUMMARY.md", n), "# Summary\n\n## Objective\n\n"+w.sentence()+"\n")
	}
	if s.pending > 0 {
		put("memory/PROPOSALS.md", w.proposals(proposal.Global, s.pending))
	}
	past := verdicts{memory: output(dir, "git", "show", "HEAD:MEMORY.md")}
	for n := range s.days {
		day := start.AddDate(0, 0, n)
		var text strings.Builder
		text.WriteString("# " + day.UTC().Format(time.DateOnly) + "\n\n")
		for e := range s.entries {
			minute := e * 24 * 60 / s.entries
			fmt.Fprintf(&text, "- %02d:%02d [agent] %s\n", minute/60, minute%60, w.sentence())
			if (e+1)%(s.entries/max(1, s.commits)) == 0 {
				if !s.squashed {
					commit(day)
				}
				put(logOf(day), text.String())
			}
		}
		if s.decided > 0 {
			past.decide(w, s, n, day, func() { commit(day) }, put)
		}
	}
	check(stream.Flush())
	check(pipe.Close())
	check(load.Wait())
	output(dir, "git", "read-tree", "--reset", "-u", "HEAD")
	output(dir, "git", "repack", "-adfq", "--threads=1")
	output(dir, "git-claw", "status")
}

// A writer makes up text whose words are as unevenly frequent as real ones.
type writer struct {
	random *rand.Rand
	zipf   *rand.Zipf
	words  []string
	space  string
}

// common words come first, in order of frequency. Queries can count on them.
const common = `the to and a of in for on is with was after from it that we deploy server user test fixed build backup
database worker config release error token cache invoice migration checkout timeout report customer queue schedule
restart certificate always never prefers because decided postgres refund webhook staging dashboard budget latency`

func newWriter(chinese bool) *writer {
	w := &writer{random: rand.New(rand.NewPCG(1, 2)), words: strings.Fields(common), space: " "}
	syllables := strings.Fields("ba co di fu ga he ki lo mu na pe ri so tu va wi xe yo zu ter con pro ing ment al st")
	if chinese {
		w.words, w.space, syllables = strings.Fields("的 了 在 是 部署 服务器 用户 测试 备份 数据库 配置 发布"), "", nil
		for r := range rune(2500) {
			syllables = append(syllables, string(0x4E00+7*r))
		}
	}
	for len(w.words) < 30_000 {
		word := ""
		for range 2 + w.random.IntN(3)*len(w.space) {
			word += syllables[w.random.IntN(len(syllables))]
		}
		w.words = append(w.words, word)
	}
	w.zipf = rand.NewZipf(w.random, 1.1, 2, uint64(len(w.words)-1))
	return w
}

func (w *writer) sentence() string {
	words := make([]string, 7+w.random.IntN(16))
	for i := range words {
		words[i] = w.words[w.zipf.Uint64()]
	}
	return strings.Join(words, w.space) + "."
}

func (w *writer) proposals(scope string, n int) string {
	raws := make([]string, n)
	for i := range raws {
		p := proposal.Proposal{
			Status: proposal.Pending, Kind: proposal.Kinds()[i%5], Scope: scope, Content: w.sentence(), Rationale: "It states a rule.",
			Confidence: float64(50+i%50) / 100, ProposedBy: "agent", CreatedAt: time.Now().UTC().Format(time.RFC3339),
		}
		p.ID, p.Source.Path, p.Source.Line, p.Source.EndLine = p.Hash(""), logOf(time.Now().AddDate(0, 0, -i%365)), 3+i%30, 3+i%30
		raws[i] = p.Render()
	}
	return proposal.Append("", raws...)
}
