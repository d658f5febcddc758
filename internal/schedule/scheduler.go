package schedule

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// An Entry is what a scheduler needs to wake git-claw for one workspace.
type Entry struct {
	Workspace string   // its absolute path, which also tells one entry from another
	Command   []string // starts with an absolute path
	Path      string   // the value of PATH, since a scheduler's own may not have git
	Minutes   []int    // of every hour
}

// A Scheduler is cron, systemd or launchd. It changes nothing but the entry of the workspace that it is given.
type Scheduler struct {
	Name    string
	program string
	render  func(Entry) string
	install func(Entry) error
	remove  func(workspace string) error
	has     func(workspace string) (bool, error)
}

// schedulers is in order of preference. Cron comes before systemd, whose timers stop when their user logs out.
func schedulers() []Scheduler {
	if runtime.GOOS == "darwin" {
		return []Scheduler{launchd(), cron(), systemd()}
	}
	return []Scheduler{cron(), systemd(), launchd()}
}

// Find returns the scheduler with this name, or for "" the best one that the machine has.
func Find(name string) (Scheduler, error) {
	for _, s := range schedulers() {
		if strings.EqualFold(s.Name, name) || name == "" && s.available() {
			return s, nil
		}
	}
	if name != "" {
		return Scheduler{}, fmt.Errorf("%q is not a scheduler; use cron, systemd or launchd", name)
	}
	return Scheduler{}, errors.New("found none of crontab, systemctl and launchctl; install cron, or have another scheduler run `git claw schedule run` in the workspace every few minutes")
}

// Installed returns the schedulers that have an entry for a workspace. It asks them all, even if one fails.
func Installed(workspace string) ([]Scheduler, error) {
	var found []Scheduler
	var errs []error
	for _, s := range schedulers() {
		if !s.available() {
			continue
		}
		has, err := s.has(workspace)
		if errs = append(errs, err); has {
			found = append(found, s)
		}
	}
	return found, errors.Join(errs...)
}

func (s Scheduler) available() bool {
	_, err := exec.LookPath(s.program)
	return err == nil
}

// Render returns the text that Install hands to the scheduler.
func (s Scheduler) Render(e Entry) (string, error) {
	for _, word := range append([]string{e.Path, e.Workspace}, e.Command...) {
		if strings.ContainsFunc(word, unicode.IsControl) {
			return "", fmt.Errorf("%q holds a control character, which a scheduler cannot take; rename it", word)
		}
	}
	return s.render(e), nil
}

// Install adds the workspace's entry, or replaces it.
func (s Scheduler) Install(e Entry) error {
	if _, err := s.Render(e); err != nil {
		return err
	}
	if !s.available() {
		return fmt.Errorf("%s needs the program %s, which is not on PATH", s.Name, s.program)
	}
	return s.install(e)
}

// Remove takes the workspace's entry out.
func (s Scheduler) Remove(workspace string) error { return s.remove(workspace) }

// SearchPath returns the caller's PATH for use in an Entry. It keeps git's folder, and as many of the others as
// leave room in a crontab line.
func SearchPath() string {
	const room = 400
	git, _ := exec.LookPath("git")
	var dirs []string
	size := 0
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		dir = filepath.Clean(dir)
		if _, err := os.Stat(dir); err != nil || !filepath.IsAbs(dir) || slices.Contains(dirs, dir) {
			continue
		}
		if size+len(dir) < room || dir == filepath.Dir(git) || dir == "/usr/bin" || dir == "/bin" {
			dirs, size = append(dirs, dir), size+len(dir)+1
		}
	}
	return strings.Join(dirs, string(filepath.ListSeparator))
}

func label(workspace string) string {
	sum := sha256.Sum256([]byte(workspace))
	return "git-claw-" + hex.EncodeToString(sum[:5])
}

func list(minutes []int) string {
	words := make([]string, len(minutes))
	for i, m := range minutes {
		words[i] = strconv.Itoa(m)
	}
	return strings.Join(words, ",")
}

// run returns a program's output, or an error that holds its complaint in English.
func run(input, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stderr, cmd.Env = strings.NewReader(input), &stderr, append(os.Environ(), "LC_ALL=C")
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %s (%w)", program, strings.Join(args, " "), bytes.TrimSpace(stderr.Bytes()), err)
	}
	return string(out), nil
}

func write(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o644)
}

func exists(path string, err error) (bool, error) {
	if err == nil {
		_, err = os.Stat(path)
	}
	return err == nil, ignoreMissing(err)
}

func ignoreMissing(err error) error {
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}
