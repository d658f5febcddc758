package git

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// A Commit is a commit object or, while its ID is zero, the draft of one.
type Commit struct {
	ID      Hash
	Tree    Hash
	Parents []Hash
	Author  string
	When    time.Time // of the committer
	Message string

	decoded *object.Commit
}

// Commit reads a commit. The zero Hash gives a commit with no files.
func (r *Repo) Commit(id Hash) (Commit, error) {
	data, err := r.Read(id)
	if err != nil || id.IsZero() {
		return Commit{}, err
	}
	c := new(object.Commit)
	if err := c.Decode(encoded{id: id, data: data}); err != nil {
		return Commit{}, fmt.Errorf("commit %s: %w", id, err)
	}
	return Commit{id, c.TreeHash, c.ParentHashes, c.Author.Name, c.Committer.When, c.Message, c}, nil
}

// encoded shows go-git a commit whose name is known, sparing it a hash.
type encoded struct {
	plumbing.EncodedObject
	id   Hash
	data []byte
}

func (e encoded) Hash() Hash                     { return e.id }
func (e encoded) Type() plumbing.ObjectType      { return plumbing.CommitObject }
func (e encoded) Size() int64                    { return int64(len(e.data)) }
func (e encoded) Reader() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(e.data)), nil }

// Signature returns the commit's armoured signature and the bytes that it signs.
func (c Commit) Signature() (signature string, payload io.Reader) {
	if c.decoded == nil || c.decoded.PGPSignature == "" {
		return "", nil
	}
	var unsigned plumbing.MemoryObject
	if err := c.decoded.EncodeWithoutSignature(&unsigned); err != nil {
		return "", nil
	}
	payload, _ = unsigned.Reader()
	return c.decoded.PGPSignature, payload
}

// Trailers returns the values of a trailer in the message's last paragraph.
func (c Commit) Trailers(key string) []string {
	message := strings.TrimSpace(c.Message)
	start := strings.LastIndex(message, "\n\n")
	if start < 0 {
		return nil
	}
	var values []string
	for line := range strings.Lines(message[start:]) {
		if k, v, ok := strings.Cut(line, ":"); ok && strings.EqualFold(k, key) {
			values = append(values, strings.TrimSpace(v))
		}
	}
	return values
}

// WriteCommit stores a draft and moves no ref. It signs with the SSH key if
// one is named, and otherwise as the user's config says. Where git knows no
// identity, the draft's Author stands in.
func (r *Repo) WriteCommit(c Commit, sshKey string) (Hash, error) {
	args := []string{"commit-tree", c.Tree.String()}
	for _, p := range c.Parents {
		args = append(args, "-p", p.String())
	}
	if sshKey != "" {
		args = append([]string{"-c", "gpg.format=ssh"}, append(args, "-S"+sshKey)...)
	} else if r.Config.Bool("commit.gpgsign") {
		args = append(args, "-S")
	}
	cmd := r.command(args...)
	for _, who := range []string{"author", "committer"} {
		for _, field := range [][2]string{{"name", c.Author}, {"email", "git-claw@localhost"}} {
			name := strings.ToUpper("GIT_" + who + "_" + field[0])
			if os.Getenv(name)+r.Config.Get("user."+field[0])+r.Config.Get(who+"."+field[0]) == "" {
				cmd.Env = append(cmd.Env, name+"="+field[1])
			}
		}
	}
	cmd.Stdin = strings.NewReader(c.Message)
	out, err := output(cmd)
	return ParseHash(strings.TrimSpace(out)), err
}

// AddTrailer adds a trailer to the message in a file, unless it has one with that key.
func (r *Repo) AddTrailer(file, key, value string) error {
	_, err := r.run("interpret-trailers", "--in-place", "--no-divider", "--where=end", "--if-exists=doNothing", "--if-missing=add", "--trailer", key+": "+value, file)
	return err
}
