//go:build unix

package shell

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// EndOffspring ends all that this process has started, and waits for that. What
// outlasts an interrupt is terminated, and what outlasts that is killed.
// It leaves a daemon, which has a session of its own and no parent among them.
func EndOffspring() {
	// A session is named after the process that began it, and keeps those whose parent is gone.
	self := os.Getpid()
	ours := map[int]bool{self: true}
	for _, step := range []struct {
		signal syscall.Signal
		grace  time.Duration
	}{{syscall.SIGINT, time.Second}, {syscall.SIGTERM, 2 * time.Second}, {syscall.SIGKILL, 2 * time.Second}} {
		sent := map[int]bool{}
		for limit := time.Now().Add(step.grace); time.Now().Before(limit); time.Sleep(20 * time.Millisecond) {
			left := false
			for _, pid := range offspring(processes(), ours) {
				if left = true; !sent[pid] {
					sent[pid], _ = true, syscall.Kill(pid, step.signal)
				}
			}
			if !left {
				return
			}
		}
	}
}

// A process is one that has not ended.
type process struct{ id, parent, session int }

// offspring adds to ours the children and the sessions of those in it, and returns the live ones but this process.
func offspring(all []process, ours map[int]bool) (ids []int) {
	for known := 0; known != len(ours); {
		known, ids = len(ours), nil
		for _, p := range all {
			if p.id != os.Getpid() && (ours[p.id] || ours[p.parent] || ours[p.session]) {
				ours[p.id], ids = true, append(ids, p.id)
			}
		}
	}
	return ids
}

func processes() (all []process) {
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	if files == nil {
		return processesByPS()
	}
	for _, file := range files {
		data, _ := os.ReadFile(file)
		var p process
		var state string
		var group int
		// The second field is a name in parentheses, which can hold anything.
		id, _, _ := bytes.Cut(data, []byte(" "))
		_, err := fmt.Sscan(string(id)+string(data[bytes.LastIndexByte(data, ')')+1:]), &p.id, &state, &p.parent, &group, &p.session)
		if err == nil && state != "Z" {
			all = append(all, p)
		}
	}
	return all
}

// processesByPS is for systems without Linux's /proc.
func processesByPS() (all []process) {
	out, _ := exec.Command("/bin/ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "stat=").Output()
	for line := range strings.Lines(string(out)) {
		var p process
		var state string
		if _, err := fmt.Sscan(line, &p.id, &p.parent, &state); err != nil || state[0] == 'Z' {
			continue
		}
		// This fails for what has ended since, such as ps itself.
		if session, err := unix.Getsid(p.id); err == nil {
			all = append(all, process{p.id, p.parent, session})
		}
	}
	return all
}
