package git

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

func (r *Repo) traceFile() string { return filepath.Join(r.Dir, "claw", "child") }

// locking runs a git command that takes git's own locks, so that they are not
// left behind if we are killed. The child has a process group of its own, and
// so normally finishes without us. In case it dies too, it writes a trace,
// from which Recover can tell that a lock was its lock.
//
// Only the holder of the write lock may call it.
func (r *Repo) locking(cmd *exec.Cmd) (string, error) {
	trace, err := os.OpenFile(r.traceFile(), os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o666)
	if err != nil {
		return "", err
	}
	outlive(cmd, trace)
	cmd.Env = append(cmd.Env, "GIT_TRACE2="+trace.Name(), "GIT_TRACE2_BRIEF=1")
	out, err := output(cmd)
	_ = trace.Close()
	if e := new(Error); errors.As(err, &e) && e.Code < 0 {
		r.Recover()
	}
	_ = os.Remove(trace.Name())
	return out, err
}

// Recover waits for the git child of a process that was killed, and clears
// the locks that the child left if it was killed too. Only the holder of the
// write lock may call it.
func (r *Repo) Recover() {
	trace, err := os.Open(r.traceFile())
	if err != nil {
		return
	}
	defer os.Remove(trace.Name())
	defer trace.Close()
	awaitChild(trace)
	data, _ := os.ReadFile(trace.Name())
	info, err := trace.Stat()
	if events := string(data); err == nil && strings.Contains(events, "\nstart ") && !strings.Contains(events, "\natexit ") {
		locks := []string{filepath.Join(r.Dir, "index.lock")}
		if strings.Contains(events, " update-ref ") {
			locks = []string{
				filepath.Join(r.Dir, "HEAD.lock"), filepath.Join(r.Common, r.Branch()+".lock"),
				filepath.Join(r.Common, "reftable", "tables.list.lock"),
			}
		}
		for _, lock := range locks {
			clearLock(lock, info.ModTime())
		}
	}
}

// clearLock removes a lock that was taken as the dead child ran, and that has
// stood still for longer than a live git holds one.
func clearLock(lock string, ran time.Time) {
	const grace = 500 * time.Millisecond
	before, err := os.Stat(lock)
	if err != nil || before.ModTime().Before(ran.Add(-grace)) || before.ModTime().After(ran.Add(patience)) {
		return
	}
	time.Sleep(min(grace, grace-time.Since(before.ModTime())))
	if after, err := os.Stat(lock); err == nil && os.SameFile(before, after) && after.ModTime().Equal(before.ModTime()) {
		_ = os.Remove(lock)
	}
}

// Packing starts after about 50 commits, or fewer large ones. Each has its own
// copy of the tree of the logs, so git's threshold would let them grow to 250 MB.
const (
	packEvery = 200       // objects
	looseUnit = 256 << 10 // the size of an object that counts as one more
)

// PackLater counts the objects that were written and, now and then, packs them in a
// process that nobody waits for. gc.auto=0 turns it off, as it does for git.
func (r *Repo) PackLater() {
	count, err := os.OpenFile(filepath.Join(r.Common, "claw", "unpacked"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o666)
	if err != nil {
		return
	}
	defer count.Close()
	_, _ = count.WriteString(strings.Repeat(".", int(min(1+r.loose.Swap(0), packEvery))))
	if info, err := count.Stat(); err != nil || info.Size() < packEvery || r.Config.Get("gc.auto") == "0" {
		return
	}
	cmd := r.command("repack", "-d", "-l", "-q", "--geometric=2", "--no-write-bitmap-index", "--threads=1")
	if outlive(cmd, count) && cmd.Start() == nil {
		_ = count.Truncate(0)
		go cmd.Wait() //nolint:errcheck // the next round packs what this one did not
	}
}

// AwaitPacking returns once no packing started by PackLater runs.
func (r *Repo) AwaitPacking() {
	if count, err := os.Open(filepath.Join(r.Common, "claw", "unpacked")); err == nil {
		awaitChild(count)
		_ = count.Close()
	}
}
