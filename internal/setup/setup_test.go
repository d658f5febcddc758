package setup

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"git-claw/internal/text"
)

// machine makes a home folder with the given files, a workspace in mem and a code repository in code.
func machine(t *testing.T, files map[string]string) (home string) {
	home = t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, name := range strings.Fields("CODEX_HOME OPENCLAW_HOME OPENCLAW_PROFILE OPENCLAW_STATE_DIR OPENCLAW_CONFIG_PATH OPENCLAW_WORKSPACE_DIR") {
		t.Setenv(name, "")
	}
	all := map[string]string{"mem/MEMORY.md": "# Memory\n", "code/main.go": "package main\n"}
	maps.Copy(all, files)
	for name, content := range all {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(home, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(home, name), []byte(content), 0o600))
	}
	return home
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func files(t *testing.T, home string) map[string]string {
	all := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(home), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			data, _ := os.ReadFile(filepath.Join(home, name))
			all[name] = string(data)
		}
		return err
	}))
	return all
}

func request(home, program string) Request {
	return Request{Program: program, Workspace: filepath.Join(home, "mem"), Dir: filepath.Join(home, "code"), Binary: "/opt/my tools/git-claw", Role: "agent"}
}

func apply(t *testing.T, r Request) *Plan {
	t.Helper()
	plan, err := Prepare(r)
	must(t, err)
	must(t, plan.Apply())
	return plan
}

var settled = map[string]string{
	".openclaw/openclaw.json":          "// mine\n{\n  agents: { defaults: { workspace: '~/mem' } },\n  mcp: {\n    servers: {\n      docs: { command: 'docs' }, // keep\n    },\n  },\n  tools: { subagents: { tools: { deny: ['cron'] } } },\n}\n",
	".codex/config.toml":               "# mine\nmodel = 'x' # keep\nnote = '''\n[mcp_servers.git-claw]\n'''\n\n[mcp_servers.docs]\ncommand = \"docs\"\n",
	"code/.mcp.json":                   "{\n\t\"mcpServers\": {\n\t\t\"docs\": {\"command\": \"docs\"}\n\t}\n}\n",
	"code/.claude/settings.local.json": `{"permissions": {"allow": ["Read"]}, "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "lint"}]}]}}` + "\n",
	"code/.gemini/settings.json":       "{\n    // mine\n    \"ui\": {\"theme\": \"Dracula\"}\n}\n",
	"code/CLAUDE.md":                   "# Mine\n\nUse tabs.\n",
	"code/AGENTS.md":                   "# Mine\n\n```sh\nleft open\n",
	"code/GEMINI.md":                   "# Mine\n",
	"mem/AGENTS.md":                    "# Mine\n",
}

func TestRepeatingChangesNothingAndRemovingRestoresEveryByte(t *testing.T) {
	savedAs := map[string]func(string) string{
		"plain":       func(s string) string { return s },
		"crlf":        func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
		"no last end": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"utf-16": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return s
		},
		"absent": nil,
	}
	for _, program := range Programs() {
		for name, save := range savedAs {
			t.Run(program+"/"+name, func(t *testing.T) {
				start := map[string]string{}
				for path, content := range settled {
					if save != nil {
						start[path] = save(content)
					}
				}
				home := machine(t, start)
				before, r := files(t, home), request(home, program)
				apply(t, r)
				r.Role, r.Decides = "coordinator", true
				apply(t, r)
				all := ""
				for _, content := range files(t, home) {
					all += text.Decode([]byte(content))
				}
				if !strings.Contains(all, `"coordinator"`) || strings.Contains(all, `"agent"`) || strings.Contains(all, "--as agent") || strings.Count(all, ":begin -->") != 1 {
					t.Errorf("the second role did not replace the first:\n%s", all)
				}
				if again := apply(t, r); len(again.Changes) > 0 {
					t.Errorf("repeating changed %v", again.Changes)
				}
				r.Remove = true
				apply(t, r)
				after := files(t, home)
				for path := range after {
					if after[path] != before[path] {
						t.Errorf("%s came back as %q, not %q", path, after[path], before[path])
					}
				}
				if len(after) != len(before) {
					t.Errorf("%d files became %d", len(before), len(after))
				}
			})
		}
	}
}

