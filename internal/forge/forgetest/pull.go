package forgetest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"
)

// A Pull is a pull request. Add fills in what is left empty. In the state GONE, it cannot be found.
type Pull struct {
	Number                          int
	Title, Body, Head, Base, Commit string
	State, Mergeable, Status        string
	Decision, MergedBy              string // MergedBy is the method
	Draft, Fork                     bool
	Created, Updated                time.Time
	Checks                          []Check
	Threads                         []Thread
	Reviews                         []Review
}

// A Check is a job of GitHub Actions, or else a commit status. Without a result it is still running.
type Check struct {
	Name, Result, Log string
	Status            bool
}

// A Thread has one comment.
type Thread struct {
	Body     string
	Resolved bool
}

// A Review is of a commit, by a writer unless it is a stranger's.
type Review struct {
	State, Commit, Body string
	Stranger            bool
}

// Add opens a pull request.
func (s *Server) Add(p Pull) *Pull {
	p.Number = len(s.Pulls) + 1
	p.Title, p.Head, p.Base = cmp.Or(p.Title, "A change"), cmp.Or(p.Head, fmt.Sprint("topic-", p.Number)), cmp.Or(p.Base, s.Main)
	p.Commit, p.Created = cmp.Or(p.Commit, fmt.Sprintf("%040d", p.Number)), cmp.Or(p.Created, time.Now())
	p.State, p.Mergeable, p.Status = cmp.Or(p.State, "OPEN"), cmp.Or(p.Mergeable, "MERGEABLE"), cmp.Or(p.Status, "CLEAN")
	s.Pulls = append(s.Pulls, &p)
	return &p
}

// URL returns the address of its page.
func (p *Pull) URL() string { return fmt.Sprint(Remote, "/pull/", p.Number) }

// Real job numbers are beyond 32 bits.
func (p *Pull) job(i int) int64 { return 50e9 + int64(1000*p.Number+i) }

func (s *Server) root() object {
	return object{
		"viewer": object{"login": "octo"},
		"repository": resolver(func(args object) (any, error) {
			if args["owner"] != "acme" || args["name"] != "shop" {
				return nil, fmt.Errorf("Could not resolve to a Repository with the name '%s/%s'", args["owner"], args["name"]) //nolint:staticcheck // GitHub's words
			}
			return s.repository(), nil
		}),
		"createPullRequest": resolver(func(args object) (any, error) {
			in := args["input"].(object)
			body, _ := in["body"].(string)
			head := in["headRefName"].(string)
			p := s.Add(Pull{Title: in["title"].(string), Body: body, Head: head, Base: in["baseRefName"].(string), Commit: s.Branches[head].Commit})
			return object{"pullRequest": p.object()}, nil
		}),
		"mergePullRequest": resolver(func(args object) (any, error) {
			in := args["input"].(object)
			p := s.Pulls[number(in["pullRequestId"])-1]
			if expected := in["expectedHeadOid"]; expected != nil && expected != p.Commit {
				return nil, errors.New("head branch was modified")
			}
			p.State, p.MergedBy = "MERGED", fmt.Sprint(in["mergeMethod"])
			s.Branches[p.Base] = Branch{p.Commit, s.Branches[p.Base].Ahead + 1}
			return object{"pullRequest": p.object()}, nil
		}),
	}
}

