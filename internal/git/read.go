package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"git-claw/internal/text"
)

// ErrMissing reports a name that resolves to no object.
var ErrMissing = errors.New("no such object")

// An objectReader asks one `git cat-file` for objects. Unlike a reader of
// packs, it starts in constant time and follows alternates, quarantines and
// repacking.
type objectReader struct {
	mu  sync.Mutex
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

func (o *objectReader) start(r *Repo) error {
	if o.cmd != nil {
		return nil
	}
	cmd := r.command("-c", "core.deltaBaseCacheLimit=32m", "cat-file", "--batch")
	// Keeps glibc from handing the memory of each large tree back to the system.
	cmd.Env = append(cmd.Env, "MALLOC_TOP_PAD_=4194304")
	in, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	widen(out)
	if err := cmd.Start(); err != nil {
		return err
	}
	o.cmd, o.in, o.out = cmd, in, bufio.NewReader(out)
	return nil
}

func (o *objectReader) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.stop()
}

func (o *objectReader) stop() {
	if cmd := o.cmd; cmd != nil {
		o.cmd = nil
		_ = o.in.Close()
		_ = cmd.Process.Kill()
		go cmd.Wait() //nolint:errcheck // it only reads, and nobody waits for its answer
	}
}

// ask reads the named objects in one round trip and returns the last one.
func (o *objectReader) ask(r *Repo, names ...string) (id Hash, data []byte, err error) {
	if err := o.start(r); err != nil {
		return id, nil, err
	}
	// A failed write shows as a failed read.
	_, _ = io.WriteString(o.in, strings.Join(names, "\n")+"\n")
	for _, name := range names {
		if id, data, err = o.answer(); err != nil {
			if !errors.Is(err, ErrMissing) || len(names) > 1 {
				o.stop()
			}
			return id, nil, fmt.Errorf("cannot read %s from git: %w", name, err)
		}
		r.cache.remember(id, data)
	}
	return id, data, nil
}

func (o *objectReader) answer() (Hash, []byte, error) {
	header, err := o.out.ReadString('\n')
	if err != nil {
		return Hash{}, nil, errors.New("git cat-file stopped; check the repository with `git fsck`")
	}
	words := strings.Fields(header)
	size, err := strconv.Atoi(words[len(words)-1])
	if err != nil {
		return Hash{}, nil, ErrMissing
	}
	if size > text.MaxFile {
		return Hash{}, nil, text.ErrTooLarge
	}
	data := make([]byte, size+1)
	_, err = io.ReadFull(o.out, data)
	return ParseHash(words[0]), data[:size], err
}

// Read returns an object's content, which the caller must not modify.
// The zero Hash reads as empty.
func (r *Repo) Read(id Hash) ([]byte, error) {
	if o, ok := r.cache.get(id); ok {
		return o.data, nil
	}
	r.objects.mu.Lock()
	defer r.objects.mu.Unlock()
	_, data, err := r.objects.ask(r, id.String())
	return data, err
}

// Text returns a blob as decoded text.
func (r *Repo) Text(id Hash) (string, error) {
	data, err := r.Read(id)
	return text.Decode(data), err
}

// Prefetch reads objects ahead, many to a round trip. What fails here fails
// again, with its error, when it is read.
func (r *Repo) Prefetch(ids []Hash) {
	r.objects.mu.Lock()
	defer r.objects.mu.Unlock()
	const batch = 64 // its request fits the smallest pipe, so the write cannot block
	asked := map[Hash]bool{}
	var names []string
	for i, id := range ids {
		if _, ok := r.cache.get(id); !ok && !asked[id] {
			names, asked[id] = append(names, id.String()), true
		}
		if len(names) == batch || len(names) > 0 && i == len(ids)-1 {
			_, _, _ = r.objects.ask(r, names...)
			names = names[:0]
		}
	}
}

// Resolve returns the commit that a revision names, or ErrMissing.
func (r *Repo) Resolve(rev string) (Hash, error) {
	if rev == "" || strings.ContainsAny(rev, "\n\r\x00") || strings.Contains(rev, "@{") && !r.known(rev) {
		return Hash{}, ErrMissing
	}
	r.objects.mu.Lock()
	defer r.objects.mu.Unlock()
	id, _, err := r.objects.ask(r, rev+"^{commit}")
	return id, err
}

// known tries a reflog revision apart, since cat-file dies on a bad one.
func (r *Repo) known(rev string) bool { return r.objectOf(rev) != "" }

// objectOf returns the full name of the object, of any type, that a revision stands for, or "".
func (r *Repo) objectOf(rev string) string {
	out, err := r.run("rev-parse", "--verify", "--quiet", "--end-of-options", rev)
	if err != nil {
		return ""
	}
	return strings.TrimSpace(out)
}

// Head returns the current commit, or the zero Hash before the first one.
func (r *Repo) Head() (Hash, error) {
	id, err := r.Resolve("HEAD")
	if errors.Is(err, ErrMissing) {
		return Hash{}, nil
	}
	return id, err
}
