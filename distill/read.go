package distill

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"git-claw/distill/internal/note"
	"git-claw/distill/internal/pick"
	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
	"git-claw/internal/source"
	"git-claw/internal/text"
)

// A Log is one daily log, with its secrets masked.
type Log struct {
	layout.File
	// Entries leaves out digests, and entries logged with a lasting kind, which are proposed as they are.
	Entries []markdown.Entry
}

// A Candidate is something in a log that may be worth keeping.
type Candidate struct {
	Line, EndLine int // the lines that say it
	Kind          proposal.Kind
	Content       string // makes sense alone
	Reason        string
	Confidence    float64 // from 0 to 1
}

// A Picker returns the candidates of a log. It is given one log at a time,
// the newest first. After an error it is not asked again, and that log and the
// rest are left for the next run. A candidate that cites no entry is dropped.
type Picker func(Log) ([]Candidate, error)

// A OneLogError is a Picker's error after which it is still asked about the other logs.
type OneLogError struct{ Cause error }

func (e OneLogError) Error() string { return e.Cause.Error() }

// A reading is what one log holds.
type reading struct {
	File
	claims       []*claim
	tasks        []task           // ticks too
	oldTasks     bool             // it has more, too old to open
	picked       bool             // claims is complete
	rest         []markdown.Entry // kept for a Picker
	fingerprints map[int]string   // of entries, by line
	err          error
}

// readAll reads logs side by side, each only once in a run.
func (r *run) readAll(files []File) []*reading {
	readings := make([]*reading, len(files))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(len(files), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(files); i = int(next.Add(1)) - 1 {
				if readings[i] = r.read[files[i].Path]; readings[i] == nil {
					readings[i] = r.readOne(files[i])
				}
			}
		})
	}
	workers.Wait()
	for _, log := range readings {
		if log.err != nil && r.read[log.Path] == nil {
			r.plan.Skipped = append(r.plan.Skipped, log.err)
		}
		r.read[log.Path] = log
	}
	return readings
}

func (r *run) readOne(f File) *reading {
	log := &reading{File: f, fingerprints: map[int]string{}}
	var written string
	var entries []markdown.Entry
	if written, log.err = r.Read(f.Path); log.err == nil {
		if entries, log.err = markdown.Parse(r.Mask(written)); log.err != nil {
			log.err = fmt.Errorf("%s: %w", f.Path, log.err)
		}
	}
	if log.err != nil {
		return log
	}
	entries = slices.DeleteFunc(entries, func(e markdown.Entry) bool { return len(e.Body) > text.MaxEntry })
	entries = log.withoutBookkeeping(entries)
	for i, e := range entries {
		if kind := proposal.Kind(e.Stamp.Kind); slices.Contains(proposal.Kinds(), kind) {
			c := Candidate{e.Line, e.EndLine, kind, e.Body, "It was logged as a " + e.Stamp.Kind + ".", certain}
			if claim := r.claim(log, &entries[i], c, ""); claim.Content != "" {
				claim.logged, log.claims = true, append(log.claims, claim)
			}
		} else if r.Picker != nil && !e.Digest {
			log.rest = append(log.rest, e)
		}
	}
	picker := pick.Default()
	picker.Updates = r.Facts != nil
	picks := picker.Pick(note.Split(entries))
	if f.Date < r.firstTask {
		log.oldTasks, picks.Tasks = picks.Tasks != nil, nil
	}
	if f.Date >= r.firstTick {
		log.tasks = r.tasksOf(log, picks)
	}
	if log.picked = r.Picker == nil; log.picked {
		for i, s := range slices.Concat(picks.Keep, picks.Updates) {
			c := r.claim(log, s.Note.Entry, Candidate{s.Line, s.EndLine, proposal.Kind(s.Kind), s.Text, s.Reason, s.Chance}, s.Core)
			c.update = i >= len(picks.Keep)
			log.add(c)
		}
	}
	return log
}

// add keeps a claim that was picked, unless it is about a secret.
func (log *reading) add(c *claim) {
	if !redacted(c.Content) && c.texts[0].Len() > 0 {
		c.Confidence = max(0, min(c.Confidence, 1)) * likely
		log.claims = append(log.claims, c)
	}
}

func redacted(s string) bool { return strings.Contains(s, "[REDACTED") }

// pick asks the Picker about the logs that it has not seen.
func (r *run) pick(readings []*reading) {
	for _, log := range slices.Backward(readings) {
		if log.picked || log.err != nil || r.failed {
			continue
		}
		candidates, err := r.Picker(Log{log.File.File, log.rest})
		if err != nil {
			if !r.complained {
				r.plan.Skipped, r.complained = append(r.plan.Skipped, err), true
			}
			_, oneLog := errors.AsType[OneLogError](err)
			r.failed = !oneLog
			continue
		}
		for _, c := range candidates {
			if cited := citedBy(c, log.rest); len(cited) > 0 && slices.Contains(proposal.Kinds(), c.Kind) {
				c.Reason = text.Clean(r.Mask(c.Reason))
				claim := r.claim(log, &cited[0], c, "")
				claim.untrusted = slices.ContainsFunc(cited, func(e markdown.Entry) bool { return e.Stamp.Untrusted })
				log.add(claim)
			}
		}
		log.picked, log.rest = true, nil
	}
}

// citedBy returns the entries on a candidate's lines, or none if those go beyond the log.
func citedBy(c Candidate, entries []markdown.Entry) (cited []markdown.Entry) {
	for _, e := range entries {
		if e.Line <= c.EndLine && c.Line <= e.EndLine && e.Block != markdown.Heading {
			cited = append(cited, e)
		}
	}
	if cited == nil || c.Line < 1 || c.Line > c.EndLine || c.EndLine > entries[len(entries)-1].EndLine {
		return nil
	}
	return cited
}

// ref points at lines of an entry. One entry can hold thousands of notes, so it is hashed only once.
func (log *reading) ref(e *markdown.Entry, line, endLine int) source.Ref {
	if log.fingerprints[e.Line] == "" {
		log.fingerprints[e.Line] = e.Fingerprint()
	}
	return source.Ref{Path: log.Path, Line: line, EndLine: endLine, Entry: log.fingerprints[e.Line]}
}

// projectOf returns the project that an entry was logged for, or else the only one that its headings or text name.
func (r *run) projectOf(f File, e *markdown.Entry, says string) (project string, guessed bool) {
	if given := cmp.Or(e.Stamp.Project, f.Project); slices.Contains(r.Projects, given) {
		return given, false
	}
	if e.Stamp.Time != "" {
		return "", false
	}
	return cmp.Or(pick.Named(strings.Join(e.Headings, "\n"), r.Projects), pick.Named(says, r.Projects)), true
}
