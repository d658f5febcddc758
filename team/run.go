package team

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"git-claw/internal/agent"
	"git-claw/internal/secret"
	"git-claw/internal/shell"
	"git-claw/internal/text"
	"git-claw/memory"
)

// Run is the process in a task's tmux pane. It runs turns of the agent until no
// message waits, and then takes the exit step. Home is the folder of the job.
func Run(home string, now func() time.Time) error {
	// Ctrl-C ends a turn, and never the runner.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	j, err := loadJob(home)
	if err != nil {
		return err
	}
	alive := flock.New(j.file(aliveLock))
	defer alive.Close()
	if err = alive.Lock(); err == nil {
		err = j.adoptEnvironment()
	}
	var w *memory.Workspace
	if err == nil {
		w, err = memory.Open(memory.Options{Dir: j.Workspace, Now: now, Notify: func(notice string) { _ = j.note(notice) }})
	}
	if err == nil {
		defer w.Close()
		err = New(w).run(j, alive.Close)
	}
	if err != nil {
		_ = j.note(err.Error())
	}
	return err
}

// An outcome is how a turn ended.
type outcome struct {
	State       State   `json:"state"`
	Result      string  `json:"result"`
	NoPull      *noPull `json:"no_pull,omitempty"`
	interrupted bool
	hungUp      bool
}

// A noPull says that the branch was pushed, but that opening its pull request failed.
type noPull struct {
	Previous string `json:"previous"` // the task's pull request at that time, if any
}

// maxReports is how many turns' last words make a result.
const maxReports = 5

func (t *Team) run(j job, release func() error) error {
	var messages []message
	err := j.control(func() error {
		messages = j.inbox()
		_, err := t.Get(j.ID) // there is no record if the spawn was killed
		return err
	})
	var reports []string // of the turns that ended well, since a later one may only answer a question
	for err == nil {
		out := t.turn(&j, messages)
		if out.hungUp {
			return errHungUp // whoever stopped it records that, and holds the control lock meanwhile
		}
		if out.State == Done {
			if out.Result != "" && !slices.Contains(reports, out.Result) {
				reports = append(reports, out.Result)
			}
			out.Result = strings.Join(reports[max(0, len(reports)-maxReports):], "\n\n")
		}
		if out.State == Done && j.Publish {
			if err = j.control(func() error { messages = j.unread(false); return nil }); err != nil || len(messages) > 0 {
				continue
			}
			out = t.publish(j, out)
		}
		ended := false
		err = j.control(func() error {
			t.w.Close() // Ctrl-C also ends the git that reads for us; the next read starts another
			if messages = j.unread(out.interrupted); len(messages) > 0 {
				return nil
			}
			ended, j.Ended = true, out
			return errors.Join(j.save(), t.finish(j.ID, out), release())
		})
		if ended && err == nil {
			return t.callParent(j, out)
		}
	}
	return err
}

// turn runs the agent once, and takes the messages that it is given out of the inbox.
func (t *Team) turn(j *job, messages []message) outcome {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var answer, all end
	err := func() error {
		prompt, err := t.prompt(*j, messages)
		if err == nil {
			err = os.WriteFile(j.file(promptFile), []byte(prompt), 0o600)
		}
		if ctx.Err() != nil {
			return nil
		}
		for _, m := range messages {
			err = errors.Join(err, os.Remove(m.file))
		}
		if err != nil {
			return err
		}
		input, err := os.Open(j.file(promptFile))
		if err != nil {
			return err
		}
		defer input.Close()
		output, err := j.openOutput()
		if err != nil {
			return err
		}
		defer output.Close()
		shown := io.MultiWriter(output, os.Stdout, &all)
		session, err := j.runAgent(ctx, agent.Turn{
			Dir: j.Plan.Path, Private: j.home, Env: os.Environ(), Session: j.Session, Prompt: input, Answer: io.MultiWriter(shown, &answer), Progress: shown,
			Server: agent.Server{Command: j.file(binDir, "git-claw"), Args: []string{"mcp"}, Env: j.pins()},
		})
		if errors.Is(err, errHungUp) {
			return err
		}
		return errors.Join(err, j.control(func() error { j.Session = session; return j.save() }))
	}()
	switch {
	case errors.Is(err, errHungUp):
		return outcome{hungUp: true}
	case ctx.Err() != nil:
		shell.EndOffspring() // Ctrl-C can end the agent's shell before we hear of it
		return outcome{State: Failed, Result: "It was interrupted.", interrupted: true}
	case err != nil:
		_ = j.note(err.Error())
		return outcome{State: Failed, Result: strings.TrimSpace(text.Excerpt(err.Error(), 200) + "\n" + brief(all.bytes))}
	}
	return outcome{State: Done, Result: brief(answer.bytes)}
}

var errHungUp = errors.New("the session was ended")

// runAgent keeps the runner alive through the end of its session, until the agent has ended too.
func (j job) runAgent(ctx context.Context, turn agent.Turn) (session string, err error) {
	hangUp := make(chan os.Signal, 1)
	signal.Notify(hangUp, syscall.SIGHUP, syscall.SIGTERM)
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGTERM)
	session, err = j.Agent.Run(ctx, turn)
	stop()
	if signal.Stop(hangUp); len(hangUp) > 0 {
		shell.EndOffspring()
		return "", errHungUp
	}
	return session, err
}

// An end keeps the end of what is written to it.
type end struct {
	sync.Mutex
	bytes []byte
}

func (e *end) Write(p []byte) (int, error) {
	const keep = 32 << 10
	e.Lock()
	defer e.Unlock()
	if e.bytes = append(e.bytes, p...); len(e.bytes) > 2*keep {
		e.bytes = slices.Clone(e.bytes[len(e.bytes)-keep:])
	}
	return len(p), nil
}

// brief returns as much of the end of an agent's output as belongs in the log.
// It masks first, since half a secret is no longer known for one.
func brief(output []byte) string {
	const limit = 2000
	masked, _ := secret.Mask(plainText(output))
	letters := []rune(strings.TrimSpace(lastLines(strings.TrimSpace(masked), 30)))
	if len(letters) > limit {
		return "…" + string(letters[len(letters)-limit:])
	}
	return string(letters)
}

// unread returns the messages for another turn, and drops the rest. It needs the control lock.
func (j job) unread(interrupted bool) []message {
	if interrupted { // which empties the terminal
		return j.inbox()
	}
	// A turn that ended by itself was not stuck.
	return slices.DeleteFunc(j.untaken(), func(m message) bool { return m.text == nudge && os.Remove(m.file) == nil })
}

// untaken returns the messages that the agent has not had, and drops the rest.
//
// A shell command is also sent each message at its terminal. Whatever it left
// there comes out before a mark that is typed now.
func (j job) untaken() []message {
	messages := j.inbox()
	if len(messages) == 0 || j.Agent.Command == "" {
		return messages
	}
	mark, left := "git-claw: "+rand.Text(), make(chan string, 1)
	go func() {
		var read []byte
		for terminal := bufio.NewReader(os.Stdin); !bytes.HasSuffix(read, []byte(mark)); {
			b, err := terminal.ReadByte()
			if err != nil {
				return
			}
			read = append(read, b)
		}
		left <- string(read)
	}()
	if j.Pane.Type(mark) != nil {
		return messages
	}
	select {
	case <-time.After(5 * time.Second):
		return messages
	case lines := <-left:
		return slices.DeleteFunc(messages, func(m message) bool {
			return !strings.Contains(lines, m.typed()) && os.Remove(m.file) == nil
		})
	}
}
