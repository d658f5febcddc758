package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// ownTmux gives a script a tmux server of its own, and ends that with the script.
// Start the script with: [!exec:tmux] [!ci] skip
func ownTmux(ts *testscript.TestScript, _ bool, _ []string) {
	dir, err := os.MkdirTemp("/tmp", "claw") // a socket's path must be short
	ts.Check(err)
	ts.Setenv("TMUX_TMPDIR", dir)
	ts.Check(ts.Exec("tmux", "-V"))
	ts.Defer(func() {
		_ = exec.Command("tmux", "-S", filepath.Join(dir, fmt.Sprint("tmux-", os.Getuid()), "default"), "kill-server").Run()
		_ = os.RemoveAll(dir)
	})
}

// await is `await PATTERN COMMAND...`: it runs a command until its output matches.
func await(ts *testscript.TestScript, _ bool, args []string) {
	pattern, err := regexp.Compile("(?m)" + args[0])
	ts.Check(err)
	for limit := time.Now().Add(30 * time.Second); ; time.Sleep(100 * time.Millisecond) {
		_ = ts.Exec(args[1], args[2:]...)
		if pattern.MatchString(ts.ReadFile("stdout")) {
			return
		}
		if time.Now().After(limit) {
			ts.Fatalf("no match for %s", args[0])
		}
	}
}
