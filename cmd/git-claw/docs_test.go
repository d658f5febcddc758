package main

import (
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"git-claw/internal/testgit"
	"git-claw/internal/text"
)

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text.Decode(data)
}

func manualPages() []string {
	pages, _ := filepath.Glob("../../docs/*.md")
	return append(pages, "../../README.md")
}

func TestReferenceIsCurrent(t *testing.T) {
	out, err := exec.Command("git-claw", "manual").Output()
	if err != nil || string(out) != readText(t, "../../docs/commands.md") {
		t.Errorf("docs/commands.md is out of date; run `go generate ./cmd/git-claw` (%v)", err)
	}
}

// TestExamplesRun runs the blocks marked "sh tested" of each page as one script, in an empty home.
func TestExamplesRun(t *testing.T) {
	testgit.Isolate(t)
	blocks, ran := regexp.MustCompile("(?s)```sh tested\n(.*?)```"), 0
	for _, page := range manualPages() {
		script := ""
		for _, block := range blocks.FindAllStringSubmatch(readText(t, page), -1) {
			script, ran = script+block[1], ran+1
		}
		cmd := exec.Command("sh", "-exc", script)
		cmd.Dir = t.TempDir()
		cmd.Env = append(os.Environ(), "HOME="+cmd.Dir, "CLAW_ROLE=owner") // as at a terminal
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", page, err, out)
		}
	}
	if ran == 0 {
		t.Error("no page has an example")
	}
}

// TestExamplesParse checks the commands and flags of the examples that need more than an empty home.
func TestExamplesParse(t *testing.T) {
	app := newApp()
	line, word := regexp.MustCompile(`(?m)^(?:\$ )?git claw ([^#\n]*)`), regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
	for _, page := range manualPages() {
		for _, m := range line.FindAllStringSubmatch(readText(t, page), -1) {
			words := word.FindAllString(m[1], -1)
			if end := slices.IndexFunc(words, func(w string) bool { return strings.ContainsAny(w[:1], `|<>&;\[`) }); end >= 0 {
				words = words[:end]
			}
			args, err := flagsFirst(app, words)
			command := &cli.Command{Subcommands: app.Commands}
			for ; len(args) > 0 && command.Command(args[0]) != nil; args = args[1:] {
				command = command.Command(args[0])
			}
			flags := flag.NewFlagSet("", flag.ContinueOnError)
			flags.SetOutput(io.Discard)
			for _, f := range command.Flags {
				for _, name := range f.Names() {
					if takesValue(f) {
						flags.String(name, "", "")
					} else {
						flags.Bool(name, false, "")
					}
				}
			}
			if err == nil && !slices.Contains(args, "-h") && !slices.Contains(args, "--version") {
				err = flags.Parse(args)
			}
			if err != nil {
				t.Errorf("%s: %s: %v", page, m[0], err)
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([\w./-]+)(?:#[\w-]+)?\)`)
	for _, page := range manualPages() {
		for _, m := range link.FindAllStringSubmatch(readText(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), m[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestDemo(t *testing.T) {
	testgit.Isolate(t)
	dir := filepath.Join(t.TempDir(), "demo")
	out, err := exec.Command("sh", "../../examples/demo.sh", dir).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if memory := readText(t, filepath.Join(dir, "MEMORY.md")); !strings.Contains(memory, "restart the worker") || strings.Contains(memory, "orders overnight") {
		t.Errorf("the demo remembers:\n%s", memory)
	}
}
