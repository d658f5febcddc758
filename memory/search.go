package memory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-claw/index"
	"git-claw/index/when"
	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/text"
)

// DefaultHits is how many hits a search returns, unless another number is asked for.
const DefaultHits = 10

// A Hit is an entry that a search found. Its Matches are the ranges to highlight.
type Hit = index.Hit

// A SearchRequest is any text, and what to keep of its hits. Empty fields keep all.
type SearchRequest struct {
	Query                      string
	Limit                      int // 0 for DefaultHits
	Project, Layer, Kind, Role string
	Since, Until               string // days or periods, as a user would write them; inclusive
	AsOf                       string // a revision or a time, to search what the workspace held then
	// Progress, if set, is told how many of the files that changed have been indexed.
	Progress func(done, total int)
}

// Search returns the entries that best answer a query, best first. It sees
// every write up to now, and no unapproved edit and no secret.
func (w *Workspace) Search(r SearchRequest) ([]Hit, error) {
	var survey index.Survey
	if r.AsOf == "" {
		survey = w.searcher.reader.Look(w.Root, w.CachePath(indexCache))
	}
	v, err := w.View()
	if err != nil {
		return nil, err
	}
	q, err := v.query(r)
	if err != nil {
		return nil, err
	}
	var src index.Source
	if r.AsOf == "" {
		src, err = v.searchedNow()
	} else {
		src, q.Today, err = v.searchedAsOf(r.AsOf)
	}
	if src.Survey, src.Progress = survey, r.Progress; err != nil {
		return nil, err
	}
	return v.search(src, q)
}

func (v *View) search(src index.Source, q index.Query) (hits []Hit, err error) {
	if Length(q.Text) > index.MaxQuery {
		return nil, fault.Usage.New(fmt.Sprintf("the query is longer than %d characters", index.MaxQuery), "search for its key words")
	}
	var notices []string
	search := v.hybrid(q, src.Root != "")
	err = v.w.searcher.read(src, func(ix *index.Index) error {
		hits, notices = search(ix), ix.Notices()
		return nil
	})
	if len(notices) > 0 {
		v.w.Notice(v.masked(text.List(notices, 3)))
	}
	return hits, err
}

// query checks a request.
func (v *View) query(r SearchRequest) (q index.Query, err error) {
	q = index.Query{Text: r.Query, Limit: cmp.Or(r.Limit, DefaultHits), Kind: r.Kind, Role: r.Role, Today: when.DayOf(v.Now())}
	if text.Blank(r.Query) {
		return q, fault.Usage.New("the query is empty", `ask in plain words: git claw search "why did the backup fail?"`)
	}
	if r.Limit < 0 {
		return q, fault.Usage.New(fmt.Sprintf("cannot return %d hits", r.Limit), "ask for 1 or more")
	}
	if q.Layer, err = parseLayer(r.Layer); err != nil {
		return q, err
	}
	if q.Project, err = v.Project(r.Project); err != nil && (r.AsOf == "" || !layout.ValidName(r.Project)) {
		return q, err
	}
	q.Project = cmp.Or(q.Project, r.Project) // it may be gone by now
	since, err := v.period(r.Since)
	if err != nil {
		return q, err
	}
	until, err := v.period(r.Until)
	if q.Since, q.Until = since.First, until.Last; q.Until != 0 && q.Since > q.Until {
		return q, fault.Usage.New(fmt.Sprintf("no day is both since %q and until %q", r.Since, r.Until), "swap them")
	}
	return q, err
}

func parseLayer(name string) (index.Layer, error) {
	layer := index.Layer(strings.ToLower(name))
	switch layer {
	case "1", "log", "logs":
		return index.Daily, nil
	case "3":
		return index.State, nil
	case "4", "memory":
		return index.Curated, nil
	case "proposals", "records", "notes":
		return layer[:len(layer)-1], nil
	}
	if name != "" && !slices.Contains(index.Layers(), layer) {
		return "", fault.Usage.New(fmt.Sprintf("unknown layer %q", name), "use one of: "+LayerNames())
	}
	return layer, nil
}

// LayerNames lists the layers that a search can be kept to.
func LayerNames() string {
	var names []string
	for _, layer := range index.Layers() {
		names = append(names, string(layer))
	}
	return strings.Join(names, ", ")
}

// period reads the days that a user names. "" is the zero Period.
func (v *View) period(s string) (when.Period, error) {
	if s == "" {
		return when.Period{}, nil
	}
	if p, ok := when.Parse(s, when.DayOf(v.Now())); ok {
		return p, nil
	}
	t, err := ParseTime(s, v.Now())
	if err != nil {
		return when.Period{}, fault.Usage.New(fmt.Sprintf("cannot read the date %q", s), `write it like 2026-03-02, 2026-03, yesterday, "last week" or 7d`)
	}
	return when.Period{First: when.DayOf(t), Last: when.DayOf(t)}, nil
}

// hitsPart returns the best hits for a context's query. They hold no pending
// proposal, and for a sub-agent nothing that the rest of its context would not.
func (v *View) hitsPart(r ContextRequest) (part, error) {
	p := part{title: "Search: " + v.masked(r.Query), share: hitsShare}
	q := index.Query{Text: r.Query, Limit: DefaultHits, Today: when.DayOf(v.Now()), Approved: true}
	if v.subAgent() {
		projects := v.projectsOf(r.Project)
		q.Within = &index.Selection{Roles: []string{string(v.w.Role)}, Projects: projects, Files: func(f layout.File) bool {
			return slices.Contains(projects, f.Project) || f.Class == layout.Tools || f.Class == layout.Skill || strings.HasPrefix(f.Path, "repos/")
		}}
	}
	src, err := v.searchedNow()
	if err != nil {
		return p, err
	}
	hits, err := v.search(src, q)
	for _, h := range hits {
		about := append([]string{h.Place()}, h.Warnings()...)
		if h.Heading != "" && h.Heading != h.Date {
			about = append(about, "under "+text.Excerpt(h.Heading, 60))
		}
		p.units = append(p.units, &unit{text: "[" + strings.Join(about, ", ") + "]\n" + h.Text, tight: true})
	}
	return p, err
}
