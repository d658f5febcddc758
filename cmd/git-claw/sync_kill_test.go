//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// interrupt kills a command, with its process group, at some moment within span, and then runs it again.
// It returns how long that run took.
func (s *sandbox) interrupt(random *rand.Rand, span time.Duration, args ...string) time.Duration {
	var stderr bytes.Buffer
	cmd := s.command(args...)
	cmd.SysProcAttr, cmd.Stderr = &syscall.SysProcAttr{Setpgid: true}, &stderr
	start := time.Now()
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	timer := time.AfterFunc(time.Duration(random.Int64N(int64(span))), func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) })
	err := cmd.Wait()
	if timer.Stop(); cmd.ProcessState.ExitCode() > 0 {
		s.t.Fatalf("%v: %v\n%s", args, err, &stderr)
	}
	s.must(args...)
	return time.Since(start)
}

func TestKilledSyncAndForget(t *testing.T) {
	rounds := 3
	if os.Getenv("CI") != "" {
		rounds = 25
	}
	first, second, remote := newSandbox(t, t.TempDir()), &sandbox{t: t, dir: t.TempDir()}, filepath.Join(t.TempDir(), "remote.git")
	first.must("git", "clone", "--bare", "-c", "gc.auto=0", ".", remote)
	first.must("git", "remote", "add", "origin", remote)
	second.must("git", "clone", "-c", "gc.auto=0", remote, ".")
	second.must("git-claw", "init")
	random, span := rand.New(rand.NewPCG(1, 1)), time.Hour
	for n := range rounds {
		entry, secret := fmt.Sprintf("<entry %d>", n), fmt.Sprintf("zebra%dfalcon", n)
		second.must("git-claw", "propose", secret)
		second.must("git-claw", "accept", "--all")
		second.must("git-claw", "sync")
		first.must("git-claw", "log", entry)
		took := first.interrupt(random, span, "git-claw", "sync")
		span = min(span, took)
		first.interrupt(random, 2*span, "git-claw", "forget", "--yes", secret)
		first.interrupt(random, span, "git-claw", "sync")
		second.must("git-claw", "log", "Unpushed "+entry+" "+secret)
		second.interrupt(random, 2*span, "git-claw", "sync")
		second.acknowledge("] " + entry)
		second.acknowledge("Unpushed " + entry)
	}
	for _, s := range []*sandbox{first, second} {
		if strings.Contains(s.must("git", "cat-file", "--batch-all-objects", "--batch"), "falcon") {
			t.Errorf("%s still has a forgotten text", s.dir)
		}
		if n := strings.Count(s.must("git", "show", "HEAD:MEMORY.md"), "FORGOTTEN"); n != rounds {
			t.Errorf("%s has %d facts, not %d", s.dir, n, rounds)
		}
		s.check()
	}
}
