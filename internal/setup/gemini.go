package setup

import (
	"path/filepath"

	"git-claw/internal/setup/json5"
)

func (p *Plan) gemini() {
	settings := filepath.Join(p.dir, ".gemini", "settings.json")
	p.editJSON(settings, func(doc *json5.Doc) {
		p.serverAt(doc, "mcpServers")
		// Gemini CLI asks before each call to a server that is not trusted, and hides it when
		// it cannot ask. That is right only for a server that can accept proposals.
		switch trust := []string{"mcpServers", server, "trust"}; {
		case p.request.Decides:
			doc.Delete(trust...)
		case !p.request.Remove && doc.Get(trust...) == nil:
			doc.Set(trust, "true")
		}
	})
	p.instructions("GEMINI.md", "")
	p.skills(".gemini/skills")
	p.note("Gemini CLI reads these settings once you trust the folder. Check with: gemini mcp list")
	p.warnShared(".gemini/settings.json")
}

// warnShared is for settings files that teams often commit.
func (p *Plan) warnShared(files string) {
	p.note("Paths of this machine are now in " + files + ": keep them out of shared commits.")
}
