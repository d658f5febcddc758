package setup

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"git-claw/internal/setup/json5"
	"git-claw/internal/shell"
	"git-claw/internal/text"
)

// HookCommand is the command that Claude Code's hooks run.
const HookCommand = "agent-hook"

func (p *Plan) claude() {
	p.editJSON(filepath.Join(p.dir, ".mcp.json"), func(doc *json5.Doc) { p.serverAt(doc, "mcpServers") })
	p.editJSON(filepath.Join(p.dir, ".claude", "settings.local.json"), func(doc *json5.Doc) {
		member(doc, []string{"enabledMcpjsonServers"}, server, !p.request.Remove)
		member(doc, []string{"permissions", "allow"}, "mcp__"+server, !p.request.Remove)
		p.claudeHook(doc, "SessionStart", "")
		p.claudeHook(doc, "PostCompact", "")
		p.claudeHook(doc, "PreToolUse", "Edit|MultiEdit|Write")
	})
	p.instructions("CLAUDE.md", p.claudeImport())
	p.skills(".claude/skills")
	p.note("Claude Code reads these settings once you trust the folder. Check with: claude mcp list")
	p.warnShared(".mcp.json and .claude/settings.local.json")
}

// claudeHook leaves an event with our hook, or without. The user's hooks stay, even in the same group.
func (p *Plan) claudeHook(doc *json5.Doc, event, matcher string) {
	r, path := p.request, []string{"hooks", event}
	words := append([]string{filepath.ToSlash(r.Binary)}, r.args(HookCommand)...)
	if r.Project != "" {
		words = append(words, "--project", r.Project)
	}
	command := shell.Join(words...)
	ours := func(hook *json5.Value) bool {
		return strings.Contains(hook.Get("command").Text(), " "+HookCommand+" -C ")
	}
	theirs := func(hook *json5.Value) bool { return !ours(hook) }
	if r.Remove {
		doc.DeleteItems(path, func(group *json5.Value) bool {
			hooks := group.Get("hooks").Items()
			return len(hooks) > 0 && !slices.ContainsFunc(hooks, theirs)
		})
	}
	for n := range doc.Get(path...).Items() {
		hooks := []string{"hooks", event, strconv.Itoa(n), "hooks"}
		if r.Remove {
			doc.DeleteItems(hooks, ours)
		} else if at := slices.IndexFunc(doc.Get(hooks...).Items(), ours); at >= 0 {
			doc.Set(append(hooks, strconv.Itoa(at), "command"), encode(command))
			return
		}
	}
	if !r.Remove {
		doc.Append(path, `{"matcher":`+encode(matcher)+`,"hooks":[{"type":"command","command":`+encode(command)+`}]}`)
	}
}

// claudeImport returns the line that keeps AGENTS.md in the prompt: Claude Code reads that file only while there is no CLAUDE.md.
func (p *Plan) claudeImport() string {
	const line = "\nSee also @AGENTS.md\n"
	raw, err := text.ReadFile(filepath.Join(p.dir, "CLAUDE.md"))
	first := err != nil && !exists(filepath.Join(p.dir, ".claude", "CLAUDE.md"))
	if exists(filepath.Join(p.dir, "AGENTS.md")) && (first || strings.Contains(text.Decode(raw), line+"<!-- git-claw:")) {
		return line
	}
	return ""
}
