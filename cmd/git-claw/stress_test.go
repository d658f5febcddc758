//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"git-claw/internal/disk"
)

// A sandbox is a workspace that real processes work in.
type sandbox struct {
	t   *testing.T
	dir string

	mu           sync.Mutex
	acknowledged []string
}

const sandboxLog = "memory/daily/2026-03-02.md"

func newSandbox(t *testing.T, dir string) *sandbox {
	s := &sandbox{t: t, dir: dir}
	s.must("git-claw", "init", "--timezone", "UTC")
	s.must("git", "config", "gc.auto", "0") // nothing may outlive the test
	s.must("git-claw", "log", "First")
	return s
}

func (s *sandbox) command(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = s.dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + s.dir, "GIT_CONFIG_NOSYSTEM=1", "TEST_NOW=2026-03-02T14:30:00Z", "CLAW_ROLE=owner",
		"GIT_AUTHOR_NAME=T", "GIT_AUTHOR_EMAIL=t@example.com", "GIT_COMMITTER_NAME=T", "GIT_COMMITTER_EMAIL=t@example.com",
	}
	return cmd
}

func (s *sandbox) must(args ...string) string {
	out, err := s.command(args...).CombinedOutput()
	if err != nil {
		s.t.Errorf("%s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

func (s *sandbox) acknowledge(entry string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.acknowledged = append(s.acknowledged, entry)
}

// check holds the workspace to its promises, with no clean-up by hand.
func (s *sandbox) check() {
	s.must("git-claw", "log", "Last")
	s.must("git-claw", "save")
	s.must("git-claw", "verify")
	s.must("git", "fsck", "--strict", "--no-dangling")
	if left := s.must("git", "status", "--porcelain", "memory", "MEMORY.md"); left != "" {
		s.t.Errorf("not committed:\n%s", left)
	}
	log := s.must("git", "show", "HEAD:"+sandboxLog)
	for _, entry := range s.acknowledged {
		if n := strings.Count(log, entry); n != 1 {
			s.t.Errorf("%s is in the log %d times", entry, n)
		}
	}
	if ledger := s.must("git", "show", "HEAD:memory/PROPOSALS.md"); strings.Contains(ledger, "patch:") {
		s.t.Errorf("a write of our own was taken for a direct edit:\n%s", ledger)
	}
}

func TestWritersSideBySide(t *testing.T) {
	s := newSandbox(t, t.TempDir())
	var all sync.WaitGroup
	repeat := func(times int, step func(n int)) {
		all.Go(func() {
			for n := range times {
				step(n)
			}
		})
	}
	for writer := range 16 {
		repeat(5, func(n int) {
			entry := fmt.Sprintf("<writer %d, entry %d>", writer, n)
			s.must("git-claw", "log", entry)
			s.acknowledge(entry)
		})
	}
	repeat(200, func(n int) {
		entry := fmt.Sprintf("<appended %d>", n)
		if disk.Append(filepath.Join(s.dir, sandboxLog), []byte("- "+entry+"\n"), 0o666) == nil {
			s.acknowledge(entry)
		}
		time.Sleep(10 * time.Millisecond)
	})
	repeat(4, func(n int) {
		s.must("git-claw", "propose", fmt.Sprint("Fact number ", n))
		s.must("git-claw", "distill")
		s.must("git-claw", "accept", "--all")
	})
	repeat(10, func(int) { s.must("git-claw", "search", "writer") })
	repeat(20, func(n int) { // git's own commands may lose a race for its locks
		_ = os.WriteFile(filepath.Join(s.dir, "code.txt"), fmt.Append(nil, n), 0o666)
		_ = s.command("git", "add", "code.txt").Run()
		_ = s.command("git", "commit", "-qm", "Code").Run()
		_ = s.command("git", "status").Run()
	})
	all.Wait()
	s.check()
}

func TestKilledWriters(t *testing.T) {
	kills := 60
	if os.Getenv("CI") != "" {
		kills = 500
	}
	s, random := newSandbox(t, t.TempDir()), rand.New(rand.NewPCG(1, 1))
	start := time.Now()
	s.must("git-claw", "propose", "How long a command takes")
	span := time.Since(start)
	for n, killed := 0, 0; killed < kills; n++ {
		entry := fmt.Sprintf("<entry %d>", n)
		args := [][]string{{"log", entry}, {"log", entry}, {"propose", entry}, {"accept", "--all"}, {"save"}}[random.IntN(5)]
		var stderr bytes.Buffer
		cmd := s.command(append([]string{"git-claw"}, args...)...)
		cmd.SysProcAttr, cmd.Stderr = &syscall.SysProcAttr{Setpgid: true}, &stderr
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		victim := cmd.Process.Pid * (1 - 2*random.IntN(2)) // the process, or its whole group
		timer := time.AfterFunc(time.Duration(random.Int64N(int64(span))), func() { _ = syscall.Kill(victim, syscall.SIGKILL) })
		err := cmd.Wait()
		timer.Stop()
		switch {
		case cmd.ProcessState.ExitCode() < 0:
			killed, span = killed+1, span+span/50
		case err != nil:
			t.Fatalf("%v after %d kills: %v\n%s", args, killed, err, &stderr)
		default: // the kills stay spread over the whole of a command, however busy the machine is
			if span -= span / 10; args[0] == "log" {
				s.acknowledge(entry)
			}
		}
	}
	s.check()
}

// TestKilledWithGit kills git too, while it holds its lock.
func TestKilledWithGit(t *testing.T) {
	s := newSandbox(t, t.TempDir())
	monitor := filepath.Join(t.TempDir(), "monitor")
	if err := os.WriteFile(monitor, []byte("#!/bin/sh\n[ -e .git/index.lock ] && kill -9 $(cat .git/victim) $PPID\nexit 1\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	s.must("git", "config", "core.fsmonitor", monitor)
	if err := s.command("sh", "-c", "echo $$ >.git/victim; exec git-claw log Killed").Run(); err == nil {
		t.Fatal("the writer was not killed")
	}
	if _, err := os.Stat(filepath.Join(s.dir, ".git/index.lock")); err != nil {
		t.Fatal("git left no lock behind")
	}
	s.must("git", "config", "--unset", "core.fsmonitor")
	s.check()
}

func TestFullDisk(t *testing.T) {
	dir := t.TempDir()
	// Where no small file system can be mounted, a limit on the size of files fails writes in the same way.
	mounted := exec.Command("mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", dir).Run() == nil
	if mounted {
		t.Cleanup(func() { _ = exec.Command("umount", "-l", dir).Run() })
	}
	s, failed := newSandbox(t, dir), 0
	for room := range 14 {
		limit, filler := fmt.Sprint(room), filepath.Join(dir, "filler")
		if mounted {
			_ = os.WriteFile(filler, make([]byte, 4<<20), 0o666)
			if info, err := os.Stat(filler); err == nil {
				limit, _ = "unlimited", os.Truncate(filler, max(0, info.Size()-int64(room)*4096))
			}
		}
		for _, verb := range []string{"log", "propose", "accept"} {
			entry := fmt.Sprintf("<room %d>", room)
			arg := map[bool]string{true: "--all", false: entry + strings.Repeat(" word", 60)}[verb == "accept"]
			if s.command("sh", "-c", `trap "" XFSZ; ulimit -f "$1"; exec git-claw "$2" "$3"`, "sh", limit, verb, arg).Run() != nil {
				failed++
			} else if verb == "log" {
				s.acknowledge(entry)
			}
		}
		_ = os.Remove(filler)
		s.check()
	}
	if failed == 0 {
		t.Error("no write failed")
	}
}
