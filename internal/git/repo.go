// Package git is the only place that runs the git binary.
//
// Whatever is shared with other processes (config, the index, refs, packs)
// goes through the binary. go-git supplies the object formats.
package git

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-git/go-git/v5/plumbing"
)

// A Hash names an object. The zero value names none.
type Hash = plumbing.Hash

// ParseHash reads a full object name. Anything else gives the zero Hash.
func ParseHash(s string) Hash {
	if !plumbing.IsHash(s) {
		return Hash{}
	}
	return plumbing.NewHash(s)
}

// Short abbreviates an object name for people.
func Short(h Hash) string { return h.String()[:10] }

// ErrNoRepo reports a folder that is in no repository.
var ErrNoRepo = errors.New("not in a git repository")

// A Repo is an open repository. It is safe for concurrent use.
type Repo struct {
	Root   string // the working tree; empty in a bare repository
	Dir    string // this working tree's git directory
	Common string // the git directory that linked worktrees share
	Config Config // as it was when the repository was opened

	env     []string
	cwd     string
	objects objectReader
	cache   cache
	loose   atomic.Int64 // written since PackLater, in looseUnits
}

// locating are the variables with which git points a hook at its repository.
var locating = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH",
}

// At returns a handle that runs git in dir without looking for a repository,
// whichever repository's hook the process may have been started from.
func At(dir string) *Repo {
	return &Repo{cwd: dir, env: slices.DeleteFunc(os.Environ(), func(v string) bool {
		name, _, _ := strings.Cut(v, "=")
		return slices.Contains(locating, name)
	})}
}

// Open opens the repository that encloses dir.
func Open(dir string) (*Repo, error) {
	r := At(dir)
	return r, r.discover()
}

// OpenFromHook opens the repository, index and quarantine that git gave a hook.
func OpenFromHook() (*Repo, error) {
	r := &Repo{cwd: ".", env: os.Environ()}
	return r, r.discover()
}

// Init makes dir the root of a repository.
func Init(dir string) error {
	r := At(dir)
	args := []string{"init", "--quiet"}
	if r.ReadConfig() != nil || r.Config.Get("init.defaultbranch") == "" {
		args = append(args, "--initial-branch=main")
	}
	_, err := r.run(args...)
	return err
}

// discover fills in the repository's places. Config is read even if there is none.
func (r *Repo) discover() error {
	cwd, err := filepath.Abs(r.cwd)
	if err == nil {
		cwd, err = filepath.EvalSymlinks(cwd)
	}
	if err != nil {
		return fmt.Errorf("cannot open the folder %s: %w", r.cwd, errors.Unwrap(err))
	}
	r.cwd = cwd
	configRead := make(chan error, 1)
	go func() { configRead <- r.ReadConfig() }()
	out, err := r.run("rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--show-object-format", "--is-inside-work-tree", "--show-cdup")
	configErr := <-configRead
	if err != nil && strings.Contains(err.Error(), "not a git repository") {
		return ErrNoRepo
	}
	if err != nil || configErr != nil {
		return errors.Join(err, configErr)
	}
	lines := strings.Split(out, "\n")
	if len(lines) < 5 || !filepath.IsAbs(lines[0]) {
		return errors.New("this git is too old; install git 2.39 or later")
	}
	r.Dir, r.Common = filepath.Clean(lines[0]), filepath.Clean(lines[1])
	if lines[3] == "true" {
		r.Root = filepath.Join(cwd, lines[4])
		r.cwd = r.Root
	}
	if lines[2] != "sha1" {
		return fmt.Errorf("%w; create one with `git init --object-format=sha1`", ErrSHA256)
	}
	return nil
}

// ErrSHA256 reports the one kind of repository that cannot be opened.
var ErrSHA256 = errors.New("SHA-256 repositories are not supported")

// Close stops the process that reads objects. The next read starts another.
func (r *Repo) Close() { r.objects.close() }

// An Error is a git command that failed.
type Error struct {
	Command string
	Code    int // -1 if git was killed
	Stderr  string
}

func (e *Error) Error() string {
	return fmt.Sprintf("git %s: %s", e.Command, strings.TrimPrefix(e.Stderr, "fatal: "))
}

// saidNo reports the exit status with which git answers a question with no.
func saidNo(err error) bool {
	var e *Error
	return errors.As(err, &e) && e.Code == 1
}

var binary = sync.OnceValue(func() string {
	if path, err := exec.LookPath("git"); err == nil {
		return path
	}
	return "git"
})

func (r *Repo) command(args ...string) *exec.Cmd {
	cmd := exec.Command(binary(), args...)
	cmd.Dir = r.cwd
	// Replaced objects would let a clone show the gate a history that it does not have.
	cmd.Env = append(slices.Clip(r.env), "GIT_NO_REPLACE_OBJECTS=1", "LC_ALL=C")
	return cmd
}

func (r *Repo) run(args ...string) (string, error) { return output(r.command(args...)) }

// feed runs git with input on its standard input.
func (r *Repo) feed(input string, args ...string) (string, error) {
	cmd := r.command(args...)
	cmd.Stdin = strings.NewReader(input)
	return output(cmd)
}

func output(cmd *exec.Cmd) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	var exit *exec.ExitError
	switch {
	case errors.Is(err, exec.ErrNotFound):
		err = errors.New("git is not on PATH; install git 2.39 or later")
	case errors.As(err, &exit):
		name := cmd.Args[1:]
		for name[0] == "-c" {
			name = name[2:]
		}
		err = &Error{Command: name[0], Code: exit.ExitCode(), Stderr: strings.TrimSpace(stderr.String())}
	}
	return stdout.String(), err
}

// fields splits output that was asked for with -z.
func fields(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}
