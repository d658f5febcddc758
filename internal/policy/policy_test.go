package policy

import (
	"strings"
	"testing"
)

func TestMistakesNameTheirLine(t *testing.T) {
	for source, want := range map[string]string{
		"":                                     "line 1: `version: 1` is missing",
		"version: 1\ntimezone: Mars/Olympus\n": `line 2: unknown time zone "Mars/Olympus"`,
		"version: 1\n\nlogs: ../YYYY-MM-DD.md": "line 3:",
		"version: 1\nlogs: memory/YYYY-MM.md":  "line 2:",
		"version: 1\nroles: {qa: owner}\n":     "line 2:",
		"version: 1\nsigner: [x]\n":            "line 2: field signer not found",
		"version: 1\nsigners: [x]\n":           "line 2: a signer must be an SSH public key",
		"version: 2\nnew: thing\n":             "upgrade git-claw",
	} {
		if _, err := Parse(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

func TestSetListKeepsTheRest(t *testing.T) {
	got := SetList("# mine\nguarded:\n- a\n# about b\n- b\n\n# zone\ntimezone: UTC\n", "guarded", []string{"c"})
	if want := "# mine\nguarded:\n  - \"c\"\n\n# zone\ntimezone: UTC\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCaller(t *testing.T) {
	for _, name := range append(agentShells(), PinnedRole, "CLAW_ROLE") {
		t.Setenv(name, "")
	}
	want := func(role Role, as, configured string, terminal bool) {
		t.Helper()
		if got, err := Caller(as, configured, terminal); got != role || err != nil {
			t.Errorf("got %q, %v, want %q", got, err, role)
		}
	}
	want(Agent, "", "", false)
	want(Owner, "", "", true)
	t.Setenv("CLAUDECODE", "1")
	want(Agent, "", "", true)
	want("config", "", "config", true)
	t.Setenv("CLAW_ROLE", "Env")
	want("env", "", "config", true)
	want("flag", "flag", "config", true)
	t.Setenv(PinnedRole, "qa")
	want("qa", "owner", "config", true)
}
