package setup

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// codex puts the server in the user's own settings, as `codex mcp add` does: those of a project count only once it is trusted.
func (p *Plan) codex() {
	r := p.request
	config := filepath.Join(cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(p.home("CODEX_HOME"), ".codex")), "config.toml")
	p.edit(config, func(old string) (string, error) {
		if r.Remove {
			return editTable(old, nil)
		}
		return editTable(old, []setting{{"command", encode(r.Binary)}, {"args", encode(r.args("mcp"))}})
	})
	name := "AGENTS.md"
	if exists(filepath.Join(p.dir, "AGENTS.override.md")) {
		name = "AGENTS.override.md" // Codex then reads no other
	}
	p.instructions(name, "")
	p.skills(".agents/skills")
	p.note("Codex now uses this workspace in every folder. Check with: codex mcp list")
}

// home returns the user's home folder. Without one, the plan fails unless the variable named is set.
func (p *Plan) home(unless string) string {
	home, err := os.UserHomeDir()
	if err != nil && strings.TrimSpace(os.Getenv(unless)) == "" {
		p.err = errors.Join(p.err, fmt.Errorf("cannot find %s's settings: %w", p.Program, err))
	}
	return home
}
