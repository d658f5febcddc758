// Package policy reads and edits .claw/config.yml, a workspace's committed rules.
package policy

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // a workspace's zone must load on a machine that has none

	"go.yaml.in/yaml/v3"

	"git-claw/internal/layout"
)

// Version is the format of the workspaces that this release reads and writes.
const Version = 1

// DefaultLogs is where a new workspace keeps its daily logs.
const DefaultLogs = "memory/daily/YYYY-MM-DD.md"

// A Policy is the content of the policy file.
type Policy struct {
	Version      int               `yaml:"version"`
	Timezone     string            `yaml:"timezone"`
	Logs         string            `yaml:"logs"`
	Roles        map[string]string `yaml:"roles"`
	Guarded      []string          `yaml:"guarded"`
	Signers      []string          `yaml:"signers"`
	AllowSecrets []string          `yaml:"allow_secrets"`
	Waiting      []Waiting         `yaml:"waiting"`

	zone    *time.Location
	signers []Signer
}

// Waiting is a guarded file that could not be committed at adoption, because
// it held a secret or git ignored it. It may join the baseline later.
type Waiting struct {
	Path   string `yaml:"path"`
	From   string `yaml:"from"`   // the blob at that path in the baseline, if any
	Masked string `yaml:"masked"` // the name, as a blob, of its text with secrets masked
}

// ErrNewer reports a workspace that a later release wrote.
var ErrNewer = errors.New("this git-claw is too old for it; upgrade git-claw")

// Parse reads a policy from decoded text. Its errors name the file and line.
func Parse(source string) (*Policy, error) {
	p := &Policy{Logs: DefaultLogs}
	decoder := yaml.NewDecoder(strings.NewReader(source))
	decoder.KnownFields(true)
	err := decoder.Decode(p)
	if p.Version > Version {
		return nil, fmt.Errorf("%s has format version %d, above %d: %w", layout.PolicyFile, p.Version, Version, ErrNewer)
	}
	if err != nil && strings.TrimSpace(source) != "" {
		cause := strings.NewReplacer("yaml: ", "", "unmarshal errors:\n  ", "", " in type policy.Policy", "", "\n  ", "; ").Replace(err.Error())
		if !strings.HasPrefix(cause, "line ") {
			cause = "line 1: " + cause
		}
		return nil, fmt.Errorf("%s: %s", layout.PolicyFile, cause)
	}
	if key, err := p.check(); err != nil {
		return nil, fmt.Errorf("%s: line %d: %w", layout.PolicyFile, lineOf(source, key), err)
	}
	return p, nil
}

// check completes p, and names the setting that is wrong.
func (p *Policy) check() (key string, err error) {
	if p.Version != Version {
		return "version", fmt.Errorf("`version: %d` is missing", Version)
	}
	p.zone = time.Local
	if p.Timezone != "" {
		if p.zone, err = time.LoadLocation(p.Timezone); err != nil {
			return "timezone", fmt.Errorf("unknown time zone %q; use a name such as Europe/Berlin", p.Timezone)
		}
	}
	sample := p.LogPath(time.Date(2026, 3, 14, 0, 0, 0, 0, time.UTC))
	if f := layout.Classify(sample); f.Class != layout.Log || f.Date != "2026-03-14" || path.Clean(sample) != sample {
		return "logs", fmt.Errorf("%q is no place for daily logs; use a pattern such as %s", p.Logs, DefaultLogs)
	}
	for name, rank := range p.Roles {
		if rank != string(Coordinator) {
			return "roles", fmt.Errorf("the role %q can only be made a coordinator, not %q", name, rank)
		}
	}
	for _, pattern := range p.Guarded {
		if _, err := path.Match(pattern, ""); err != nil {
			return "guarded", fmt.Errorf("%q is not a path pattern", pattern)
		}
	}
	for _, line := range p.Signers {
		signer, err := ParseSigner(line)
		if err != nil {
			return "signers", err
		}
		p.signers = append(p.signers, signer)
	}
	if len(p.signers) > 0 && !p.hasOwnerKey() {
		return "signers", errors.New("no signer is an owner, so nobody could change the policy again")
	}
	return "", nil
}

// Zone returns the time zone in which the workspace's days begin and end.
func (p *Policy) Zone() *time.Location { return p.zone }

// LogPath returns the log of the day that t, in its own zone, falls on.
func (p *Policy) LogPath(t time.Time) string {
	return strings.NewReplacer("YYYY", t.Format("2006"), "MM", t.Format("01"), "DD", t.Format("02")).Replace(p.Logs)
}

// Guards reports whether the policy adds a file, or a folder above it, to the guarded paths.
func (p *Policy) Guards(file string) bool {
	for _, pattern := range p.Guarded {
		pattern = strings.ToLower(strings.Trim(strings.TrimSuffix(pattern, "/**"), "/"))
		for at := strings.ToLower(file); at != "."; at = path.Dir(at) {
			if ok, _ := path.Match(pattern, at); ok {
				return true
			}
		}
	}
	return false
}

// SameRules reports whether the gate treats a commit alike under both policies.
func (p *Policy) SameRules(q *Policy) bool {
	return maps.Equal(p.Roles, q.Roles) && slices.Equal(p.Guarded, q.Guarded) && slices.Equal(p.Signers, q.Signers)
}