func (s *Server) repository() object {
	find := func(match func(*Pull) bool, as func(*Pull) object) (any, error) {
		if i := slices.IndexFunc(s.Pulls, match); i >= 0 && s.Pulls[i].State != "GONE" {
			return as(s.Pulls[i]), nil
		}
		return nil, errNotFound
	}
	return object{
		"id": "R1", "viewerPermission": "WRITE",
		"defaultBranchRef": object{"name": s.Main, "compare": resolver(func(args object) (any, error) {
			b, ok := s.Branches[args["headRef"].(string)]
			if !ok {
				return nil, errors.New("could not resolve head ref")
			}
			return object{"aheadBy": b.Ahead, "headTarget": object{"oid": b.Commit}}, nil
		})},
		"ref": resolver(func(args object) (any, error) {
			for name := range s.Branches {
				if args["qualifiedName"] == "refs/heads/"+name {
					return object{"name": name}, nil
				}
			}
			return nil, nil
		}),
		"object": resolver(func(args object) (any, error) {
			return find(func(p *Pull) bool { return p.Commit == args["oid"] }, (*Pull).commit)
		}),
		"pullRequest": resolver(func(args object) (any, error) {
			return find(func(p *Pull) bool { return p.Number == number(args["number"]) }, (*Pull).object)
		}),
		"pullRequests": resolver(func(args object) (any, error) {
			var all connection
			for _, p := range s.Pulls {
				states, isList := args["states"].([]any)
				if (slices.Contains(states, any(p.State)) || !isList && cmp.Or(args["states"], any(p.State)) == p.State) &&
					cmp.Or(args["headRefName"], any(p.Head)) == p.Head && cmp.Or(args["baseRefName"], any(p.Base)) == p.Base {
					all = append(all, p.object())
				}
			}
			if order, _ := args["orderBy"].(object); order["direction"] == "DESC" {
				slices.Reverse(all)
			}
			return all, nil
		}),
	}
}

func (p *Pull) object() object {
	var threads connection
	author := object{"login": "reviewer"}
	for i, t := range p.Threads {
		threads = append(threads, object{"id": fmt.Sprint("T", p.Number, "-", i), "isResolved": t.Resolved, "path": "cart.go", "line": i + 1,
			"comments": connection{{"body": t.Body, "url": fmt.Sprint(p.URL(), "#discussion_r", i), "author": author, "authorAssociation": "MEMBER"}}})
	}
	o := object{
		"id": fmt.Sprint(p.Number), "number": p.Number, "url": p.URL(), "title": p.Title, "state": p.State, "createdAt": p.Created, "updatedAt": p.Updated,
		"headRefName": p.Head, "headRefOid": p.Commit, "baseRefName": p.Base, "isCrossRepository": p.Fork, "isDraft": p.Draft,
		"mergeable": p.Mergeable, "mergeStateStatus": p.Status, "reviewThreads": threads, "commits": connection{{"commit": p.commit()}},
		"latestOpinionatedReviews": resolver(func(args object) (any, error) {
			var reviews connection
			for i, r := range p.Reviews {
				if !r.Stranger || args["writersOnly"] != true {
					reviews = append(reviews, object{"id": fmt.Sprint("V", p.Number, "-", i), "state": r.State, "body": r.Body, "author": author,
						"commit": object{"oid": cmp.Or(r.Commit, p.Commit)}})
				}
			}
			return reviews, nil
		}),
	}
	if p.Decision != "" {
		o["reviewDecision"] = p.Decision
	}
	return o
}

func (p *Pull) commit() object {
	commit, state := object{"__typename": "Commit", "oid": p.Commit}, "SUCCESS"
	var contexts connection
	for i, c := range p.Checks {
		o := object{"__typename": "StatusContext", "context": c.Name, "state": cmp.Or(c.Result, "PENDING"), "description": c.Log}
		if !c.Status {
			o = object{"__typename": "CheckRun", "name": c.Name, "databaseId": p.job(i), "checkSuite": object{"app": object{"slug": "github-actions"}}}
		}
		switch {
		case c.Result == "" && state == "SUCCESS":
			state = "PENDING"
		case c.Result != "" && c.Result != "SUCCESS":
			state = "FAILURE"
		}
		if c.Result != "" {
			o["conclusion"] = c.Result
		}
		contexts = append(contexts, o)
	}
	if contexts != nil {
		commit["statusCheckRollup"] = object{"state": state, "contexts": contexts}
	}
	return commit
}
