package board

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
	"git-claw/memory"
)

// cardsPerPage is the queue that distillation fills.
const cardsPerPage = 25

type inbox struct {
	Cards              []memory.Review
	Decides            bool
	Waiting            int // whatever the filters
	Total, First, Last int // of those that pass them, counted from 1
	Before, After      string
	Kinds, Scopes      []facet
}

// A facet is a value to filter by, and how many proposals have it.
type facet struct {
	Value string
	Count int
}

func loadInbox(r *request, v *memory.View) (in inbox, err error) {
	all, err := r.workspace.Proposals(memory.ProposalsRequest{Status: r.Get("status"), Recent: true})
	if err != nil {
		return in, err
	}
	kind := func(p memory.Proposal) string { return string(p.Kind) }
	scope := func(p memory.Proposal) string { return cmp.Or(p.Project(), proposal.Global) }
	in = inbox{Decides: v.Decides(), Waiting: len(all), Kinds: facets(all, kind), Scopes: facets(all, scope)}
	wantKind, wantScope := r.Get("kind"), r.Get("scope")
	all = slices.DeleteFunc(all, func(p memory.Proposal) bool {
		return wantKind != "" && kind(p) != wantKind || wantScope != "" && scope(p) != wantScope
	})
	slices.SortStableFunc(all, func(a, b memory.Proposal) int { return strings.Compare(b.DecidedAt, a.DecidedAt) })
	number, _ := strconv.Atoi(r.Get("page"))
	number = max(1, min(number, (len(all)+cardsPerPage-1)/cardsPerPage))
	in.Total, in.First, in.Last = len(all), (number-1)*cardsPerPage+1, min(number*cardsPerPage, len(all))
	if number > 1 {
		in.Before = link(r.Values, "page", strconv.Itoa(number-1))
	}
	if in.Last < len(all) {
		in.After = link(r.Values, "page", strconv.Itoa(number+1))
	}
	in.Cards, err = v.Reviews(all[in.First-1 : in.Last])
	return in, err
}

func facets(all []memory.Proposal, of func(memory.Proposal) string) (found []facet) {
	counts := map[string]int{}
	for _, p := range all {
		counts[of(p)]++
	}
	for value, count := range counts {
		found = append(found, facet{value, count})
	}
	slices.SortFunc(found, func(a, b facet) int { return strings.Compare(a.Value, b.Value) })
	return found
}

// decide takes each proposal as "NAME SEEN STATUS", so nothing is decided but what a page has shown.
func decide(r *request) (string, error) {
	ask := memory.DecideRequest{Reason: r.Get("reason"), Content: r.Get("content"), Seen: map[string]memory.Shown{}}
	for _, card := range r.Values["proposal"] {
		name, shown, _ := strings.Cut(card, " ")
		seen, status, _ := strings.Cut(shown, " ")
		ask.IDs = append(ask.IDs, name)
		ask.Seen[name] = memory.Shown{Hash: seen, Status: cmp.Or(proposal.Status(status), proposal.Pending)}
	}
	verdict, done := r.workspace.Accept, "Accepted "
	switch {
	case len(ask.IDs) == 0:
		return "", fault.Usage.New("no proposal is selected", "tick some, or press x")
	case r.Has("content") && text.Blank(ask.Content):
		return "", fault.Usage.New("the text is empty", "reject the proposal instead")
	case r.Get("verdict") == "reject":
		verdict, done = r.workspace.Reject, "Rejected "
	case r.Get("verdict") != "accept":
		return "", fault.Usage.New("the verdict is missing", "accept or reject")
	}
	d, err := verdict(ask)
	if len(d.Proposals) == 1 {
		return done + "“" + text.Excerpt(d.Proposals[0].Content, 70) + "”", err
	}
	return done + text.Count(len(d.Proposals), "proposal"), err
}
