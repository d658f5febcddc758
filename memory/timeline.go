package memory

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"os"
	"slices"

	"git-claw/internal/disk"
	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// timelineCache holds paths and counts, and no text of the workspace.
const timelineCache = "timeline-1"

// A Day is how much happened on one date.
type Day struct {
	Date                        string // YYYY-MM-DD
	Entries, Proposed, Accepted int
	Logs                        []string // the paths of its logs
}

// A tally is what one version of a file adds to the timeline.
type tally struct {
	Stamp string
	Days  []Day
}

// Timeline returns the days on which something was logged, proposed or
// accepted, in order. It reads only the files that changed since the last call.
func (v *View) Timeline() []Day {
	var known map[string]tally
	cached, _ := os.ReadFile(v.w.CachePath(timelineCache))
	if gob.NewDecoder(bytes.NewReader(cached)).Decode(&known) != nil {
		known = nil
	}
	var days []Day
	tallies, changed := make(map[string]tally, len(known)), false
	for _, f := range v.Files() {
		if f.Class != layout.Proposals && (f.Class != layout.Log || f.Date == "") {
			continue
		}
		stamp := v.w.fileStamp(f.Path)
		if f.Class == layout.Proposals {
			stored, _ := v.stored(f.Path) // a verdict counts once it is committed
			stamp += stored.ID.String()
		}
		t := known[f.Path]
		if t.Stamp != stamp {
			t, changed = tally{stamp, v.count(f)}, true
		}
		tallies[f.Path], days = t, append(days, t.Days...)
	}
	var encoded bytes.Buffer
	if (changed || len(tallies) != len(known)) && gob.NewEncoder(&encoded).Encode(tallies) == nil {
		_ = disk.Cache(v.w.CachePath(timelineCache), encoded.Bytes()) // without it, the next call counts again
	}
	return sumDays(days)
}

// count passes over what it cannot read: the day's own page names the cause.
func (v *View) count(f layout.File) (days []Day) {
	if f.Class == layout.Log {
		raw, _ := v.w.readDisk(f.Path)
		entries, _ := markdown.Parse(text.Decode(raw))
		entries = slices.DeleteFunc(entries, func(e markdown.Entry) bool {
			return e.Digest || e.Block == markdown.Heading || e.Block == markdown.FrontMatter || e.Block == markdown.HTML
		})
		return []Day{{Date: f.Date, Entries: len(entries), Logs: []string{f.Path}}}
	}
	source, _ := v.current(f.Path)
	for _, it := range proposal.Scan(f.Path, source) {
		p, err := it.Parse()
		if err != nil {
			continue
		}
		days = append(days, Day{Date: layout.DateOf(p.CreatedAt), Proposed: 1})
		if p.Status == proposal.Accepted {
			days = append(days, Day{Date: layout.DateOf(cmp.Or(p.DecidedAt, p.CreatedAt)), Accepted: 1})
		}
	}
	return sumDays(days)
}

// sumDays returns one Day for each date.
func sumDays(parts []Day) (days []Day) {
	slices.SortStableFunc(parts, func(a, b Day) int { return cmp.Compare(a.Date, b.Date) })
	for _, part := range parts {
		if part.Date == "" {
			continue
		}
		if len(days) == 0 || days[len(days)-1].Date != part.Date {
			days = append(days, Day{Date: part.Date})
		}
		days[len(days)-1].Add(part)
	}
	return days
}

// Add counts another day's events in this one.
func (d *Day) Add(other Day) {
	d.Entries, d.Proposed, d.Accepted = d.Entries+other.Entries, d.Proposed+other.Proposed, d.Accepted+other.Accepted
	d.Logs = append(d.Logs, other.Logs...)
}
