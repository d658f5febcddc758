// Package hooks puts the gate in git's way: it installs git's hooks, and is what they run.
package hooks

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-claw/internal/disk"
	"git-claw/internal/git"
)

const (
	// chained ends the name under which a hook that was there before is kept.
	chained = ".before-claw"
	// ownDir holds the hooks where core.hooksPath names a folder that is not this clone's alone.
	ownDir = "claw-hooks"
	// sharedPath remembers that core.hooksPath, if it was set in this repository.
	sharedPath = "claw.sharedhooks"
	// BranchKey names the branch that memory is kept on.
	BranchKey = "claw.branch"
)

func names(repo *git.Repo) []string {
	if repo.Root == "" {
		return []string{"pre-receive"}
	}
	return []string{"pre-commit", "prepare-commit-msg", "commit-msg", "reference-transaction"}
}

func isOurs(path string) bool {
	data, _ := os.ReadFile(path)
	return strings.Contains(string(data), mark)
}

// Installed reports whether git runs the gate in this repository.
func Installed(repo *git.Repo) bool {
	dir := hooksDir(repo)
	return !slices.ContainsFunc(names(repo), func(name string) bool {
		return !isOurs(filepath.Join(dir, name)) || !runnable(filepath.Join(dir, name))
	})
}

func runnable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.Mode()&0o111 != 0 || filepath.Separator != '/')
}

func hooksDir(repo *git.Repo) string {
	if repo.Config.Get("core.hookspath") != "" {
		dir, _ := repo.HooksDir()
		return dir
	}
	return filepath.Join(repo.Common, "hooks")
}

// Install adds the hooks. Those that were there go on running. It reports whether it changed anything.
func Install(repo *git.Repo) (changed bool, err error) {
	binary, err := os.Executable()
	if err != nil {
		return false, err
	}
	dir, own := hooksDir(repo), filepath.Join(repo.Common, ownDir)
	setting := repo.Config.Last("core.hookspath")
	scripts := map[string]string{}
	if shared := setting.Value != "" && (dir == own || setting.Scope != "local" || !within(repo.Common, dir)); !shared {
		for _, name := range names(repo) {
			path := filepath.Join(dir, name)
			if _, err := os.Lstat(path); err == nil && !isOurs(path) {
				if _, err := os.Lstat(path + chained); err == nil {
					return false, fmt.Errorf("both %s and %s exist; join them into the second, and delete the first", path, path+chained)
				}
				if err := os.Rename(path, path+chained); err != nil {
					return false, err
				}
			}
			scripts[name] = shim(name, binary, besideShim(path+chained))
		}
	} else {
		// Other repositories, or git itself, track that folder, so it is left as it is and called from ours.
		if filepath.Base(dir) != ownDir && setting.Scope == "local" {
			err = repo.SetConfig(sharedPath, setting.Value)
		}
		from := cmp.Or(repo.Config.Get(sharedPath), inherited(repo))
		if err = errors.Join(err, repo.SetConfig("core.hookspath", own)); err != nil {
			return false, err
		}
		dir = own
		for _, name := range forwarded {
			scripts[name] = forwarder(from, name)
		}
		for _, name := range names(repo) {
			scripts[name] = shim(name, binary, inFolder(from, name))
		}
	}
	for name, script := range scripts {
		path := filepath.Join(dir, name)
		if now, _ := os.ReadFile(path); string(now) != script || !runnable(path) {
			if err := disk.Replace(dir, path, []byte(script), 0o777); err != nil {
				return changed, err
			}
			changed = true
		}
	}
	added, err := installDriver(repo, binary)
	return changed || added, err
}

func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// inherited returns the core.hooksPath that applies where this repository sets none.
func inherited(repo *git.Repo) string {
	for _, s := range slices.Backward(repo.Config["core.hookspath"]) {
		if s.Scope != "local" {
			return s.Value
		}
	}
	return filepath.Join(repo.Common, "hooks")
}

// Remove puts the hooks and their settings back as they were before Install.
func Remove(repo *git.Repo) error {
	dirs := []string{filepath.Join(repo.Common, "hooks"), hooksDir(repo)}
	if filepath.Base(dirs[1]) == ownDir {
		if err := repo.SetConfig("core.hookspath", repo.Config.Get(sharedPath)); err != nil {
			return err
		}
	}
	errs := []error{os.RemoveAll(filepath.Join(repo.Common, ownDir)), repo.SetConfig(sharedPath, ""), repo.SetConfig(BranchKey, ""), removeDriver(repo)}
	for _, dir := range dirs {
		for _, name := range names(repo) {
			if path := filepath.Join(dir, name); isOurs(path) {
				err := os.Rename(path+chained, path)
				if errors.Is(err, fs.ErrNotExist) {
					err = os.Remove(path)
				}
				errs = append(errs, err)
			}
		}
	}
	return errors.Join(errs...)
}
