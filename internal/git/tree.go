package git

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// The modes of files.
const (
	Regular    = filemode.Regular
	Executable = filemode.Executable
	Symlink    = filemode.Symlink
)

// An Entry is what a tree holds at a path. The zero value is nothing.
type Entry struct {
	Mode filemode.FileMode
	ID   Hash
}

// Exists reports whether there is anything at the path.
func (e Entry) Exists() bool { return e.Mode != filemode.Empty }

// IsFile reports a plain file: no folder, link or submodule.
func (e Entry) IsFile() bool { return e.Mode&0o170000 == 0o100000 }

// IsDir reports a folder.
func (e Entry) IsDir() bool { return e.Mode == filemode.Dir }

// A tree is what is left to read of a tree object. Trees are walked in place:
// ten years of logs make one of thousands of entries, and every commit has its own.
type tree []byte

// size returns the length of the first entry.
func (t tree) size() int { return min(len(t), bytes.IndexByte(t, 0)+1+len(Hash{})) }

func (t tree) name() []byte {
	head, _, _ := bytes.Cut(t, []byte{0})
	return head[bytes.IndexByte(head, ' ')+1:]
}

func (t tree) entry() (e Entry) {
	mode, _, _ := bytes.Cut(t, []byte{' '})
	n, _ := strconv.ParseUint(string(mode), 8, 32)
	e.Mode = filemode.FileMode(n)
	copy(e.ID[:], t[max(0, t.size()-len(e.ID)):])
	return e
}

// sortKey is the name by which git orders the first entry.
func (t tree) sortKey() string {
	if t.entry().IsDir() {
		return string(t.name()) + "/"
	}
	return string(t.name())
}

// find returns the offset of the entry with a name, or -1.
func (t tree) find(name string) int {
	for at := 0; at < len(t); at += t[at:].size() {
		if string(t[at:].name()) == name {
			return at
		}
	}
	return -1
}

// Lookup returns the entry at a path below a tree.
func (r *Repo) Lookup(root Hash, path string) (Entry, error) {
	e := Entry{filemode.Dir, root}
	for name := range strings.SplitSeq(path, "/") {
		if !e.IsDir() {
			return Entry{}, nil
		}
		data, err := r.Read(e.ID)
		at := tree(data).find(name)
		if at < 0 {
			return Entry{}, err
		}
		e = tree(data[at:]).entry()
	}
	return e, nil
}

// Spelled returns a path with each name in the letter case that the tree has it in, as far as it has it.
func (r *Repo) Spelled(root Hash, file string) string {
	name, rest, deeper := strings.Cut(file, "/")
	data, _ := r.Read(root)
	if t := tree(data); t.find(name) < 0 {
		for ; len(t) > 0; t = t[t.size():] {
			if bytes.EqualFold(t.name(), []byte(name)) {
				name = string(t.name())
				break
			}
		}
	}
	if !deeper {
		return name
	}
	if e, _ := r.Lookup(root, name); e.IsDir() {
		rest = r.Spelled(e.ID, rest)
	}
	return name + "/" + rest
}

// A Change is a path, other than a folder, at which two trees differ.
type Change struct {
	Path     string
	Old, New Entry
}

// Diff returns the changes between two trees, in the folders that enter admits.
// Against the zero Hash, it lists a tree's files.
func (r *Repo) Diff(old, new Hash, enter func(dir string) bool) ([]Change, error) {
	var changes []Change
	var walk func(dir string, old, new Hash) error
	walk = func(dir string, old, new Hash) error {
		level, err := r.diffLevel(dir, old, new)
		for _, c := range level {
			switch {
			case !c.Old.IsDir() && !c.New.IsDir():
				changes = append(changes, c)
			case err == nil && enter(c.Path):
				err = walk(c.Path+"/", c.Old.ID, c.New.ID)
			}
		}
		return err
	}
	return changes, walk("", old, new)
}

// PrefetchDiffs reads ahead what Diff will need for pairs of trees, and the
// changed files that want admits, with one round trip for each depth.
func (r *Repo) PrefetchDiffs(pairs [][2]Hash, enter, want func(path string) bool) {
	var level []Change
	for _, p := range pairs {
		level = append(level, Change{"", Entry{filemode.Dir, p[0]}, Entry{filemode.Dir, p[1]}})
	}
	for len(level) > 0 {
		var ids []Hash
		for _, c := range level {
			ids = append(ids, c.Old.ID, c.New.ID)
		}
		r.Prefetch(ids)
		var next []Change
		for _, parent := range level {
			if !parent.New.IsDir() {
				continue
			}
			children, _ := r.diffLevel(strings.TrimPrefix(parent.Path+"/", "/"), parent.Old.ID, parent.New.ID)
			for _, c := range children {
				if c.New.IsDir() && enter(c.Path) || c.New.IsFile() && want(c.Path) {
					next = append(next, c)
				}
			}
		}
		level = next
	}
}

