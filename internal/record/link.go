package record

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Link points at a record, a repository, a commit, a pull request or a URL.
type Link struct {
	// Type is "repo", "commit", "pr", "url", or the type of a record.
	Type   string `json:"type"`
	Target string `json:"target"`
}

// Text is the type of what a person wrote among the links, and is none.
const Text = "text"

// IsRecord reports whether the link points into the workspace.
func (l Link) IsRecord() bool {
	return !slices.Contains([]string{"repo", "commit", "pr", "url", Text}, l.Type)
}

// String gives the form in which a link is stored.
func (l Link) String() string {
	switch {
	case l.Type == "url", l.Type == Text:
		return l.Target
	case l.IsRecord():
		return l.Type + "/" + l.Target
	}
	return l.Type + ":" + l.Target
}

// ParseLink reads goal/ship (or goal:ship), repo:acme/shop, commit:1a2b3c4,
// commit:acme/shop@1a2b3c4, pr:acme/shop#12, or a URL.
func (types Types) ParseLink(s string) (Link, error) {
	s = strings.TrimPrefix(strings.TrimSpace(s), "record:")
	l := Link{"url", s}
	if cut := strings.IndexAny(s, ":/"); cut > 0 && !isURL(s) {
		l = Link{strings.ToLower(s[:cut]), s[cut+1:]}
	}
	after := func(separator string) string { return l.Target[strings.LastIndex(l.Target, separator)+1:] }
	ok := l.Target != "" && !strings.ContainsFunc(s, unicode.IsControl)
	switch l.Type {
	case "repo":
	case "url":
		ok = ok && isURL(l.Target)
	case "commit":
		id := after("@")
		ok = ok && len(id) >= 7 && len(id) <= 64 && strings.Trim(strings.ToLower(id), "0123456789abcdef") == ""
	case "pr":
		number, _ := strconv.ParseUint(after("#"), 10, 32)
		ok = ok && (number > 0 || isURL(l.Target))
	default:
		t, err := types.Find(l.Type)
		if err == nil {
			l.Type = t.Name
			l.Target, err = Slug(l.Target)
		}
		if err != nil {
			return Link{}, fmt.Errorf("the link %q: %w", s, err)
		}
	}
	if !ok {
		return Link{}, fmt.Errorf("%q is no link; write TYPE/SLUG, repo:OWNER/NAME, commit:HASH, pr:OWNER/NAME#12 or an http(s) URL", s)
	}
	return l, nil
}

func isURL(s string) bool {
	u, err := url.Parse(s)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}
