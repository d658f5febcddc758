// Package setup connects an agent program to a workspace by editing that
// program's settings. It changes only entries that it can tell are its own.
package setup

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/setup/json5"
)

// server is the MCP server's name in every program. Gemini CLI allows no underscore in it.
const server = "git-claw"

// A Request says what to connect to what.
type Request struct {
	Program   string // one of Programs
	Workspace string
	Dir       string // where the agent works, which OpenClaw's settings say themselves
	Binary    string // empty for this program
	Role      string // the server's role
	Decides   bool   // whether that role may accept proposals
	Project   string // the project that work in Dir belongs to, if any
	Remove    bool
}

// Programs names the agent programs that can be set up.
func Programs() []string { return []string{"openclaw", "claude", "codex", "gemini"} }

// Prepare works out every change, and writes nothing.
func Prepare(r Request) (*Plan, error) {
	p := &Plan{Program: r.Program, Role: r.Role, Changes: []Change{}, Notes: []string{}, request: r}
	if info, err := os.Stat(r.Dir); err != nil || !info.IsDir() {
		return nil, fault.Failed.New(r.Dir+" is not a folder", "name the folder in which the agent works")
	}
	var err error
	if p.dir, err = filepath.Abs(r.Dir); err == nil && r.Binary == "" {
		p.request.Binary, err = binary()
	}
	if err != nil {
		return nil, err
	}
	switch r.Program {
	case "openclaw":
		p.openClaw()
	case "claude":
		p.claude()
	case "codex":
		p.codex()
	case "gemini":
		p.gemini()
	default:
		return nil, fault.Usage.New(fmt.Sprintf("unknown program %q", r.Program), "use one of: "+strings.Join(Programs(), ", "))
	}
	return p, p.err
}

// binary returns this program's path in full, since a service or an editor has
// another PATH. The name on PATH is preferred: a package manager's link outlives upgrades.
func binary() (string, error) {
	self, err := os.Executable()
	if found, _ := exec.LookPath("git-claw"); filepath.IsAbs(found) && sameFile(found, self) {
		return found, nil
	}
	return self, err
}

// args returns the arguments that run a command on the workspace. The role is
// always named, so that one in the user's environment or git config cannot raise it.
func (r Request) args(command string) []string {
	return []string{command, "-C", r.Workspace, "--as", r.Role}
}

// serverAt sets or removes the server in a map of servers. Settings that the user added to its entry stay.
func (p *Plan) serverAt(doc *json5.Doc, servers ...string) {
	entry := slices.Clip(append(servers, server))
	if p.request.Remove {
		doc.Delete(entry...)
		return
	}
	doc.Set(append(entry, "command"), encode(p.request.Binary))
	doc.Set(append(entry, "args"), encode(p.request.args("mcp")))
}

// member makes name an element of the array at path, or not.
func member(doc *json5.Doc, path []string, name string, wanted bool) {
	is := func(v *json5.Value) bool { return v.Text() == name }
	if !wanted {
		doc.DeleteItems(path, is)
		return
	}
	for _, item := range doc.Get(path...).Items() {
		if is(item) {
			return
		}
	}
	doc.Append(path, encode(name))
}

// encode writes a value as JSON, which for these types is TOML too.
func encode[T string | []string](value T) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings always encode
	return strings.TrimSuffix(out.String(), "\n")
}