func TestAFileThatCannotBeEditedStopsEverything(t *testing.T) {
	for _, c := range [][4]string{
		{"claude", "code/.claude/settings.local.json", `{"hooks": {"PreToolUse": {}}}`, "hooks.PreToolUse to be an array"},
		{"claude", "code/CLAUDE.md", "<!-- git-claw:claude:begin -->\nmy text\n", "git-claw:claude:end"},
		{"gemini", "code/.gemini/settings.json", `{"mcpServers": []}`, "mcpServers to be an object"},
		{"openclaw", ".openclaw/openclaw.json", "{\nmcp: {", "line 2"},
		{"codex", ".codex/config.toml", "a = 1\nb = \n", "line 2"},
		{"codex", ".codex/config.toml", "a = 1\na = 2\n", "already defined"},
		{"codex", ".codex/config.toml", "mcp_servers = { docs = { command = 'd' } }\n", "inline table"},
	} {
		_, err := Prepare(request(machine(t, map[string]string{c[1]: c[2]}), c[0]))
		if err == nil || !strings.Contains(err.Error(), c[3]) || !strings.Contains(err.Error(), filepath.Base(c[1])) {
			t.Errorf("%s holding %q: got %v, want %q", c[1], c[2], err, c[3])
		}
	}
}

func TestTheUsersAdditionsStay(t *testing.T) {
	home := machine(t, map[string]string{
		".codex/config.toml":                           "[mcp_servers.\"git-claw\"]\n  args = [\n 'old',\n] # why\ntool_timeout_sec = 9\n[mcp_servers.git-claw.env]\nA = 'b'\n\n# next\n[other]\n",
		"code/.agents/skills/git-claw-review/SKILL.md": "my own\n",
		"code/.claude/settings.local.json":             `{"hooks": {"PostCompact": [{"hooks": [{"command": "old agent-hook -C x"}, {"command": "mine"}]}]}}`,
	})
	codex, claude := request(home, "codex"), request(home, "claude")
	apply(t, codex)
	apply(t, claude)
	want := "[mcp_servers.\"git-claw\"]\ncommand = \"/opt/my tools/git-claw\"\n  args = " + encode(codex.args("mcp")) + " # why\ntool_timeout_sec = 9\n[mcp_servers.git-claw.env]\nA = 'b'\n\n# next\n[other]\n"
	if got := files(t, home)[".codex/config.toml"]; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	codex.Remove, claude.Remove = true, true
	apply(t, codex)
	apply(t, claude)
	for path, want := range map[string]string{
		".codex/config.toml":                           "\n# next\n[other]\n",
		"code/.agents/skills/git-claw-review/SKILL.md": "my own\n",
		"code/.claude/settings.local.json":             `{"hooks": {"PostCompact": [{"hooks": [ {"command": "mine"}]}]}}`,
	} {
		if got := files(t, home)[path]; got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestLinksAndPermissionsStay(t *testing.T) {
	home := machine(t, map[string]string{"dotfiles/mcp.json": "{}\n"})
	link := filepath.Join(home, "code", ".mcp.json")
	must(t, os.Symlink("../dotfiles/mcp.json", link))
	apply(t, request(home, "claude"))
	info, err := os.Stat(link)
	must(t, err)
	if follow(link) == link || info.Mode().Perm() != 0o600 || !strings.Contains(files(t, home)["dotfiles/mcp.json"], server) {
		t.Errorf("the link or its file's mode %v changed", info.Mode())
	}
}

func TestAFailedWriteUndoesTheOthers(t *testing.T) {
	home := machine(t, settled)
	plan, err := Prepare(request(home, "claude"))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(home, "code/.claude/skills"), nil, 0o600))
	before := files(t, home)
	if err := plan.Apply(); err == nil || !maps.Equal(before, files(t, home)) {
		t.Errorf("got %v and %v", err, files(t, home))
	}
}

func TestOpenClawGetsItsInstructionsWhereItWorks(t *testing.T) {
	for config, want := range map[string]string{
		"{}": ".openclaw/workspace",
		"{agents: {entries: {solo: {workspace: '~/code'}}}}":         "code",
		"{agents: {defaults: {workspace: '${HOME}/mem'}}}":           "mem",
		"{agents: {entries: {main: {}, ops: {workspace: '~/mem'}}}}": "mem",
		"{agents: {list: [{id: 'ops', workspace: '~/mem'}]}}":        "mem",
		"{agents: {defaults: {workspace: '~/not-yet'}}}":             "mem",
	} {
		home := machine(t, map[string]string{".openclaw/openclaw.json": config, ".openclaw/workspace/SOUL.md": "x"})
		apply(t, request(home, "openclaw"))
		if !strings.Contains(files(t, home)[want+"/AGENTS.md"], "group chat") {
			t.Errorf("with %s, there are no instructions in %s", config, want)
		}
	}
}
