package templates

import (
	"embed"
	"strings"
)

//go:embed agents
var agents embed.FS

// Agent returns one of the texts that agents are given, by its name in the folder agents.
func Agent(name string) string {
	data, _ := agents.ReadFile("agents/" + name + ".md")
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}
