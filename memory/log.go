package memory

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// A LogRequest is an entry for the daily log.
type LogRequest struct {
	Text      string
	Kind      string // a lasting kind makes it a proposal at the next distillation; any other word is a label
	Project   string
	At        string // when it happened, as a user would write it; empty for now
	Untrusted bool
}

// Logged says where an entry is.
type Logged struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Commit string `json:"commit"` // empty if it could be written, but not committed
}

// Log appends an entry to its day's log, and commits it.
func (w *Workspace) Log(r LogRequest) (logged Logged, err error) {
	err = w.locked(func() error {
		if stuck := w.midway(); stuck != nil {
			logged, err = w.logUncommitted(r, stuck)
			return err
		}
		w.commitHeld()
		commit, err := w.transact(w.View, func(tx *Tx) (err error) {
			logged, err = tx.Log(r)
			tx.Subject = fmt.Sprintf("Log %s:%d", logged.Path, logged.Line)
			return err
		})
		logged.Commit = commit
		return err
	})
	return logged, err
}

// logUncommitted keeps an entry while git is in no state to take a commit.
func (w *Workspace) logUncommitted(r LogRequest, stuck error) (Logged, error) {
	v, err := w.View()
	if err != nil {
		return Logged{}, err
	}
	tx := newTx(v)
	path, entry, err := tx.entry(r)
	if err != nil {
		return Logged{}, err
	}
	raw, err := w.readDisk(path)
	if err != nil {
		return Logged{}, err
	}
	source, line := appendEntry(path, text.Decode(raw), entry)
	if err := tx.keepOriginals(); err != nil {
		return Logged{}, err
	}
	if err := w.hold(heldEntry{Path: path, Entry: entry, Copies: strings.Count(source, entry+"\n")}); err != nil {
		return Logged{}, err
	}
	cause, _, _ := strings.Cut(stuck.Error(), "\n")
	for _, notice := range append(tx.notices, cause+", so the entry is written but not committed; the next write commits it afterwards, even after an abort or a reset") {
		w.Notice(notice)
	}
	merged := w.repo.Unfinished() != "" && w.repo.OnlyStaged(path)
	if err = w.lay(newLaying(path, raw, text.Rewrite(raw, source)), false); err == nil && merged {
		err = w.repo.Add(path) // git aborts nothing while a file that it has merged differs from the index
	}
	return Logged{Path: path, Line: line}, err
}

// Log adds an entry to the commit.
func (tx *Tx) Log(r LogRequest) (logged Logged, err error) {
	path, entry, err := tx.entry(r)
	if err != nil {
		return logged, err
	}
	logged.Path = path
	err = tx.Edit(path, func(source string) (string, error) {
		source, logged.Line = appendEntry(path, source, entry)
		return source, nil
	})
	return logged, err
}

// entry checks a request, and returns the log that it goes into and its text there.
func (tx *Tx) entry(r LogRequest) (path, entry string, err error) {
	body, err := tx.Clean(r.Text)
	if err != nil {
		return "", "", err
	}
	if body == "" {
		return "", "", fault.Usage.New("the text is empty", `say what happened: git claw log "Moved the backups to 03:00"`)
	}
	stamp := markdown.Stamp{Role: string(tx.w.Role), Kind: strings.ToLower(r.Kind), Untrusted: r.Untrusted}
	if singular := strings.TrimSuffix(stamp.Kind, "s"); slices.Contains(proposal.Kinds(), proposal.Kind(singular)) {
		stamp.Kind = singular
	}
	if kind, _ := tx.Clean(stamp.Kind); r.Kind != "" && (!layout.ValidName(kind) || kind == "untrusted") {
		return "", "", fault.Usage.New(fmt.Sprintf("%q cannot be a kind", kind), "use one word, such as "+kindNames)
	}
	if stamp.Project, err = tx.Project(r.Project); err != nil {
		return "", "", err
	}
	at, err := ParseTime(r.At, tx.Now())
	if err != nil {
		return "", "", err
	}
	stamp.Time = at.Format("15:04")
	return tx.policy.LogPath(at), stamp.Entry(body), nil
}

// appendEntry returns a log with one more entry, and the line on which that starts.
func appendEntry(path, source, entry string) (string, int) {
	if source != "" && !strings.HasSuffix(source, "\n") {
		source += "\n"
	}
	last := source[strings.LastIndex(strings.TrimSuffix(source, "\n"), "\n")+1:]
	switch closer := markdown.Unclosed(source); {
	case text.Blank(source):
		source += "# " + layout.DateOf(path) + "\n\n"
	case closer != "":
		source += closer + "\n\n"
	case !text.Blank(last) && !slices.Contains([]string{"- ", "  "}, last[:2]):
		source += "\n"
	}
	return source + entry + "\n", strings.Count(source, "\n") + 1
}

// ParseTime reads a moment as users write it, in the zone of now. A day alone means its noon, and "" now.
func ParseTime(s string, now time.Time) (time.Time, error) {
	s = strings.TrimSpace(s)
	switch strings.ToLower(s) {
	case "", "now", "today":
		return now, nil
	case "yesterday":
		return now.AddDate(0, 0, -1), nil
	}
	full := strings.ToUpper(strings.Replace(s, " ", "T", 1))
	day, _, _ := strings.Cut(full, "T")
	for _, form := range []string{"2.1.2006", "2006.1.2", "2006年1月2日"} {
		if t, err := time.Parse(form, day); err == nil {
			full = t.Format(time.DateOnly) + full[len(day):]
		}
	}
	if !strings.ContainsAny(full, "-/") {
		full = now.Format(time.DateOnly) + "T" + s
	} else if !strings.Contains(full, "T") {
		full += "T12:00"
	}
	for _, form := range []string{"2006-1-2T15:04", "2006-1-2T15:04:05"} {
		for _, zone := range []string{"", "Z07:00", "Z0700", " Z07:00", " Z0700"} {
			if t, err := time.ParseInLocation(form+zone, strings.ReplaceAll(full, "/", "-"), now.Location()); err == nil && t.Year() >= 1901 && t.Year() < 2999 {
				return t.In(now.Location()), nil
			}
		}
	}
	return now, fault.Usage.New(fmt.Sprintf("cannot read the time %q", s), "write it like 14:30, 2026-03-02, 2026-03-02T14:30 or 2026-03-02T14:30:00+01:00")
}
