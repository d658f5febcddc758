// Package tmux is the only place that runs tmux.
package tmux

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"git-claw/internal/shell"
)

// A Pane is where a program runs. It names its server by path, so that a
// scheduled job with another environment finds it.
type Pane struct {
	Socket  string `json:"socket"`
	Session string `json:"session"`
	ID      string `json:"id"`
}

// Check reports a machine without tmux.
func Check() error {
	if _, err := exec.LookPath("tmux"); err != nil {
		return errors.New("tmux is not on PATH, and agents run in it; install tmux")
	}
	return nil
}

// Start runs a program with at least one argument in a new session. The server
// is the user's own, unless one is named as for `tmux -L`.
func Start(server, session string, program ...string) (Pane, error) {
	var args []string
	if server != "" {
		args = []string{"-L", server}
	}
	args = append(args, "new-session", "-d", "-s", session, "-x", "160", "-y", "50", "-P", "-F", "#{pane_id} #{session_name} #{socket_path}", "--")
	for _, arg := range program {
		if strings.HasSuffix(arg, ";") { // which would end the tmux command
			arg = arg[:len(arg)-1] + `\;`
		}
		args = append(args, arg)
	}
	// The user's settings must neither end the session early nor keep it for ever.
	target := "=" + session + ":"
	args = append(args, ";", "set-option", "-t", target, "destroy-unattached", "off", ";", "set-option", "-w", "-t", target, "remain-on-exit", "off")
	var out string
	var err error
	for range 3 { // a server whose last session just ended drops the client
		if out, err = run("", args...); err == nil || !strings.Contains(err.Error(), "server exited") && !strings.Contains(err.Error(), "lost server") {
			break
		}
	}
	f := strings.SplitN(strings.TrimSuffix(out, "\n"), " ", 3)
	if len(f) < 3 {
		return Pane{}, cmp.Or(err, errors.New("tmux started no session; check that `tmux new-session -d` works"))
	}
	return Pane{ID: f[0], Session: f[1], Socket: f[2]}, err
}

// Type enters one line at the pane's terminal, as text and never as the names of keys.
func (p Pane) Type(line string) error {
	_, err := run(line+"\n", "-S", p.Socket, "load-buffer", "-b", p.Session, "-", ";", "paste-buffer", "-d", "-b", p.Session, "-t", p.ID)
	return err
}

// Interrupt presses Ctrl-C in the pane.
func (p Pane) Interrupt() error {
	// While someone scrolls in the pane, keys would go to tmux itself.
	_, err := run("", "-S", p.Socket, "copy-mode", "-q", "-t", p.ID, ";", "send-keys", "-t", p.ID, "C-c")
	return err
}

// Kill ends the session and hangs up on its programs.
func (p Pane) Kill() error {
	_, err := run("", "-S", p.Socket, "kill-session", "-t", "="+p.Session)
	return err
}

// Attach returns the command line that shows the pane.
func (p Pane) Attach() string { return shell.Join("tmux", "-S", p.Socket, "attach", "-t", p.Session) }

func run(input string, args ...string) (string, error) {
	if err := Check(); err != nil {
		return "", err
	}
	// Without -u, tmux prints an underscore for every letter outside ASCII when cron gives it no locale.
	cmd := exec.Command("tmux", append([]string{"-u"}, args...)...)
	// A new server hands its environment to every window that the user opens later.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "CLAW_") })
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("tmux: %s", cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return string(out), err
}
