package hooks

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"git-claw/internal/disk"
	"git-claw/internal/fault"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/merge"
	"git-claw/internal/record"
	"git-claw/internal/text"
)

const (
	driverKey = "merge.claw.driver"
	// setPull remembers that pull.rebase is our setting.
	setPull = "claw.setpullrebase"

	attributes = mark + `
/[Mm]emory/**/*.[Mm][Dd] merge=claw
/[Mm][Ee][Mm][Oo][Rr][Yy].[Mm][Dd] merge=claw
/[12][0-9][0-9][0-9]*.[Mm][Dd] merge=claw
/AGENTS.md merge=claw
/SOUL.md merge=claw
/TOOLS.md merge=claw
/USER.md merge=claw
`
)

// installDriver lets a plain `git pull` merge the workspace's files. A rebase
// would drop signatures, so a pull merges unless the user has chosen otherwise.
func installDriver(repo *git.Repo, binary string) (changed bool, err error) {
	if repo.Root == "" {
		return false, nil
	}
	command := `"$(command -v git-claw || echo ` + strings.ReplaceAll(quote(binary), "%", "%%") + `)" merge-driver -- %O %A %B %P`
	changed, err = repo.Config.Get(driverKey) != command, repo.SetConfig(driverKey, command)
	if repo.Config.Get("pull.rebase")+repo.Config.Get("pull.ff") == "" {
		changed, err = true, errors.Join(err, repo.SetConfig(setPull, "true"), repo.SetConfig("pull.rebase", "false"))
	}
	// Ours go first, so that the user's own lines win.
	if now, _ := os.ReadFile(attributesFile(repo)); !strings.Contains(string(now), attributes) {
		changed, err = true, errors.Join(err, disk.Replace(repo.Common, attributesFile(repo), []byte(attributes+withoutDriver(now)), 0o666))
	}
	return changed, err
}

func removeDriver(repo *git.Repo) error {
	errs := []error{repo.SetConfig(driverKey, "")}
	if repo.Config.Bool(setPull) && repo.Config.Get("pull.rebase") == "false" {
		errs = append(errs, repo.SetConfig("pull.rebase", ""))
	}
	now, _ := os.ReadFile(attributesFile(repo))
	switch rest := withoutDriver(now); rest {
	case string(now):
	case "":
		errs = append(errs, os.Remove(attributesFile(repo)))
	default:
		errs = append(errs, disk.Replace(repo.Common, attributesFile(repo), []byte(rest), 0o666))
	}
	return errors.Join(append(errs, repo.SetConfig(setPull, ""))...)
}

func attributesFile(repo *git.Repo) string { return filepath.Join(repo.Common, "info", "attributes") }

func withoutDriver(attributes []byte) string {
	var rest strings.Builder
	for line := range strings.Lines(string(attributes)) {
		if trimmed := strings.TrimSpace(line); trimmed != mark && !strings.HasSuffix(trimmed, " merge=claw") {
			rest.WriteString(line)
		}
	}
	return rest.String()
}

// MergeFile is git's merge driver. The files hold the base, ours and theirs of a
// path, and the result replaces ours. It sees one path at a time, so it
// cannot settle a clash; then ours stays as it is, without conflict markers.
func MergeFile(path string, files [3]string) error {
	var raw [3][]byte
	for i, file := range files {
		var err error
		if raw[i], err = text.ReadFile(file); err != nil {
			return err
		}
	}
	base, ours, theirs := text.Decode(raw[0]), text.Decode(raw[1]), text.Decode(raw[2])
	merged, clash := "", false
	switch class := layout.Classify(path).Class; class {
	case layout.Proposals:
		var all merge.Files
		all, clash = merge.Proposals(merge.Files{path: base}, merge.Files{path: ours}, merge.Files{path: theirs})
		merged = all[path]
	case layout.Record:
		merged = record.Merge(base, ours, theirs)
	default:
		merged, clash = merge.File(path, base, ours, theirs), class == layout.Curated && merge.Contradict(base, ours, theirs)
	}
	if clash {
		return fault.Failed.New("both sides decided about the same thing in "+path+", and differently", "run `git claw sync`, which takes the pull over")
	}
	return os.WriteFile(files[1], text.Rewrite(raw[1], merged), 0o666)
}
