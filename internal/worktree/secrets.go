package worktree

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"git-claw/internal/git"
	"git-claw/internal/secret"
)

// checkFiles refuses changed files that hold a secret which their committed version does not.
func checkFiles(inside *git.Repo, paths []string) error {
	for _, path := range paths {
		file := filepath.Join(inside.Root, path)
		if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() || info.Size() > maxText {
			continue
		}
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if bytes.IndexByte(data, 0) >= 0 || len(secret.Find(string(data))) == 0 {
			continue
		}
		if _, filter, _ := inside.Filter(path); filter != "" { // such as git-crypt: git stores something else
			continue
		}
		if found := secret.Find(string(data), committedSecrets(inside, path)...); len(found) > 0 {
			return fmt.Errorf("%s holds what looks like a secret (%s), so nothing was committed; have the agent take it out", path, found[0].Rule)
		}
	}
	return nil
}

// maxText is the size past which a file is checked only as part of its commit.
const maxText = 64 << 20

// committedSecrets returns the IDs of the secrets in a file at HEAD. One that cannot be read has none.
func committedSecrets(inside *git.Repo, path string) (ids []string) {
	head, _ := inside.Head()
	commit, _ := inside.Commit(head)
	entry, _ := inside.Lookup(commit.Tree, path)
	data, _ := inside.Read(entry.ID)
	for _, found := range secret.Find(string(data)) {
		ids = append(ids, found.ID)
	}
	return ids
}

// checkCommits refuses a secret in the commits of tip that no remote has, and names the first since base that holds one.
func checkCommits(inside *git.Repo, tip, base string) error {
	patch, err := inside.UnpushedText(tip)
	if err != nil {
		return err
	}
	refusal := checkPatch(patch)
	if refusal == nil {
		return nil
	}
	commits, _ := inside.Walk(git.ParseHash(tip), git.ParseHash(base))
	for _, c := range commits {
		patch, _ := inside.UnpushedText(c.ID.String() + "^!")
		if err := checkPatch(patch); err != nil {
			return fmt.Errorf("in commit %s, %w; a later commit cannot take it back, so run `git reset %[1]s^` in the worktree, which keeps the files, and take it out", git.Short(c.ID), err)
		}
	}
	return refusal
}

// checkPatch looks at the messages and the added lines of each file in a log of patches.
func checkPatch(patch string) error {
	for part := range strings.SplitSeq(patch, "\ndiff --git ") {
		var added strings.Builder
		file := "a commit message"
		for line := range strings.Lines(part) {
			if name, ok := strings.CutPrefix(line, "+++ "); ok && file == "a commit message" {
				file = strings.TrimSpace(strings.TrimPrefix(name, "b/"))
			} else if !strings.HasPrefix(line, "-") && !strings.HasPrefix(line, "@@") {
				added.WriteString(strings.TrimPrefix(line, "+"))
			}
		}
		if found := secret.Find(added.String()); len(found) > 0 {
			return fmt.Errorf("%s holds what looks like a secret (%s), so nothing was pushed", file, found[0].Rule)
		}
	}
	return nil
}
