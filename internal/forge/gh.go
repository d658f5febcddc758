package forge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/text"
)

const patience = time.Minute

// Installed returns an error that names gh if it is missing.
func Installed() error {
	if _, err := exec.LookPath("gh"); err != nil {
		return fault.Failed.New("gh, the GitHub CLI, is not on PATH", "install it from https://cli.github.com, then run `gh auth login`")
	}
	return nil
}

// api runs `gh api`.
func (r Repo) api(in io.Reader, out io.Writer, args ...string) error {
	if err := Installed(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var said strings.Builder
	cmd := exec.CommandContext(ctx, "gh", append([]string{"api", "--hostname=" + r.Host}, args...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = in, out, &said, time.Second
	// A user's wish for colour or tracing would spoil the JSON.
	cmd.Env = append(os.Environ(), "GH_PROMPT_DISABLED=1", "GH_NO_UPDATE_NOTIFIER=1", "GH_FORCE_TTY=", "CLICOLOR_FORCE=0", "GH_DEBUG=0")
	err := cmd.Run()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return r.failure("no answer within a minute")
	}
	return r.failure(cmp.Or(strings.TrimPrefix(said.String(), "gh: "), err.Error()))
}

const checkHint = "`git claw watch --check` tests gh, its login and the repository"

func (r Repo) failure(said string) error {
	hint := checkHint
	switch lower := strings.ToLower(said); {
	case strings.Contains(lower, "rate limit"):
		hint = "GitHub's limit lifts within the hour; if this recurs, run `git claw watch` less often"
	case strings.Contains(lower, "gh auth login") || strings.Contains(lower, "gh_token") || strings.Contains(lower, "http 401"):
		said, hint = "gh is not logged in to "+r.Host, "run `gh auth login --hostname "+r.Host+"`"
	}
	return fault.Failed.New(fmt.Sprintf("%s: %s", r, text.Excerpt(said, 300)), hint)
}

// variables are those of every query. Values travel as JSON, so gh expands nothing in them.
type variables struct {
	Owner   string `json:"owner,omitempty"`
	Name    string `json:"name,omitempty"`
	After   string `json:"after,omitempty"`
	Number  int    `json:"number,omitempty"`
	ID      string `json:"id,omitempty"`
	Head    string `json:"head,omitempty"`
	Base    string `json:"base,omitempty"`
	Title   string `json:"title,omitempty"`
	Body    string `json:"body,omitempty"`
	Method  Method `json:"method,omitempty"`
	Release bool   `json:"release,omitempty"`
}

var errGone = errors.New("is not on GitHub")

// ask runs a query or a mutation. Half an answer is an error, since what is missing could be an objection.
func ask[Data any](r Repo, query string, v variables) (Data, error) {
	var answer struct {
		Data   *Data
		Errors []struct {
			Type, Message string
			Path          []json.RawMessage
		}
	}
	var none Data
	if strings.Contains(query, "$owner") {
		v.Owner, v.Name = r.Owner, r.Name
	}
	request, _ := json.Marshal(struct {
		Query     string    `json:"query"`
		Variables variables `json:"variables"`
	}{query, v})
	var out bytes.Buffer
	err := r.api(bytes.NewReader(request), &out, "graphql", "--input", "-")
	unread := json.Unmarshal(out.Bytes(), &answer)
	for _, e := range answer.Errors {
		at := func(field string) bool { return len(e.Path) > 0 && string(e.Path[len(e.Path)-1]) == `"`+field+`"` }
		switch {
		case at("compare"): // with a branch that does not exist, which only means that it has nothing to release
			err = nil
		case at("pullRequest") && e.Type == "NOT_FOUND":
			return none, fmt.Errorf("%s#%d %w", r, v.Number, errGone)
		default:
			return none, r.failure(e.Message)
		}
	}
	if err == nil && (unread != nil || answer.Data == nil) {
		err = r.failure("the answer is not GitHub's")
	}
	if err != nil {
		return none, err
	}
	return *answer.Data, nil
}

const pageInfo = "pageInfo { hasNextPage endCursor }"

// A page is part of a list.
type page[Node any] struct {
	Nodes    []Node
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
}

const maxPages = 40

// gather returns a whole list. It asks for the first page with the cursor "".
func gather[Node any](next func(after string) (page[Node], error)) (all []Node, err error) {
	after := ""
	for range maxPages {
		p, err := next(after)
		if err != nil {
			return nil, err
		}
		if all = append(all, p.Nodes...); !p.PageInfo.HasNextPage {
			return all, nil
		}
		after = p.PageInfo.EndCursor
	}
	return nil, errors.New("GitHub's list is longer than " + text.Count(maxPages, "page"))
}
