package git

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"
)

// A Commit is a commit object or, while its ID is zero, the draft of one.
type Commit struct {
	ID      Hash
	Tree    Hash
	Parents []Hash
	Author  string
	When    time.Time // of the committer
	Message string

	raw string
}

// Commit reads a commit. The zero Hash gives a commit with no files.
//
// It is parsed here since go-git's decoder links in OpenPGP and its transports,
// which every start would pay for, and checks signatures against a re-encoding.
func (r *Repo) Commit(id Hash) (Commit, error) {
	data, err := r.Read(id)
	if err != nil || id.IsZero() {
		return Commit{}, err
	}
	c := Commit{ID: id, raw: string(data)}
	headers, message, _ := strings.Cut(c.raw, "\n\n")
	n := 0
	for line := range strings.SplitSeq(headers, "\n") {
		// As for git, the tree is on the first line and the parents follow at once.
		switch key, value, _ := strings.Cut(line, " "); {
		case key == "tree" && n == 0:
			c.Tree = ParseHash(value)
		case key == "parent" && n == len(c.Parents)+1:
			c.Parents = append(c.Parents, ParseHash(value))
		case key == "author":
			c.Author, _, _ = strings.Cut(value, " <")
		case key == "committer":
			seconds, zone, _ := strings.Cut(strings.TrimSpace(value[strings.LastIndex(value, ">")+1:]), " ")
			unix, _ := strconv.ParseInt(seconds, 10, 64)
			offset, _ := strconv.Atoi(zone)
			c.When = time.Unix(unix, 0).In(time.FixedZone("", offset/100*3600+offset%100*60))
		}
		n++
	}
	if c.Message = message; c.Tree.IsZero() {
		return Commit{}, fmt.Errorf("%s is not a commit", id)
	}
	return c, nil
}

// Signature returns the commit's armoured signature and the bytes that it signs.
func (c Commit) Signature() (signature string, payload io.Reader) {
	headers, _, _ := strings.Cut(c.raw, "\n\n")
	start := strings.Index(headers, "\ngpgsig ") + 1
	if start == 0 {
		return "", nil
	}
	end := start
	for line := range strings.Lines(c.raw[start:]) {
		if end > start && line[0] != ' ' {
			break
		}
		end += len(line)
	}
	return strings.ReplaceAll(c.raw[start+len("gpgsig "):end], "\n ", "\n"), strings.NewReader(c.raw[:start] + c.raw[end:])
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
