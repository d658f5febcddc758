package memory

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
	"git-claw/internal/text"
	"git-claw/templates"
)

// checkAdoptable refuses a folder whose memory git would not hold as plain text.
func (w *Workspace) checkAdoptable() error {
	paths := []string{layout.MemoryFile, "memory/" + layout.ProposalsFile, "memory/2000-01-01.md", "memory/daily/2000-01-01.md", layout.PolicyFile}
	for _, path := range paths {
		if _, err := w.readDisk(path); errors.Is(err, errNotPlain) {
			return fault.Failed.Wrap(err, "the gate guards only what is in the repository: move the files here, and link to them from elsewhere")
		}
	}
	for _, dir := range []string{"memory", "memory/daily"} {
		if _, err := os.Lstat(w.abs(dir + "/.git")); err == nil {
			return fault.Failed.New(dir+" is a repository of its own, so this one would not hold its files", "move "+dir+"/.git out of the workspace, where it keeps its history")
		}
	}
	path, filter, err := w.repo.Filter(paths...)
	if err == nil && filter != "" {
		return fault.Failed.New(fmt.Sprintf("%s passes through the filter %q, so the gate cannot read it in history", path, filter), "take the workspace's files out of that filter in .gitattributes")
	}
	return err
}

// baseline commits the workspace's files as they are on disk, with what they lack.
func (tx *Tx) baseline(r InitRequest, done *Initialized) error {
	done.Added, done.Found, done.Left = []string{}, []string{}, []Unsaved{}
	var logs []layout.File
	present := tx.Files()
	folder := memoryFolder(present)
	for _, f := range present {
		if f.Class == layout.Log {
			logs = append(logs, f)
		} else {
			done.Found = append(done.Found, f.Path)
		}
	}
	files := templates.Workspace(r.Minimal)
	done.Logs, done.Outcome, done.Layout, tx.Subject = len(logs), Created, policy.DefaultLogs, "Create the workspace"
	if len(logs)+len(done.Found) > 0 {
		done.Outcome, done.Layout, tx.Subject = Adopted, logPattern(logs, folder), "Adopt the workspace"
		maps.DeleteFunc(files, func(path, _ string) bool {
			class := layout.Classify(path).Class
			return class != layout.Curated && class != layout.Proposals
		})
	}
	if own, _ := tx.w.readDisk(layout.PolicyFile); own != nil {
		p, err := policy.Parse(text.Decode(own))
		if err != nil {
			return fault.Failed.Wrap(err, "mend it, or delete it to get a new one")
		}
		tx.policy, done.Layout = p, p.Logs
	}
	waiting, err := tx.adopt(done)
	if err != nil {
		return err
	}
	files[layout.PolicyFile] = policy.New(cmp.Or(r.Timezone, localZone()), done.Layout, waiting)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if slices.ContainsFunc(done.Found, func(found string) bool { return strings.EqualFold(found, path) }) {
			continue
		}
		content := []byte(files[path])
		if rest, ok := strings.CutPrefix(path, "memory/"); ok {
			path = folder + "/" + rest
		}
		f, _, err := tx.load(path)
		if err != nil {
			return err
		}
		f.stored, f.laid, f.touched = content, content, true
		done.Added = append(done.Added, path)
	}
	return nil
}

// memoryFolder returns the name of memory/ in the letter case that files have it in.
func memoryFolder(files []layout.File) string {
	for _, f := range slices.Backward(files) {
		if top, _, ok := strings.Cut(f.Path, "/"); ok && strings.EqualFold(top, "memory") {
			return top
		}
	}
	return "memory"
}

// adopt takes the files that are there into the commit, and returns the guarded ones that must wait.
func (tx *Tx) adopt(done *Initialized) (waiting []policy.Waiting, err error) {
	dirty, err := tx.dirty(false)
	for _, d := range dirty {
		u := tx.unsaved(d)
		if f := tx.files[d.Path]; u.fate == mended {
			if found := tx.newSecrets(f); len(found) > 0 {
				u = holdsSecret(u, found[0])
			}
		}
		if u.fate == committed || u.fate == mended {
			tx.take(d.Path, tx.files[d.Path])
			continue
		}
		class := layout.Classify(d.Path)
		if u.fate == ignored && !strings.HasSuffix(strings.ToLower(d.Path), ".md") {
			continue
		}
		done.Left = append(done.Left, u)
		if raw, _ := tx.w.readDisk(d.Path); raw != nil && tx.guarded(class) {
			w := policy.Waiting{Path: d.Path, Masked: maskedID(text.Decode(raw))}
			if e, _ := tx.stored(d.Path); e.Exists() {
				w.From = e.ID.String()
			}
			waiting = append(waiting, w)
		}
	}
	return waiting, err
}

// logPattern returns the layout that most of the newest logs are in. Without any, it is the one that OpenClaw reads.
func logPattern(logs []layout.File, folder string) string {
	slices.SortStableFunc(logs, func(a, b layout.File) int { return cmp.Compare(b.Date, a.Date) })
	best, votes := folder+"/YYYY-MM-DD.md", map[string]int{}
	for _, f := range logs[:min(len(logs), 30)] {
		if f.Date == "" || f.Project != "" || strings.Contains(strings.ToLower(f.Path), "archive") {
			continue
		}
		dir, name := path.Split(f.Path)
		dir = strings.NewReplacer(f.Date, "YYYY-MM-DD", f.Date[:7], "YYYY-MM", f.Date[:4]+"/"+f.Date[5:7], "YYYY/MM", f.Date[:4], "YYYY").Replace(dir)
		pattern := dir + "YYYY-MM-DD.md"
		if name == f.Date[8:]+".md" {
			pattern = dir + "DD.md"
		}
		for _, form := range []string{"YYYYMMDD", "YYYY_MM_DD", "YYYY.MM.DD"} {
			if name == strings.NewReplacer("YYYY", f.Date[:4], "MM", f.Date[5:7], "DD", f.Date[8:]).Replace(form)+".md" {
				pattern = dir + form + ".md"
			}
		}
		if _, err := policy.Parse(policy.New("", pattern, nil)); err == nil {
			if votes[pattern]++; votes[pattern] > votes[best] {
				best = pattern
			}
		}
	}
	return best
}

// localZone returns the name of the machine's time zone, or "" if it has none that others can load.
func localZone() string {
	name, set := os.LookupEnv("TZ")
	if !set {
		name, _ = os.Readlink("/etc/localtime")
	}
	if _, after, ok := strings.Cut(name, "zoneinfo/"); ok {
		name = after
	}
	name = strings.TrimPrefix(name, ":")
	if _, err := time.LoadLocation(name); err != nil {
		return ""
	}
	return name
}
