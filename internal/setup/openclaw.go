package setup

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-claw/internal/setup/json5"
	"git-claw/templates"
)

func (p *Plan) openClaw() {
	r := p.request
	config, folders := p.openClawPlaces()
	p.editJSON(config, func(doc *json5.Doc) {
		p.serverAt(doc, "mcp", "servers")
		// Sub-agents share the main agent's server, and with it its role.
		for _, tool := range []string{"memory_accept", "memory_reject", "memory_enable_skill"} {
			member(doc, []string{"tools", "subagents", "tools", "deny"}, server+"__"+tool, r.Decides && !r.Remove)
		}
	})
	p.dir = r.Workspace
	if !slices.ContainsFunc(folders, func(dir string) bool { return sameFile(dir, r.Workspace) }) {
		// Instructions count only where OpenClaw reads them. But a folder made now would stop it from laying down its own.
		if exists(folders[0]) {
			p.dir = folders[0]
		}
		p.note("OpenClaw works in " + folders[0] + ", so it reaches this memory only through the tools. To have MEMORY.md in its prompt, set agents.defaults.workspace to " +
			encode(r.Workspace) + " in " + config + " and run setup again.")
	}
	// OpenClaw does not read HEARTBEAT.md. A heartbeat has AGENTS.md in its prompt, like any other turn.
	p.instructions("AGENTS.md", templates.Agent("block-openclaw"))
	p.skills("skills")
	if !r.Decides {
		p.note(`To let the main agent accept on your word, so that "remember this" takes one step: git claw setup openclaw --as coordinator`)
	}
	p.note("Check with: openclaw mcp probe " + server)
}

// openClawPlaces returns OpenClaw's settings file and its agents' workspaces, the main one first.
func (p *Plan) openClawPlaces() (config string, folders []string) {
	home := p.home("OPENCLAW_STATE_DIR")
	expand := func(path string) string {
		path = os.ExpandEnv(strings.TrimSpace(path))
		if path == "" {
			return ""
		}
		if rest, ok := strings.CutPrefix(path, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
			path = home + rest
		}
		path, _ = filepath.Abs(path)
		return path
	}
	env := func(name string) string { return expand(os.Getenv(name)) }
	home = cmp.Or(env("OPENCLAW_HOME"), home)
	state := filepath.Join(home, ".openclaw")
	if profile := os.Getenv("OPENCLAW_PROFILE"); profile != "" && profile != "default" {
		state += "-" + profile
	}
	state = cmp.Or(env("OPENCLAW_STATE_DIR"), state)
	config = cmp.Or(env("OPENCLAW_CONFIG_PATH"), filepath.Join(state, "openclaw.json"))

	agents := readJSON(config).Get("agents")
	folder := func(agent *json5.Value) string { return expand(agent.Get("workspace").Text()) }
	all, main := slices.Concat(agents.Get("entries").Items(), agents.Get("list").Items()), agents.Get("entries", "main")
	if len(all) == 1 {
		main = all[0]
	}
	folders = []string{cmp.Or(folder(main), folder(agents.Get("defaults")), env("OPENCLAW_WORKSPACE_DIR"), filepath.Join(state, "workspace"))}
	for _, agent := range all {
		folders = append(folders, cmp.Or(folder(agent), filepath.Join(state, "workspace-"+cmp.Or(agent.Key, agent.Get("id").Text()))))
	}
	return config, folders
}
