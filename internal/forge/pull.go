package forge

import (
	"slices"
	"time"
)

// A Pull is a pull request. Of a closed one, only the fields down to Fork are known.
type Pull struct {
	ID      string
	Number  int
	URL     string
	Created time.Time `json:"createdAt"`
	Title   string
	State   string // OPEN, MERGED or CLOSED
	Head    string `json:"headRefName"`
	Commit  string `json:"headRefOid"`
	Base    string `json:"baseRefName"`
	Fork    bool   `json:"isCrossRepository"`

	Draft     bool      `json:"isDraft"`
	Updated   time.Time `json:"updatedAt"`
	Mergeable string    // MERGEABLE, CONFLICTING, or UNKNOWN while GitHub works it out
	Status    string    `json:"mergeStateStatus"`
	Decision  string    `json:"reviewDecision"` // empty unless the branch requires reviews

	Reviews page[Review] `json:"latestOpinionatedReviews"`
	Threads page[Thread] `json:"reviewThreads"`
	Commits page[struct {
		Commit struct {
			OID    string
			Rollup *struct{ State string } `json:"statusCheckRollup"`
		}
	}]
}

const (
	briefFields = `id number url createdAt title state headRefName headRefOid baseRefName isCrossRepository`
	pullFields  = briefFields + ` isDraft updatedAt mergeable mergeStateStatus reviewDecision
		latestOpinionatedReviews(first: 100, writersOnly: true) { nodes { id state body author { login } commit { oid } } }
		reviewThreads(first: 100) { nodes { id isResolved } ` + pageInfo + ` }
		commits(last: 1) { nodes { commit { oid statusCheckRollup { state } } } }`
)

// A Review is the last verdict of someone who may write to the repository.
type Review struct {
	ID, State, Body string
	Author          struct{ Login string }
	Commit          struct{ OID string }
}

// A CI is the sum of the checks on a pull request's last commit.
type CI string

// The sums.
const (
	NoChecks CI = ""
	Pending  CI = "pending"
	Passing  CI = "passing"
	Failing  CI = "failing"
)

// CI sums up the checks.
func (p Pull) CI() CI {
	if len(p.Commits.Nodes) == 0 || p.Commits.Nodes[0].Commit.OID != p.Commit {
		return Pending // GitHub is still taking in a push
	}
	switch rollup := p.Commits.Nodes[0].Commit.Rollup; {
	case rollup == nil:
		return NoChecks
	case rollup.State == "SUCCESS":
		return Passing
	case rollup.State == "FAILURE" || rollup.State == "ERROR":
		return Failing
	}
	return Pending
}

// Unresolved returns the IDs of the review threads that are still open.
func (p Pull) Unresolved() (ids []string) {
	for _, t := range p.Threads.Nodes {
		if !t.Resolved {
			ids = append(ids, t.ID)
		}
	}
	return ids
}

// Objections returns the reviews that ask for changes.
func (p Pull) Objections() []Review {
	return slices.DeleteFunc(slices.Clone(p.Reviews.Nodes), func(r Review) bool { return r.State != "CHANGES_REQUESTED" })
}

// Approved reports that a writer approved the last commit, that none objects, and that no required review is missing.
func (p Pull) Approved() bool {
	return (p.Decision == "" || p.Decision == "APPROVED") && len(p.Objections()) == 0 &&
		slices.ContainsFunc(p.Reviews.Nodes, func(r Review) bool { return r.State == "APPROVED" && r.Commit.OID == p.Commit })
}

// Ripe reports a green, approved, thread-free pull request that no rule of the branch holds back.
func (p Pull) Ripe() bool {
	return p.State == "OPEN" && !p.Draft && p.CI() == Passing && p.Approved() && len(p.Unresolved()) == 0 &&
		p.Mergeable == "MERGEABLE" && (p.Status == "CLEAN" || p.Status == "HAS_HOOKS")
}
