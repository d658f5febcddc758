// Package gitclaw embeds workspace-template/, which stays at the top of the repository so that it can be copied
// by hand. Package templates is the way to read it; the Go API is package memory.
package gitclaw

import "embed"

// Template holds the folder workspace-template.
//
//go:embed all:workspace-template
var Template embed.FS
