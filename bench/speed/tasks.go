package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

func init() {
	register("spawn", func(b *bench) {
		dir, repo := b.workspace(tenYears), filepath.Join(b.dir, "code")
		b.copies = append(b.copies, repo, repo+".worktrees")
		output(".", "git", "init", "-q", repo)
		for n := range 500 {
			check(os.WriteFile(filepath.Join(repo, fmt.Sprint(n)), fmt.Append(nil, n), 0o666))
		}
		output(repo, "git", "add", ".")
		output(repo, "git", "commit", "-qm", "Start")
		socket := fmt.Sprint("git-claw-speed-", os.Getpid())
		defer func() { _ = exec.Command("tmux", "-L", socket, "kill-server").Run() }()
		output(dir, "git", "config", "claw.tmux.socket", socket)
		output(dir, "git", "config", "claw.agent.idle.command", "echo started; sleep 600")
		b.measure(row{
			what: "`spawn`, 500 files", workspace: tenYears.name, runs: 49,
			ours: func(n int) cost {
				id := fmt.Sprint("task-", n)
				c := timed(dir, "git-claw", "spawn", id, "--repo", repo, "--agent", "idle", "Fix the backups")
				for !strings.Contains(output(dir, "git-claw", "task", "logs", id), "started") {
					time.Sleep(50 * time.Millisecond) // putting its prompt together would disturb the peer
				}
				return c
			},
			peer: "`git worktree add`", theirs: func(n int) cost {
				return timed(repo, "git", "worktree", "add", "-q", fmt.Sprint(repo, ".worktrees/plain-", n))
			},
		})
		b.measure(row{what: "`task list`, 50 live tasks", workspace: tenYears.name, ours: func(int) cost { return timed(dir, "git-claw", "task", "list") }})
		b.measure(row{what: "`watch`, idle, 50 live tasks", workspace: tenYears.name, ours: func(int) cost { return timed(dir, "git-claw", "watch") }})
	})
	register("record", func(b *bench) {
		dir, none := b.workspace(tenYears), b.workspace(tenYears)
		contacts := filepath.Join(dir, "memory", "records", "contact")
		check(os.MkdirAll(contacts, 0o777))
		for n := range 1000 {
			file := fmt.Appendf(nil, "---\nstatus: active\nname: Person %d\nemail: p%[1]d@example.com\nupdated: 2026-03-02T14:30:00Z\nupdated_by: agent\n---\n\nMet at the fair.\n", n)
			check(os.WriteFile(filepath.Join(contacts, fmt.Sprint("p", n, ".md")), file, 0o666))
		}
		output(dir, "git-claw", "save")
		const with = ", 1,000 records"
		b.measure(row{what: "`record put`" + with, workspace: tenYears.name, ours: func(n int) cost {
			return timed(dir, "git-claw", "record", "put", "contact", "p1", fmt.Sprint("phone=", n))
		}})
		for _, command := range []string{"record get contact p1", "record list", "record history contact p1"} {
			b.measure(row{what: "`" + command + "`" + with, workspace: tenYears.name, ours: func(int) cost {
				return timed(dir, strings.Fields("git-claw "+command)...)
			}})
		}
		b.measure(row{
			what: "`context`" + with, workspace: tenYears.name, ours: func(int) cost { return timed(dir, "git-claw", "context") },
			peer: "with none", theirs: func(int) cost { return timed(none, "git-claw", "context") },
		})
	})
}
