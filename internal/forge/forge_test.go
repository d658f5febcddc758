package forge_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"git-claw/internal/forge"
	"git-claw/internal/forge/forgetest"
)

func start(t *testing.T) (*forgetest.Server, forge.Repo) {
	s := forgetest.Start(t)
	for name, value := range s.Env(t.TempDir()) {
		t.Setenv(name, value)
	}
	r, _ := forge.Parse(forgetest.Remote)
	return s, r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestParse(t *testing.T) {
	for remote, want := range map[string]string{
		"https://github.com/acme/shop.git":        "github.com acme/shop",
		"https://me:pw@GitHub.com/acme/shop.js/":  "github.com acme/shop.js",
		"git@github.com:acme/shop.git":            "github.com acme/shop",
		"ssh://git@ssh.github.com:443/acme/shop":  "github.com acme/shop",
		"https://code.example.com/acme/.settings": "code.example.com acme/.settings",
		"/srv/git/shop.git":                       "",
		"../acme/shop":                            "",
		`C:\acme\shop`:                            "",
		"file:///acme/shop":                       "",
		"https://example.com/group/sub/shop":      "",
		"https://github.com/../shop":              "",
		"":                                        "",
	} {
		got := ""
		if r, ok := forge.Parse(remote); ok {
			got = r.Host + " " + r.String()
		}
		if got != want {
			t.Errorf("%s: %q, want %q", remote, got, want)
		}
	}
}

func TestEveryListIsPaged(t *testing.T) {
	s, r := start(t)
	for range 120 {
		s.Add(forgetest.Pull{})
	}
	last := s.Pulls[119]
	for range 150 {
		last.Threads = append(last.Threads, forgetest.Thread{Resolved: true})
		last.Checks = append(last.Checks, forgetest.Check{Result: "SUCCESS"})
	}
	last.Threads[149].Resolved = false
	last.Checks[0], last.Checks[149] = forgetest.Check{Name: "other", Result: "CANCELLED"}, forgetest.Check{Name: "lint", Result: "ERROR", Status: true}
	open := must(r.Survey("")).Open
	if len(open) != 120 || len(open[119].Unresolved()) != 1 || open[119].CI() != forge.Failing || open[0].CI() != forge.NoChecks {
		t.Fatalf("%d open, the last: %+v", len(open), open[len(open)-1].Unresolved())
	}
	if failed := must(r.FailedChecks(last.Commit)); len(failed) != 2 || failed[0].Name != "lint" {
		t.Errorf("failed checks: %+v", failed)
	}
}

func TestLogEndsAtTheError(t *testing.T) {
	s, r := start(t)
	const stamp = "2026-03-02T14:30:00.1234567Z "
	log := strings.Repeat(stamp+"noise\r\n", 40000) + stamp + "\x1b[31mFAIL\x1b[0m cart\r\n" + stamp + "##[error]exit code 1\r\n" + stamp + "Cleaning up\r\n"
	p := s.Add(forgetest.Pull{Checks: []forgetest.Check{{Result: "FAILURE", Log: log}}})
	got := must(r.Log(must(r.FailedChecks(p.Commit))[0]))
	if !strings.HasSuffix(got, "\nnoise\nFAIL cart\n##[error]exit code 1") {
		t.Errorf("the log ends in %q", got[max(0, len(got)-100):])
	}
}

func TestOpenPullOnceAndWordForWord(t *testing.T) {
	s, r := start(t)
	s.Add(forgetest.Pull{Head: "fix", Base: "dev", Fork: true})
	token := "ghp_" + "x7Kq2mZp9LwT4vB8nR3sY6dF1hJ5gC0aEuWi"
	n := forge.NewPull{Head: "fix", Base: "dev", Title: "@notes {owner} \"$HOME\"", Body: "token " + token}
	first, second := must(r.OpenPull(n)), must(r.OpenPull(n))
	if first.Number != 2 || second.URL != first.URL || s.Pulls[1].Title != n.Title || strings.Contains(s.Pulls[1].Body, token) {
		t.Errorf("opened %+v, then %+v; the server has %+v", first, second, s.Pulls[1])
	}
}

func TestFailuresAreNamed(t *testing.T) {
	s, r := start(t)
	for _, c := range []struct {
		status     int
		body, want string
	}{
		{200, `{"errors":[{"type":"RATE_LIMITED","message":"API rate limit exceeded for user ID 1."}]}`, "hint: GitHub's limit lifts"},
		{403, `{"message":"You have exceeded a secondary rate limit."}`, "hint: GitHub's limit lifts"},
		{401, `{"message":"Bad credentials"}`, "gh auth login"},
		{502, `{}`, "502"},
		{200, `<html>Sign in to the Wi-Fi`, "acme/shop: "},
		{200, `{}`, "not GitHub's"},
		{200, `{"data":{"repository":{"open":{"nodes":[null]}}},"errors":[{"message":"Resource not accessible","path":["repository","open",0]}]}`, "not accessible"},
	} {
		s.Before = func(w http.ResponseWriter, _ string) bool {
			w.WriteHeader(c.status)
			_, _ = fmt.Fprint(w, c.body)
			return true
		}
		if _, err := r.Survey(""); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v, want %q", c.body, err, c.want)
		}
	}
	s.Before = nil
	if _, err := (forge.Repo{Host: r.Host, Owner: "acme", Name: "gone"}).Access("main"); err == nil || !strings.Contains(err.Error(), "acme/gone") {
		t.Errorf("an unknown repository: %v", err)
	}
	t.Setenv("GH_TOKEN", "")
	t.Setenv("GH_ENTERPRISE_TOKEN", "")
	if _, err := r.Survey(""); err == nil || !strings.Contains(err.Error(), "not logged in") {
		t.Errorf("without a login: %v", err)
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := r.Survey(""); err == nil || !strings.Contains(err.Error(), "gh, the GitHub CLI, is not on PATH") {
		t.Errorf("without gh: %v", err)
	}
}
