package board

import (
	"fmt"
	"slices"

	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/memory"
)

type memoryPage struct {
	Projects []string
	Document document
	Facts    int
	Why      *memory.Provenance // of the fact that is picked
	Sizes    []memory.Size
	Total    memory.Size
}

func loadMemory(r *request, v *memory.View) (p memoryPage, err error) {
	project, err := v.Project(r.Get("project"))
	if err != nil {
		return p, err
	}
	p.Projects = v.Projects()
	p.Sizes, p.Total = v.Sizes()
	picked := atLine(r)
	if fact := r.Get("fact"); fact != "" { // unlike a line, it stays the same while memory changes
		picked = func(e markdown.Entry) bool { return e.Fingerprint() == fact }
	}
	if p.Document, err = loadDocument(v, layout.MemoryOf(project), picked); err != nil {
		return p, err
	}
	for _, b := range p.Document.Blocks {
		if b.Fact != "" {
			p.Facts++
		}
	}
	if at := slices.IndexFunc(p.Document.Blocks, func(b block) bool { return b.Marked && b.Fact != "" }); at >= 0 {
		why, err := r.workspace.Why(memory.WhyRequest{Project: project, Fact: fmt.Sprintf("%s:%d", p.Document.Path, p.Document.Blocks[at].Line)})
		if r.note(err); err == nil {
			p.Why = &why
		}
	}
	return p, nil
}
