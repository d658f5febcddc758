package main

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	gitclaw "git-claw"
)

// An agent runs what the template says, so each command and flag in it must exist.
func TestTheTemplateNamesRealCommands(t *testing.T) {
	app, mention, seen := newApp(), regexp.MustCompile("git claw ([^`\n]+)"), 0
	err := fs.WalkDir(gitclaw.Template, ".", func(path string, _ fs.DirEntry, err error) error {
		source, _ := fs.ReadFile(gitclaw.Template, path)
		for _, m := range mention.FindAllStringSubmatch(string(source), -1) {
			command := &cli.Command{Subcommands: append(slices.Clip(app.Commands), &cli.Command{Name: "help"})}
			for word := range strings.FieldsSeq(m[1]) {
				flag, isFlag := strings.CutPrefix(word, "--")
				if len(command.Subcommands) > 0 {
					command = command.Command(word)
				}
				if command == nil || isFlag && !slices.ContainsFunc(command.Flags, func(f cli.Flag) bool { return slices.Contains(f.Names(), flag) }) {
					t.Errorf("%s: there is no %s in `%s`", path, word, m[0])
					break
				}
			}
			seen++
		}
		return err
	})
	if err != nil || seen == 0 {
		t.Errorf("checked %d commands: %v", seen, err)
	}
}
