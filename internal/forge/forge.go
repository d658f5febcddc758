// Package forge reads, opens and merges pull requests on GitHub, through the user's gh and its login.
//
// Titles, branch names, comments and logs come back as strangers wrote them.
package forge

import (
	"net/url"
	"os/exec"
	"strings"
)

// A Repo is a repository on GitHub or on a GitHub Enterprise Server.
type Repo struct{ Host, Owner, Name string }

func (r Repo) String() string { return r.Owner + "/" + r.Name }

// Parse reads the URL of a git remote. It reports false for one that names no host, owner and repository.
func Parse(remote string) (Repo, bool) {
	if host, path, ok := strings.Cut(remote, ":"); ok && !strings.Contains(remote, "://") && len(host) > 1 && !strings.Contains(host, "/") {
		remote = "ssh://" + host + "/" + strings.TrimPrefix(path, "/")
	}
	u, err := url.Parse(remote)
	if err != nil {
		return Repo{}, false
	}
	owner, name, _ := strings.Cut(strings.TrimSuffix(strings.Trim(u.Path, "/"), ".git"), "/")
	r := Repo{strings.ToLower(u.Hostname()), owner, name}
	if !plain(r.Host) || r.Host[0] == '-' || !plain(owner) || !plain(name) {
		return Repo{}, false
	}
	if strings.Contains(u.Scheme, "ssh") && r.Host != "github.com" {
		r.Host = realHost(u.Hostname())
	}
	if r.Host == "ssh.github.com" || r.Host == "www.github.com" {
		r.Host = "github.com"
	}
	return r, true
}

func plain(name string) bool {
	return strings.Trim(name, ".") != "" && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789._-") == ""
}

// realHost sees through an alias in ssh's config, by which people keep two accounts apart.
func realHost(alias string) string {
	out, _ := exec.Command("ssh", "-G", alias).Output()
	for line := range strings.Lines(string(out)) {
		if host, ok := strings.CutPrefix(line, "hostname "); ok {
			return strings.TrimSpace(host)
		}
	}
	return strings.ToLower(alias)
}
