// Package templates holds the text that git-claw writes into workspaces and other programs' settings.
package templates

import (
	"io/fs"
	"strings"

	gitclaw "git-claw"
)

const (
	root       = "workspace-template"
	projectDir = "memory/_TEMPLATES/project"
	// guide is the last section of AGENTS.md, and the only one that points at files a small workspace lacks.
	guide = "\n## Where things are\n"
)

// Workspace returns the files of a new workspace by path. A minimal one has only what a single agent needs.
func Workspace(minimal bool) map[string]string {
	if !minimal {
		return tree(root)
	}
	files := map[string]string{}
	for _, path := range []string{"AGENTS.md", "SOUL.md", "USER.md", "MEMORY.md", "memory/PROPOSALS.md"} {
		files[path] = File(path)
	}
	files["AGENTS.md"], _, _ = strings.Cut(files["AGENTS.md"], guide)
	return files
}

// Project returns the files of a new project, by their paths in its folder, with its name in their titles.
func Project(name string) map[string]string {
	files := tree(root + "/" + projectDir)
	for path, text := range files {
		files[path] = strings.Replace(text, "\n", ": "+name+"\n", 1)
	}
	return files
}

// File returns one file of the full workspace, or "" if there is none at that path.
func File(path string) string { return read(root + "/" + path) }

// read undoes the line ends that a checkout on Windows may have given the embedded files.
func read(path string) string {
	data, _ := gitclaw.Template.ReadFile(path)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func tree(dir string) map[string]string {
	files := map[string]string{}
	// Walking an embedded folder cannot fail.
	_ = fs.WalkDir(gitclaw.Template, dir, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files[path[len(dir)+1:]] = read(path)
		}
		return err
	})
	return files
}
