package templates

import (
	"regexp"
	"strings"
	"testing"

	"git-claw/internal/layout"
	"git-claw/internal/markdown"
)

func TestInstructionsPointAtFilesThatExist(t *testing.T) {
	for _, minimal := range []bool{false, true} {
		files := Workspace(minimal)
		paths := regexp.MustCompile(`[\w/]+\.md`).FindAllString(files["AGENTS.md"], -1)
		if len(paths) == 0 {
			t.Fatal("AGENTS.md names no file")
		}
		for _, path := range paths {
			if files[path] == "" && files["memory/"+path] == "" {
				t.Errorf("minimal=%v: AGENTS.md names %s, which is missing", minimal, path)
			}
		}
	}
}

// Placeholders must not turn up as search hits or in an agent's context.
func TestMemoryStartsEmpty(t *testing.T) {
	files := Workspace(false)
	for path, text := range Project("shop") {
		if title, _, _ := strings.Cut(text, "\n"); !strings.HasSuffix(title, ": shop") {
			t.Errorf("%s has the title %q", path, title)
		}
		files[layout.Dir("shop")+"/"+path] = text
	}
	for path, text := range files {
		switch layout.Classify(path).Class {
		case layout.Skeleton, layout.Agents, layout.Soul, layout.Proposals:
			continue
		case layout.Foreign:
			t.Errorf("%s is no part of a workspace", path)
		}
		entries, err := markdown.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range entries {
			if e.Block != markdown.Heading && e.Block != markdown.HTML {
				t.Errorf("%s:%d would be served as memory", path, e.Line)
			}
		}
	}
}
