package policy

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/layout"
)

// PinnedRole is the variable with which `spawn` fixes a sub-agent's role.
const PinnedRole = "CLAW_PINNED_ROLE"

// agentShells are the variables that agents set in their shells, which can have terminals too.
func agentShells() []string {
	return []string{
		"OPENCLAW_SHELL", "CLAUDECODE", "CLAUDE_CODE_ENTRYPOINT", "CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED",
		"CODEX_THREAD_ID", "CODEX_CI", "GEMINI_CLI", "CURSOR_AGENT", "OPENCODE", "AI_AGENT",
	}
}

// Caller returns the role of whoever runs the program, given --as and claw.role.
func Caller(as, configured string, terminal bool) (Role, error) {
	name := cmp.Or(os.Getenv(PinnedRole), as, os.Getenv("CLAW_ROLE"), configured)
	switch {
	case name == "" && terminal && !slices.ContainsFunc(agentShells(), func(name string) bool { return os.Getenv(name) != "" }):
		return Owner, nil
	case name == "":
		return Agent, nil
	}
	return ParseRole(name)
}

// ParseRole checks the name of a role.
func ParseRole(name string) (Role, error) {
	if !layout.ValidName(name) || strings.EqualFold(name, "x") { // [x] is a ticked box
		return "", fault.Usage.New(fmt.Sprintf("%q cannot name a role", name), "use owner, coordinator, or a name of letters, digits and dashes")
	}
	return Role(strings.ToLower(name)), nil
}
