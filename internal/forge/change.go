package forge

import (
	"cmp"

	"git-claw/internal/secret"
	"git-claw/internal/text"
)

// A NewPull asks for one branch of a repository to be merged into another.
type NewPull struct{ Head, Base, Title, Body string }

// OpenPull opens a pull request, or returns the one that is open already. Secrets in its text are masked.
func (r Repo) OpenPull(n NewPull) (Pull, error) {
	found, err := ask[inRepo[struct {
		ID           string
		PullRequests page[Pull]
	}]](r, `query($owner: String!, $name: String!, $head: String!, $base: String!) { repository(owner: $owner, name: $name) {
		id pullRequests(states: OPEN, headRefName: $head, baseRefName: $base, first: 100) { nodes { `+briefFields+` } } } }`,
		variables{Head: n.Head, Base: n.Base})
	if err != nil {
		return Pull{}, err
	}
	for _, p := range found.Repository.PullRequests.Nodes {
		if !p.Fork {
			return p, nil
		}
	}
	title, _ := secret.Mask(cmp.Or(n.Title, n.Head))
	body, _ := secret.Mask(n.Body)
	const longestTitle, longestBody = 256, 65536 // GitHub's limits, in characters
	if runes := []rune(body); len(runes) > longestBody {
		body = string(runes[:longestBody])
	}
	made, err := ask[struct{ CreatePullRequest struct{ PullRequest Pull } }](r,
		`mutation($id: ID!, $head: String!, $base: String!, $title: String!, $body: String) {
			createPullRequest(input: {repositoryId: $id, headRefName: $head, baseRefName: $base, title: $title, body: $body}) { pullRequest { `+briefFields+` } } }`,
		variables{ID: found.Repository.ID, Head: n.Head, Base: n.Base, Title: text.Excerpt(title, longestTitle), Body: body})
	return made.CreatePullRequest.PullRequest, err
}

// A Method is a way to merge.
type Method string

// The methods.
const (
	Merge  Method = "MERGE"
	Squash Method = "SQUASH"
	Rebase Method = "REBASE"
)

// Merge merges a pull request, and returns it as it is then. GitHub refuses if its last commit is no longer p.Commit.
func (r Repo) Merge(p Pull, how Method) (Pull, error) {
	data, err := ask[struct{ MergePullRequest struct{ PullRequest Pull } }](r,
		`mutation($id: ID!, $head: GitObjectID!, $method: PullRequestMergeMethod!) {
			mergePullRequest(input: {pullRequestId: $id, expectedHeadOid: $head, mergeMethod: $method}) { pullRequest { `+briefFields+` } } }`,
		variables{ID: p.ID, Head: p.Commit, Method: how})
	return data.MergePullRequest.PullRequest, err
}
