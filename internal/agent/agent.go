// Package agent runs one turn of a coding agent: Codex, Claude Code, Gemini CLI or a shell command.
package agent

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"git-claw/internal/shell"
)

// An Agent says which program to run, and how.
type Agent struct {
	Name        string `json:"name"`
	Command     string `json:"command,omitempty"` // for the shell; empty for a built-in agent
	Model       string `json:"model,omitempty"`
	Thinking    string `json:"thinking,omitempty"`
	Unsandboxed bool   `json:"unsandboxed,omitempty"`
}

// A Turn is one run of an agent, from a prompt to an answer.
type Turn struct {
	Dir     string   // the worktree
	Private string   // a folder that the agent must not write to
	Env     []string // the whole environment
	Server  Server
	Session string // the conversation to go on with, as Run named it
	Prompt  *os.File
	// Answer gets what the agent has to say, and Progress all else that it prints.
	Answer, Progress io.Writer
}

// A Server is the command that serves the workspace over MCP, outside the sandbox.
type Server struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env"`
}

// serverName is the one that `git claw setup` uses, so that a task's server takes that one's place.
const serverName = "git-claw"

// A builtIn completes the command for a turn. Once that has run, done names the conversation.
type builtIn func(a Agent, t Turn, cmd *exec.Cmd) (done func() (session string), err error)

func builtIns() map[string]builtIn {
	return map[string]builtIn{"codex": codex, "claude": claude, "gemini": gemini}
}

// Sandboxed reports a built-in agent that can neither push nor write to the workspace by itself.
func (a Agent) Sandboxed() bool { return a.Command == "" && !a.Unsandboxed }

// Check names what would keep the agent from starting.
func (a Agent) Check() error {
	if a.Command != "" {
		return nil
	}
	if builtIns()[a.Name] == nil {
		return fmt.Errorf("unknown agent %q; use codex, claude or gemini, or run: git config claw.agent.%s.command 'COMMAND'", a.Name, a.Name)
	}
	if _, err := exec.LookPath(a.Name); err != nil {
		return fmt.Errorf("%s is not on PATH; install it, or choose another --agent", a.Name)
	}
	levels := []string{"low", "medium", "high", "xhigh", "max"}
	switch {
	case a.Thinking != "" && a.Name == "gemini":
		return errors.New("gemini has no thinking levels; leave out --thinking")
	case a.Thinking != "" && a.Name == "claude" && !slices.Contains(levels, a.Thinking):
		return fmt.Errorf("claude has no thinking level %q; use %s", a.Thinking, strings.Join(levels, ", "))
	}
	return nil
}

// CheckIn reports a shell command whose program cannot be found from dir.
func (a Agent) CheckIn(dir string) error {
	if program := shell.Missing(a.Command, dir); program != "" {
		return fmt.Errorf("cannot run %s, the program of the agent %s; install it, or change claw.agent.%[2]s.command", program, a.Name)
	}
	return nil
}

// Run runs a turn until it ends or ctx does, which ends all that this process has started.
// It returns the conversation that a later turn can go on with, or "" if the agent keeps none.
func (a Agent) Run(ctx context.Context, t Turn) (session string, err error) {
	cmd, done := exec.CommandContext(ctx, "sh", "-c", a.Command), func() string { return "" }
	setUp := builtIns()[a.Name]
	if a.Command == "" && setUp != nil {
		cmd = exec.CommandContext(ctx, a.Name)
	}
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = t.Dir, t.Env, t.Prompt, t.Answer, t.Progress
	// A server that the agent left running must not keep the turn open.
	cmd.WaitDelay = 3 * time.Second
	cmd.Cancel = func() error { shell.EndOffspring(); return nil }
	if a.Command == "" && setUp != nil {
		if done, err = setUp(a, t, cmd); err != nil {
			return "", err
		}
	}
	if err = cmd.Run(); errors.Is(err, exec.ErrWaitDelay) {
		err = nil
	}
	return done(), err
}

// option adds a flag and its value, if there is one.
func option(cmd *exec.Cmd, flag, value string) {
	if value != "" {
		cmd.Args = append(cmd.Args, flag+"="+value)
	}
}

// A lineWriter hands on what is written to it, one whole line at a time.
type lineWriter struct {
	each func(line []byte)
	rest []byte
}

func (w *lineWriter) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		if w.rest = append(w.rest, piece...); piece[len(piece)-1] == '\n' {
			w.flush()
		}
	}
	return len(p), nil
}

func (w *lineWriter) flush() {
	if len(w.rest) > 0 {
		w.each(w.rest)
	}
	w.rest = w.rest[:0]
}
