package team

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"git-claw/internal/agent"
	"git-claw/internal/disk"
	"git-claw/internal/text"
	"git-claw/internal/tmux"
	"git-claw/internal/worktree"
	"git-claw/memory"
)

// A job is what this machine needs to run a task. It is kept beside the
// worktree and never in the record: anyone can write a record, on any clone,
// so nothing in one may choose a command or a role.
type job struct {
	ID        string        `json:"id"`
	Workspace string        `json:"workspace"`
	Role      memory.Role   `json:"role"`
	Project   string        `json:"project"`
	Parent    string        `json:"parent"`
	Prompt    string        `json:"prompt"`
	Agent     agent.Agent   `json:"agent"`
	Publish   bool          `json:"publish"` // the exit step commits, pushes and opens the pull request
	Repo      string        `json:"repo"`
	Plan      worktree.Plan `json:"plan"`
	Path      string        `json:"path"`   // PATH at the spawn, since a scheduled job that resumes it has a bare one
	Server    string        `json:"server"` // of tmux; empty for the user's own
	Pane      tmux.Pane     `json:"pane"`
	Session   string        `json:"session"` // the agent's conversation, if it can go on
	// Ended is how the last run ended, for when the workspace could not take that commit.
	Ended outcome `json:"ended"`

	home string
}

// The files of a job.
const (
	jobFile    = "task.json"
	outputFile = "output.log"
	promptFile = "prompt.md"
	envFile    = "environment" // handed to the runner, which deletes it at once
	inboxDir   = "inbox"
	binDir     = "bin"
	// The runner holds aliveLock, and the system releases it however the runner ends.
	aliveLock = "alive.lock"
	// controlLock is held to start or end the runner and to use the inbox, so that no message falls between the two.
	controlLock = "control.lock"
)

func (j job) file(name ...string) string { return filepath.Join(j.home, filepath.Join(name...)) }

func loadJob(home string) (job, error) {
	j := job{home: home}
	data, err := os.ReadFile(j.file(jobFile))
	if err == nil {
		err = json.Unmarshal(data, &j)
	}
	return j, err
}

func (j job) save() error {
	data, _ := json.MarshalIndent(j, "", "  ")
	return disk.Cache(j.file(jobFile), data)
}

func (j job) alive() bool { return j.held(aliveLock) }

func (j job) held(name string) bool {
	lock := flock.New(j.file(name), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// control runs work with the control lock, and with the job as it is then.
func (j *job) control(work func() error) error {
	lock := flock.New(j.file(controlLock))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	fresh, err := loadJob(j.home)
	if err != nil {
		return err
	}
	*j = fresh
	return work()
}

func (j job) lastOutput() time.Time {
	info, err := os.Stat(j.file(outputFile))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// maxTail is how much of the end of an agent's output is ever read.
const maxTail = 1 << 20

// tail returns the end of the output, as plain text.
func (j job) tail() (string, error) {
	f, err := os.Open(j.file(outputFile))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer f.Close()
	_, short := f.Seek(-maxTail, io.SeekEnd)
	data, err := io.ReadAll(f)
	if _, whole, ok := bytes.Cut(data, []byte("\n")); short == nil && ok {
		data = whole
	}
	return plainText(data), err
}

func lastLines(s string, n int) string {
	lines := text.Lines(s)
	if n > 0 && n < len(lines) {
		lines = lines[len(lines)-n:]
	}
	return text.Join(lines)
}

var escapes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))`)
})

// plainText takes colours and other orders to a terminal out of a program's output.
func plainText(output []byte) string {
	lines := strings.Split(strings.ToValidUTF8(string(escapes().ReplaceAll(output, nil)), "?"), "\n")
	for i, line := range lines {
		line = strings.TrimRight(line, "\r")
		lines[i] = line[strings.LastIndexByte(line, '\r')+1:] // of a progress bar, its last state
	}
	return text.Printable(strings.Join(lines, "\n"))
}

// A message waits in the inbox until the agent has it.
type message struct{ file, text string }

// post needs the control lock.
func (j job) post(s string) (message, error) {
	m := message{j.file(inboxDir, fmt.Sprintf("%020d.md", time.Now().UnixNano())), s}
	return m, errors.Join(os.MkdirAll(j.file(inboxDir), 0o700), os.WriteFile(m.file, []byte(s), 0o600))
}

func (j job) inbox() (messages []message) {
	entries, _ := os.ReadDir(j.file(inboxDir))
	for _, e := range entries {
		if data, err := os.ReadFile(j.file(inboxDir, e.Name())); err == nil {
			messages = append(messages, message{j.file(inboxDir, e.Name()), string(data)})
		}
	}
	return messages
}

// typed returns the message as one line that a terminal takes whole.
func (m message) typed() string {
	line := strings.Join(strings.Fields(m.text), " ")
	if len(line) > 900 {
		return text.Excerpt(line, 120) + " (the whole message is in " + m.file + ")"
	}
	return line
}
