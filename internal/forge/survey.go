package forge

import (
	"errors"
	"fmt"
	"strings"

	"git-claw/internal/fault"
)

// A Survey is the state of a repository's pull requests.
type Survey struct {
	Main   string // the default branch
	Open   []Pull // oldest first
	Closed []Pull // the last few, merged or not
	// Unreleased says that the integration branch is ahead of Main, at a commit that no pull request has offered yet.
	Unreleased bool
}

const surveyQuery = `query($owner: String!, $name: String!, $after: String, $head: String = "", $release: Boolean = false) {
	repository(owner: $owner, name: $name) {
		defaultBranchRef { name compare(headRef: $head) @include(if: $release) { aheadBy headTarget { oid } } }
		offers: pullRequests(headRefName: $head, last: 10) @include(if: $release) { nodes { ` + briefFields + ` } }
		open: pullRequests(states: OPEN, first: 50, after: $after) { nodes { ` + pullFields + ` } ` + pageInfo + ` }
		closed: pullRequests(states: [MERGED, CLOSED], first: 30, orderBy: {field: UPDATED_AT, direction: DESC}) { nodes { ` + briefFields + ` } }
	}
}`

// inRepo is the answer to a query about one repository.
type inRepo[Fields any] struct{ Repository Fields }

// inPull is the answer to a query about one pull request.
type inPull[Fields any] = inRepo[struct{ PullRequest Fields }]

func pullQuery(more, fields string) string {
	return `query($owner: String!, $name: String!, $number: Int!` + more + `) {
		repository(owner: $owner, name: $name) { pullRequest(number: $number) { ` + fields + ` } } }`
}

// Survey takes one query for each 50 open pull requests. Unreleased is known only if an integration branch is named.
func (r Repo) Survey(integration string) (s Survey, err error) {
	s.Open, err = gather(func(after string) (page[Pull], error) {
		data, err := ask[inRepo[struct {
			DefaultBranchRef struct {
				Name    string
				Compare struct {
					AheadBy    int
					HeadTarget struct{ OID string }
				}
			}
			Offers, Open, Closed page[Pull]
		}]](r, surveyQuery, variables{After: after, Head: integration, Release: integration != ""})
		repo := data.Repository
		main := repo.DefaultBranchRef
		s.Main, s.Closed, s.Unreleased = main.Name, repo.Closed.Nodes, main.Compare.AheadBy > 0
		for _, p := range repo.Offers.Nodes {
			s.Unreleased = s.Unreleased && (p.Fork || p.Base != main.Name || p.Commit != main.Compare.HeadTarget.OID)
		}
		return repo.Open, err
	})
	for i := 0; err == nil && i < len(s.Open); i++ {
		err = r.complete(&s.Open[i])
	}
	return s, err
}

// Pull reads one pull request afresh. One that GitHub has removed, as it does with spam, is closed.
func (r Repo) Pull(number int) (Pull, error) {
	data, err := ask[inPull[Pull]](r, pullQuery("", pullFields), variables{Number: number})
	if errors.Is(err, errGone) {
		return Pull{Number: number, State: "CLOSED"}, nil
	}
	p := data.Repository.PullRequest
	if err == nil {
		err = r.complete(&p)
	}
	return p, err
}

// Number returns the number in the URL of one of the repository's pull requests, or 0.
func (r Repo) Number(url string) (n int) {
	_, rest, _ := strings.Cut(strings.ToLower(url), "/"+strings.ToLower(r.String())+"/pull/")
	_, _ = fmt.Sscan(rest, &n)
	return n
}

// complete reads the threads that did not fit into the first answer.
func (r Repo) complete(p *Pull) (err error) {
	if p.Threads.PageInfo.HasNextPage {
		p.Threads.Nodes, err = r.Threads(p.Number)
	}
	return err
}

// Access says who gh is logged in as, and whether they may merge.
type Access struct {
	Login, Main string
	Writes      bool
	HasBranch   bool
}

// Access tests the login, the repository and one of its branches.
func (r Repo) Access(branch string) (Access, error) {
	data, err := ask[struct {
		Viewer     struct{ Login string }
		Repository struct {
			ViewerPermission      string
			DefaultBranchRef, Ref struct{ Name string }
		}
	}](r, `query($owner: String!, $name: String!, $head: String!) { viewer { login }
		repository(owner: $owner, name: $name) { viewerPermission defaultBranchRef { name } ref(qualifiedName: $head) { name } } }`,
		variables{Head: "refs/heads/" + branch})
	if err != nil && strings.HasSuffix(err.Error(), checkHint) { // this is that check
		err = fault.Failed.Wrap(errors.Unwrap(err), "check the network, the remote's URL and `gh auth status`")
	}
	repo := data.Repository
	// An app's token has no permission to show.
	writes := repo.ViewerPermission != "READ" && repo.ViewerPermission != "TRIAGE"
	return Access{data.Viewer.Login, repo.DefaultBranchRef.Name, writes, repo.Ref.Name != ""}, err
}
