// Package testgit prepares tests that run real git.
package testgit

import (
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

// Isolate shuts the user's git config and git-claw settings out of a test.
func Isolate(t *testing.T) {
	t.Helper()
	config := filepath.Join(t.TempDir(), "gitconfig")
	if err := os.WriteFile(config, []byte("[user]\nname = Test\nemail = test@example.com\n[gc]\nauto = 0\n[maintenance]\nauto = false\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GIT_CONFIG_GLOBAL", config)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, name := range []string{"CLAW_WORKSPACE", "CLAW_ROLE", "CLAW_PINNED_ROLE"} {
		t.Setenv(name, "")
	}
}

// Seeded makes a property test run the same few cases each time, unless rapid's flags ask for others.
func Seeded(t *testing.T, checks int) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			_ = f.Value.Set(value)
			t.Cleanup(func() { _ = f.Value.Set(f.DefValue) })
		}
	}
}
