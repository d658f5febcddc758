package git

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"git-claw/internal/text"
)

// A Step is a commit as it can be made again: what it says, and what it changes in its first parent.
type Step struct {
	Node
	Changes []Change
	// Author and Committer are "Name <address>".
	Author, Committer, Message string

	authored, committed, encoding string
}

// History lists the commits of tips, parents first.
func (r *Repo) History(tips []Hash) ([]Node, error) { return r.walk(lines(tips)) }

func lines(ids []Hash) string {
	var out strings.Builder
	for _, id := range ids {
		out.WriteString(id.String() + "\n")
	}
	return out.String()
}

// Steps reads commits with their changes.
func (r *Repo) Steps(nodes []Node) ([]Step, error) {
	var pairs strings.Builder
	steps, ids := make([]Step, len(nodes)), make([]Hash, len(nodes))
	for i, n := range nodes {
		if steps[i].Node, ids[i] = n, n.ID; len(n.Parents) > 0 {
			fmt.Fprintln(&pairs, n.ID, n.Parents[0])
		} else {
			fmt.Fprintln(&pairs, n.ID)
		}
	}
	out, err := r.feed(pairs.String(), "diff-tree", "--stdin", "-r", "-z", "--root", "--always", "--no-renames", "--no-abbrev", "--ignore-submodules=none")
	at := -1
	for f := fields(out); err == nil && len(f) > 0; f = f[1:] {
		if words := strings.Fields(strings.TrimPrefix(f[0], ":")); len(words) == 5 && len(f) > 1 {
			f = f[1:]
			steps[at].Changes = append(steps[at].Changes, Change{f[0], entryOf(words[0], words[2]), entryOf(words[1], words[3])})
		} else {
			at++
		}
	}
	for i := 0; i < len(steps) && err == nil; i++ {
		if i%256 == 0 {
			r.Prefetch(ids[i:min(i+256, len(ids))])
		}
		var raw []byte
		raw, err = r.Read(ids[i])
		steps[i].parse(string(raw))
	}
	return steps, err
}

func entryOf(mode, id string) Entry {
	n, _ := strconv.ParseUint(mode, 8, 32)
	return Entry{filemode.FileMode(n), ParseHash(id)}
}

func (s *Step) parse(raw string) {
	var headers string
	headers, s.Message, _ = strings.Cut(raw, "\n\n")
	for line := range strings.SplitSeq(headers, "\n") {
		key, value, _ := strings.Cut(line, " ")
		switch end := strings.LastIndexByte(value, '>') + 1; key {
		case "author":
			s.Author, s.authored = value[:end], value[end:]
		case "committer":
			s.Committer, s.committed = value[:end], value[end:]
		case "encoding":
			s.encoding = line + "\n"
		}
	}
}

// Rewrite makes again each step that edit changes, and all that follow from it,
// and returns what has become of tips. It moves no ref. The same steps and edits
// give the same commits in every clone. A commit that is made again has no
// signature, and the names of commits in its message are brought up to date.
func (r *Repo) Rewrite(steps []Step, edit func(i int, follows bool) (changed bool, err error), tips []Hash) (map[Hash]Hash, error) {
	im, err := r.startImport()
	if err != nil {
		return nil, err
	}
	for i := range steps {
		follows := false
		for _, parent := range steps[i].Parents {
			follows = follows || im.marks[parent] > 0
		}
		var changed bool
		if changed, err = edit(i, follows); err != nil {
			break
		}
		if changed || follows {
			im.commit(steps[i])
		}
	}
	images := map[Hash]Hash{}
	for _, tip := range tips {
		images[tip] = im.image(tip)
	}
	return images, cmp.Or(im.finish(), err)
}

// An importer feeds `git fast-import`, which writes each tree as a difference from the last.
type importer struct {
	in     *bufio.Writer
	out    *bufio.Reader
	marks  map[Hash]int
	finish func() error
}

// scratchRef is the branch that fast-import builds on. It is dropped before it is ever written.
const scratchRef = "refs/claw/rewriting"

func (r *Repo) startImport() (*importer, error) {
	cmd := r.command("-c", hookless, "-c", "core.ignoreCase=false", "-c", "pack.compression=1", "fast-import", "--quiet", "--done", "--date-format=raw-permissive")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	in, inErr := cmd.StdinPipe()
	out, err := cmd.StdoutPipe()
	if err = cmp.Or(err, inErr); err == nil {
		err = cmd.Start()
	}
	im := &importer{in: bufio.NewWriter(in), out: bufio.NewReader(out), marks: map[Hash]int{}}
	im.finish = func() error {
		fmt.Fprintf(im.in, "reset %s\nfrom %s\n\ndone\n", scratchRef, Hash{})
		if err := errors.Join(im.in.Flush(), in.Close(), cmd.Wait()); err != nil {
			return &Error{Command: "fast-import", Code: cmd.ProcessState.ExitCode(), Stderr: strings.TrimSpace(stderr.String())}
		}
		return nil
	}
	return im, err
}

// image returns the commit that has taken the place of one, or that one. A failure shows in finish.
func (im *importer) image(id Hash) Hash {
	if im.marks[id] == 0 {
		return id
	}
	fmt.Fprintf(im.in, "get-mark :%d\n", im.marks[id])
	_ = im.in.Flush()
	line, _ := im.out.ReadString('\n')
	return ParseHash(strings.TrimSpace(line))
}

func (im *importer) commit(s Step) {
	message := text.ReplaceHex(s.Message, func(word string) string {
		if id := ParseHash(word); im.marks[id] > 0 {
			return im.image(id).String()
		}
		return word
	})
	if len(s.Parents) == 0 {
		fmt.Fprintf(im.in, "reset %s\n\n", scratchRef)
	}
	fmt.Fprintf(im.in, "commit %s\nmark :%d\nauthor %s\ncommitter %s\n%sdata %d\n%s\n",
		scratchRef, len(im.marks)+1, s.Author+s.authored, s.Committer+s.committed, s.encoding, len(message), message)
	verb := "from"
	for _, parent := range s.Parents {
		if mark := im.marks[parent]; mark > 0 {
			fmt.Fprintf(im.in, "%s :%d\n", verb, mark)
		} else {
			fmt.Fprintf(im.in, "%s %s\n", verb, parent)
		}
		verb = "merge"
	}
	for _, c := range s.Changes { // first, since a folder may take a file's place
		if !c.New.Exists() {
			fmt.Fprintf(im.in, "D %s\n", quotePath(c.Path))
		}
	}
	for _, c := range s.Changes {
		if c.New.Exists() {
			fmt.Fprintf(im.in, "M %o %s %s\n", uint32(c.New.Mode), c.New.ID, quotePath(c.Path))
		}
	}
	fmt.Fprintln(im.in)
	im.marks[s.ID] = len(im.marks) + 1
}

func quotePath(path string) string {
	for _, escape := range [...][2]string{{`\`, `\\`}, {`"`, `\"`}, {"\n", `\n`}} {
		path = strings.ReplaceAll(path, escape[0], escape[1])
	}
	return `"` + path + `"`
}