// diffLevel compares two trees without descending.
func (r *Repo) diffLevel(dir string, old, new Hash) ([]Change, error) {
	if old == new {
		return nil, nil
	}
	oldData, err := r.Read(old)
	if err != nil {
		return nil, err
	}
	newData, err := r.Read(new)
	if err != nil {
		return nil, err
	}
	var changes []Change
	known, _ := r.cache.get(old)
	start := sharedEntries(oldData, newData, known.boundary)
	r.cache.noteBoundary(start, old, new)
	for a, b := tree(oldData[start:]), tree(newData[start:]); ; {
		same := sharedEntries(a, b, 0)
		if a, b = a[same:], b[same:]; len(a)+len(b) == 0 {
			return changes, nil
		}
		var c Change
		takeOld := len(b) == 0 || len(a) > 0 && a.sortKey() <= b.sortKey()
		takeNew := len(a) == 0 || len(b) > 0 && b.sortKey() <= a.sortKey()
		if takeOld {
			c.Path, c.Old, a = dir+string(a.name()), a.entry(), a[a.size():]
		}
		if takeNew {
			c.Path, c.New, b = dir+string(b.name()), b.entry(), b[b.size():]
		}
		changes = append(changes, c)
	}
}

// sharedEntries returns the length of the leading entries that two trees share.
// An entry of a is known to start at boundary, which spares walking up to there.
func sharedEntries(a, b tree, boundary int) int {
	same := 0
	for _, step := range [...]int{1024, 32, 1} {
		for same+step <= min(len(a), len(b)) && bytes.Equal(a[same:same+step], b[same:same+step]) {
			same += step
		}
	}
	at := 0
	if same == len(a) && same == len(b) {
		return same
	} else if boundary <= same {
		at = boundary
	}
	for at < len(a) {
		next := at + a[at:].size()
		if next > same {
			break
		}
		at = next
	}
	return at
}

// EditTree stores the tree that results from putting entries at their paths.
// A zero Entry removes its path.
func (r *Repo) EditTree(root Hash, entries map[string]Entry) (Hash, error) {
	data, err := r.editTree(root, entries)
	if err != nil {
		return Hash{}, err
	}
	return r.write(plumbing.TreeObject, data)
}

func (r *Repo) editTree(root Hash, entries map[string]Entry) ([]byte, error) {
	data, err := r.Read(root)
	if err != nil {
		return nil, err
	}
	level, below := map[string]Entry{}, map[string]map[string]Entry{}
	for path, e := range entries {
		if name, rest, nested := strings.Cut(path, "/"); !nested {
			level[name] = e
		} else if below[name] == nil {
			below[name] = map[string]Entry{rest: e}
		} else {
			below[name][rest] = e
		}
	}
	for name, children := range below {
		var dir Hash
		if at := tree(data).find(name); at >= 0 && tree(data[at:]).entry().IsDir() {
			dir = tree(data[at:]).entry().ID
		}
		sub, err := r.editTree(dir, children)
		if err == nil && len(sub) > 0 {
			dir, err = r.write(plumbing.TreeObject, sub)
			level[name] = Entry{filemode.Dir, dir}
		} else if _, replaced := level[name]; !replaced && !dir.IsZero() {
			level[name] = Entry{}
		}
		if err != nil {
			return nil, err
		}
	}
	return splice(data, level), nil
}

// splice puts entries into a tree object by name, keeping git's order.
func splice(old tree, level map[string]Entry) []byte {
	added := map[string]tree{}
	for name, e := range level {
		if e.Exists() {
			t := tree(append([]byte(strconv.FormatUint(uint64(e.Mode), 8)+" "+name+"\x00"), e.ID[:]...))
			added[t.sortKey()] = t
		}
	}
	keys := slices.Sorted(maps.Keys(added))
	out := make([]byte, 0, len(old)+64*len(keys))
	var key []byte
	for ; len(old) > 0; old = old[old.size():] {
		if key = append(key[:0], old.name()...); old[0] == '4' || old[0] == '0' {
			key = append(key, '/')
		}
		for ; len(keys) > 0 && keys[0] <= string(key); keys = keys[1:] {
			out = append(out, added[keys[0]]...)
		}
		if _, replaced := level[string(old.name())]; !replaced {
			out = append(out, old[:old.size()]...)
		}
	}
	for _, k := range keys {
		out = append(out, added[k]...)
	}
	return out
}
