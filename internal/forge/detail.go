package forge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Thread is a conversation about a line. A survey knows only its ID, and whether it is resolved.
type Thread struct {
	ID       string
	Resolved bool `json:"isResolved"`
	Path     string
	Line     int
	Comments page[struct {
		Body, URL   string
		Author      struct{ Login string }
		Association string `json:"authorAssociation"`
	}]
}

// Threads returns all of a pull request's review threads, with their first ten comments.
func (r Repo) Threads(number int) ([]Thread, error) {
	query := pullQuery(", $after: String", `reviewThreads(first: 100, after: $after) {
		nodes { id isResolved path line comments(first: 10) { nodes { body url author { login } authorAssociation } } } `+pageInfo+` }`)
	return gather(func(after string) (page[Thread], error) {
		data, err := ask[inPull[Pull]](r, query, variables{Number: number, After: after})
		return data.Repository.PullRequest.Threads, err
	})
}

// A Check is a job of GitHub Actions, another app's check, or a commit status.
type Check struct {
	Name, URL, Summary string
	Conclusion, State  string
	Job                int64 `json:"databaseId"`
	CheckSuite         struct{ App struct{ Slug string } }
}

// FailedChecks returns the checks that failed on a commit. Those that were only cancelled come last.
func (r Repo) FailedChecks(commit string) ([]Check, error) {
	const query = `query($owner: String!, $name: String!, $head: GitObjectID!, $after: String) {
		repository(owner: $owner, name: $name) { object(oid: $head) { ... on Commit { statusCheckRollup { contexts(first: 100, after: $after) { nodes {
			... on CheckRun { name url: detailsUrl summary: title conclusion databaseId checkSuite { app { slug } } }
			... on StatusContext { name: context url: targetUrl summary: description state }
		} ` + pageInfo + ` } } } } } }`
	all, err := gather(func(after string) (page[Check], error) {
		data, err := ask[inRepo[struct {
			Object struct {
				StatusCheckRollup struct{ Contexts page[Check] }
			}
		}]](r, query, variables{Head: commit, After: after})
		return data.Repository.Object.StatusCheckRollup.Contexts, err
	})
	var failed, cancelled []Check
	for _, c := range all {
		switch c.Conclusion + c.State {
		case "FAILURE", "ERROR", "TIMED_OUT", "STARTUP_FAILURE", "ACTION_REQUIRED":
			failed = append(failed, c)
		case "CANCELLED":
			cancelled = append(cancelled, c)
		}
	}
	return slices.Concat(failed, cancelled), err
}

var logNoise = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\x{feff}?\d{4}-\d\d-\d\dT[\d:.]+Z ?|(\x1b|\^\[)\[[0-9;?]*[A-Za-z]|\r`)
})

// Log returns the last part of a job's log, up to its last error, without
// times and colours. Only GitHub Actions has logs: for other checks it is "".
func (r Repo) Log(c Check) (string, error) {
	if c.CheckSuite.App.Slug != "github-actions" {
		return "", nil
	}
	var end tail
	if err := r.api(nil, &end, fmt.Sprintf("repos/%s/actions/jobs/%d/logs", r, c.Job)); err != nil {
		return "", err
	}
	log := logNoise().ReplaceAllString(string(end), "")
	// What follows the error is the runner's cleaning up.
	if at := strings.LastIndex(log, "##[error]"); at >= 0 {
		line, _, _ := strings.Cut(log[at:], "\n")
		log = log[:at] + line
	}
	return log, nil
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const keep = 256 << 10
	if *t = append(*t, p...); len(*t) > 2*keep {
		*t = append((*t)[:0], (*t)[len(*t)-keep:]...)
	}
	return len(p), nil
}
