package setup

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"git-claw/internal/fault"
	"git-claw/internal/secret"
	"git-claw/internal/setup/json5"
	"git-claw/internal/text"
)

// A Plan is the changes that a request needs.
type Plan struct {
	Program string   `json:"program"`
	Role    string   `json:"role"`
	Changes []Change `json:"changes"`
	Notes   []string `json:"notes"` // what is left for the user to know or do

	request Request
	dir     string
	err     error
}

// A Change is one file's part in a plan.
type Change struct {
	Path   string   `json:"path"`
	Action string   `json:"action"` // create, update or delete
	Diff   []string `json:"diff"`

	Old []byte `json:"-"` // nil where there is no file

	new    []byte
	target string // Path, with symbolic links followed
}

// note records advice, which removal needs none of.
func (p *Plan) note(advice string) {
	if !p.request.Remove {
		p.Notes = append(p.Notes, advice)
	}
}

// edit plans a change to a file's clean text. A file left with nothing in it is deleted, unless a link leads to it.
func (p *Plan) edit(path string, change func(old string) (string, error)) {
	c := Change{Path: path, Action: "update", target: follow(path)}
	raw, err := text.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if p.request.Remove {
			return
		}
		c.Action, err = "create", nil
	}
	old, new := text.Decode(raw), ""
	if err == nil {
		new, err = change(old)
	}
	if err != nil {
		p.err = cmp.Or(p.err, fault.Failed.Wrap(fmt.Errorf("cannot edit %s: %w", path, err), "mend that file and run setup again; nothing was changed"))
		return
	}
	if new == old {
		return
	}
	c.Old, c.new = raw, text.Rewrite(raw, new)
	if rest := strings.TrimSpace(new); (rest == "" || rest == "{}") && c.target == path {
		c.Action, c.new, new = "delete", nil, ""
	}
	// Settings hold API keys, so a diff has no lines of context and is masked.
	diff := slices.DeleteFunc(text.Hunks(old, new), func(line string) bool { return line[0] == ' ' || line[0] == '@' })
	masked, _ := secret.Mask(text.Join(diff))
	c.Diff = text.Lines(masked)
	p.Changes = append(p.Changes, c)
}

// editJSON plans a change to a settings file.
func (p *Plan) editJSON(path string, change func(*json5.Doc)) {
	p.edit(path, func(old string) (string, error) {
		doc := json5.Parse(old)
		before, _ := doc.Result()
		change(doc)
		new, err := doc.Result()
		if new == before {
			new = old
		}
		return new, err
	})
}

// readJSON returns a settings file for look-ups. One that cannot be read has no settings.
func readJSON(path string) *json5.Doc {
	raw, _ := text.ReadFile(path)
	return json5.Parse(text.Decode(raw))
}

// follow returns the file that a link names, whether or not it exists: people keep their settings in dotfile repositories.
func follow(path string) string {
	for range 40 {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		path = target
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func sameFile(a, b string) bool {
	x, errA := os.Stat(a)
	y, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(x, y)
}

// Apply makes the changes. If one fails, those before it are undone.
func (p *Plan) Apply() error {
	for n, c := range p.Changes {
		if err := p.put(c.target, c.new); err != nil {
			for _, done := range p.Changes[:n] {
				err = errors.Join(err, p.put(done.target, done.Old))
			}
			return fmt.Errorf("cannot write %s: %w", c.Path, err)
		}
	}
	return nil
}

// put replaces a file in one step and keeps its permissions. For nil it removes
// the file, and the folders in the agent's own folder that held nothing else.
func (p *Plan) put(path string, data []byte) error {
	local := func(path string) bool { return strings.HasPrefix(path, p.dir+string(filepath.Separator)) }
	if data == nil {
		err := os.Remove(path)
		for dir := filepath.Dir(path); local(dir) && follow(dir) == dir && os.Remove(dir) == nil; {
			dir = filepath.Dir(dir)
		}
		return err
	}
	// The user's own settings will come to hold keys.
	folder, file := fs.FileMode(0o700), fs.FileMode(0o600)
	if local(path) {
		folder, file = 0o755, 0o644
	}
	if err := os.MkdirAll(filepath.Dir(path), folder); err != nil {
		return err
	}
	return maybe.WriteFile(path, data, file)
}
