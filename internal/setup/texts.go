package setup

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"git-claw/internal/markdown"
	"git-claw/internal/splice"
	"git-claw/internal/text"
	"git-claw/templates"
)

// instructions plans the block in the file that the program puts into every
// prompt. The markers name the program, since two can share a file.
func (p *Plan) instructions(name, extra string) {
	r := p.request
	begin, end := "<!-- git-claw:"+r.Program+":begin -->", "<!-- git-claw:"+r.Program+":end -->"
	block := templates.Agent("block")
	if r.Decides {
		block += templates.Agent("block-decides")
	} else {
		block += templates.Agent("block-proposes")
	}
	if r.Project != "" {
		block += "- Work here belongs to the project `" + r.Project + "`: pass that as `project`.\n"
	}
	block = begin + "\n" + block + extra + end + "\n"

	p.edit(filepath.Join(p.dir, name), func(old string) (string, error) {
		lines := text.Lines(old)
		find := func(marker string) int {
			return slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == marker })
		}
		edit := splice.Edit{From: find(begin), To: find(end) + 1, Lines: text.Lines(block)}
		switch absent := edit.From < 0 && edit.To == 0; {
		case absent && r.Remove:
			return old, nil
		case absent:
			entries, err := markdown.Parse(old)
			if err != nil {
				return "", err
			}
			edit = splice.Block(lines, splice.End(lines, entries), block)
		case edit.From < 0 || edit.To <= edit.From:
			return "", fmt.Errorf("expected the line %s and, after it, %s", begin, end)
		case r.Remove:
			edit.Lines = nil
			if edit.From > 0 && text.Blank(lines[edit.From-1]) && (edit.To == len(lines) || text.Blank(lines[edit.To])) {
				edit.From--
			}
		}
		new := text.Join(splice.Apply(lines, edit))
		if old != "" && !strings.HasSuffix(old, "\n") {
			new = strings.TrimSuffix(new, "\n")
		}
		return new, nil
	})
}

// ours ends each skill that setup wrote.
const ours = "<!-- Written by git claw setup. Delete this line to keep your own changes. -->"

// skills plans the skills in the program's folder for them.
func (p *Plan) skills(folder string) {
	for _, name := range []string{"git-claw-memory", "git-claw-review", "git-claw-spawn", "git-claw-wake"} {
		path := filepath.Join(p.dir, folder, name, "SKILL.md")
		p.edit(path, func(old string) (string, error) {
			switch {
			case old != "" && !strings.Contains(old, ours):
				p.note(path + " is yours, and stays as it is.")
				return old, nil
			case p.request.Remove:
				return "", nil
			}
			return templates.Agent(name) + "\n" + ours + "\n", nil
		})
	}
}
