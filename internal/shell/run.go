package shell

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

// A Command is a command line from the user's git config.
type Command struct {
	Line, Dir string
	Env       []string // beside our own
	Limit     time.Duration
}

// Run gives the command its input and returns its output. At the limit, or
// when we are interrupted, it is killed with all that it started.
func (c Command) Run(input []byte) ([]byte, error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeoutCause(ctx, c.Limit, fmt.Errorf("it did not end within %s", c.Limit))
	defer cancel()
	var out, said capped
	cmd := exec.CommandContext(ctx, "sh", "-c", c.Line)
	cmd.Dir, cmd.Env, cmd.WaitDelay = c.Dir, append(os.Environ(), c.Env...), time.Second
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(input), &out, &said
	group(cmd)
	switch err := cmd.Run(); {
	case err == nil || errors.Is(err, exec.ErrWaitDelay): // it may leave work running
		return out, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	default:
		words := cmp.Or(strings.TrimSpace(string(said)), strings.TrimSpace(string(out)), "it said nothing")
		return nil, fmt.Errorf("%w: %.300s", err, words[strings.LastIndex(words, "\n")+1:])
	}
}

// capped keeps the first megabytes of what is written to it.
type capped []byte

func (c *capped) Write(p []byte) (int, error) {
	if len(*c) < 4<<20 {
		*c = append(*c, p...)
	}
	return len(p), nil
}

// Missing returns the program of a command line if the shell cannot find it from dir, or else "".
func Missing(line, dir string) string {
	words := strings.Fields(line)
	if len(words) == 0 || strings.ContainsAny(words[0], "=$`'\"\\;&|<>(){}*?~#!") {
		return ""
	}
	find := exec.Command("sh", "-c", `p=$(command -v -- "$1") && case $p in */*) [ -x "$p" ]; esac`, "sh", words[0])
	if find.Dir = dir; find.Run() != nil {
		return words[0]
	}
	return ""
}

// Detach starts a program that outlives us, with no terminal and no output.
func Detach(program string, args ...string) error {
	cmd := exec.CommandContext(context.Background(), program, args...)
	group(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }() // a server must not collect zombies
	return nil
}
