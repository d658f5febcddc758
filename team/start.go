package team

import (
	"crypto/rand"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/policy"
	"git-claw/internal/shell"
	"git-claw/internal/tmux"
)

// start starts the runner in tmux, and then commits that it runs. It needs the
// control lock, which holds the agent back until that commit is made.
func (j *job) start(commit func() error) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	script := func(words ...string) []byte { return []byte("#!/bin/sh\nexec " + shell.Join(words...) + " \"$@\"\n") }
	// The environment holds keys, so it goes through a private file and not through tmux's command line.
	defer os.Remove(j.file(envFile))
	err = errors.Join(
		os.MkdirAll(j.file(binDir), 0o700),
		os.WriteFile(j.file(binDir, "git-claw"), script(self), 0o700),
		os.WriteFile(j.file(binDir, "gh"), script(self, "task", "gh", "--", j.home), 0o700),
		os.WriteFile(j.file(envFile), []byte(strings.Join(os.Environ(), "\x00")), 0o600),
		j.note("starting "+j.Agent.Name),
	)
	if err != nil {
		return err
	}
	j.Ended = outcome{}
	name := "claw-" + strings.ReplaceAll(j.ID, ".", "_") + "-" + strings.ToLower(rand.Text()[:4])
	if j.Pane, err = tmux.Start(j.Server, name, self, "task", "run", j.home); err == nil {
		err = j.save()
	}
	for limit := time.Now().Add(20 * time.Second); err == nil && exists(j.file(envFile)); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(limit) {
			err = fault.Failed.New("tmux did not start "+self, "check that `tmux new-session -d` works")
		}
	}
	if err == nil {
		err = commit()
	}
	if err != nil && j.Pane.Session != "" {
		_ = j.Pane.Kill()
	}
	return err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// note adds a line of ours to the output.
func (j job) note(s string) error {
	f, err := j.openOutput()
	if err != nil {
		return err
	}
	_, err = f.WriteString("git-claw: " + s + "\n")
	return errors.Join(err, f.Close())
}

func (j job) openOutput() (*os.File, error) {
	return os.OpenFile(j.file(outputFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
}

// ownPath returns PATH without the folders that tasks put before it.
func ownPath() string {
	return strings.Join(slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return filepath.Base(dir) == binDir && exists(filepath.Join(dir, "..", jobFile))
	}), string(filepath.ListSeparator))
}

// pins returns the variables that tie a process to the task's workspace and role.
func (j job) pins() map[string]string {
	return map[string]string{policy.PinnedRole: string(j.Role), "CLAW_WORKSPACE": j.Workspace, taskVariable: j.ID}
}

// adoptEnvironment gives the runner the environment of whoever started it, in
// place of the tmux server's, which may be weeks old.
func (j job) adoptEnvironment() error {
	data, err := os.ReadFile(j.file(envFile))
	if err != nil {
		return err
	}
	env := map[string]string{}
	for pair := range strings.SplitSeq(string(data), "\x00") {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
	// These describe the caller's repository, terminal or conversation, which are not the agent's.
	for _, name := range strings.Fields("GIT_DIR GIT_WORK_TREE GIT_COMMON_DIR GIT_INDEX_FILE GIT_PREFIX OLDPWD CLAW_ROLE CLAUDECODE CLAUDE_CODE_ENTRYPOINT CODEX_THREAD_ID GEMINI_CLI") {
		delete(env, name)
	}
	for _, name := range []string{"TERM", "TMUX", "TMUX_PANE"} {
		env[name] = os.Getenv(name)
	}
	maps.Copy(env, j.pins())
	maps.Copy(env, map[string]string{
		"PATH": j.file(binDir) + string(filepath.ListSeparator) + j.Path, "PWD": j.Plan.Path,
		"CLAW_MODEL": j.Agent.Model, "CLAW_THINKING": j.Agent.Thinking, "CLAW_PROJECT": j.Project,
	})
	os.Clearenv()
	for name, value := range env {
		_ = os.Setenv(name, value) // a name that cannot be set could not be passed on either
	}
	return errors.Join(os.Chdir(j.Plan.Path), os.Remove(j.file(envFile)))
}
