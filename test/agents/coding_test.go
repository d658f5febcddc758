//go:build agents

package agents

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// awkward is a workspace's name that a command line must quote.
const awkward = "Ann's memory"

func TestClaudeCode(t *testing.T) {
	u := newUser(t, awkward)
	u.env = append(u.env, "ANTHROPIC_BASE_URL="+u.model.URL, "ANTHROPIC_API_KEY=mock", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	u.write(".claude.json", fmt.Sprintf(`{"hasCompletedOnboarding": true, "projects": {%q: {"hasTrustDialogAccepted": true}}}`, u.dir))
	u.claw("setup", "claude")
	u.sees(u.run("claude", "mcp", "list"), "git-claw", "Connected")

	path := filepath.Join(u.workspace, "MEMORY.md")
	first, last := u.model.turn(t, func() { u.run("claude", "-p", "Hello", "--add-dir", u.workspace, "--permission-mode", "acceptEdits") },
		call{"mcp__git-claw__memory_log", `{"text": "Moved the backups to 03:00"}`},
		call{"Read", fmt.Sprintf(`{"file_path": %q}`, path)},
		call{"Edit", fmt.Sprintf(`{"file_path": %q, "old_string": "heron", "new_string": "egret"}`, path)})
	u.sees(first, fact, "Your memory is kept by", "Indent with tabs", "git-claw-review", "mcp__git-claw__memory_search", "!mcp__git-claw__memory_accept")
	u.sees(last, "only through an accepted proposal")
	u.sees(u.memory(), fact)
	u.sees(u.claw("search", "backups"), "Moved the backups")

	u.run("claude", "-p", "--continue", "/compact")
	u.sees(u.claw("search", "compaction summary"), "All done.")

	u.claw("setup", "claude", "--remove")
	u.sees(u.run("claude", "mcp", "list"), "!git-claw")
}

func TestCodex(t *testing.T) {
	u := newUser(t, awkward)
	u.write(".codex/config.toml", `# mine
model = "mock"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
features = { plugins = false, apps = false }

[model_providers.mock]
name = "mock"
base_url = "`+u.model.URL+`/v1"
`)
	u.claw("setup", "codex")
	u.sees(u.run("codex", "mcp", "list"), "git-claw", "enabled")

	first, last := u.model.turn(t, func() { u.run("codex", "exec", "-s", "workspace-write", "Hello") },
		call{"mcp__git_claw.memory_log", `{"text": "Moved the backups to 03:00"}`},
		call{"mcp__git_claw.memory_context", `{}`})
	u.sees(first, "Your memory is kept by", "Indent with tabs", "git-claw-review", "memory_search")
	u.sees(last, fact)
	u.sees(u.claw("search", "backups"), "Moved the backups")

	u.claw("setup", "codex", "--remove")
	u.sees(u.run("codex", "mcp", "list"), "!git-claw")
}

func TestGeminiCLI(t *testing.T) {
	u := newUser(t, awkward)
	u.env = append(u.env, "GOOGLE_GEMINI_BASE_URL="+u.model.URL, "GEMINI_API_KEY=mock", "GEMINI_CLI_TRUST_WORKSPACE=true")
	u.write(".gemini/settings.json", `{"privacy": {"usageStatisticsEnabled": false}, "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
		"security": {"auth": {"selectedType": "gemini-api-key"}}}`)
	u.write("code/.gemini/settings.json", "{\n  // mine\n  \"model\": {\"name\": \"gemini-2.5-flash\"}\n}\n")
	u.claw("setup", "gemini")
	u.sees(u.run("gemini", "mcp", "list"), "git-claw", "Connected")

	first, last := u.model.turn(t, func() { u.run("gemini", "-p", "Hello", "--approval-mode", "auto_edit") },
		call{"mcp_git-claw_memory_log", `{"text": "Moved the backups to 03:00"}`},
		call{"mcp_git-claw_memory_context", `{}`})
	u.sees(first, "Your memory is kept by", "git-claw-review", "mcp_git-claw_memory_search")
	u.sees(last, fact)
	u.sees(u.claw("search", "backups"), "Moved the backups")

	u.claw("setup", "gemini", "--remove")
	u.sees(u.run("gemini", "mcp", "list"), "!git-claw")
}

func TestTypeScriptClient(t *testing.T) {
	u := newUser(t, awkward)
	script, err := os.ReadFile("client.mjs")
	if err != nil {
		t.Fatal(err)
	}
	// Node looks for packages from where it runs.
	u.dir = filepath.Join(installed, "npm")
	u.sees(u.run("node", "--input-type=module", "-e", string(script), u.workspace), "every tool answered")
}
