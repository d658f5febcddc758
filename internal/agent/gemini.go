package agent

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"git-claw/internal/text"
)

// geminiIgnore keeps our two files in .gemini/ out of git's sight, and marks them as ours.
const geminiIgnore = "# git-claw\n/settings.json\n/.gitignore\n"

// gemini is confined by its approval mode: it edits files in the worktree and
// runs no command. Its --sandbox would put the MCP server in a container, away from the workspace.
func gemini(a Agent, t Turn, cmd *exec.Cmd) (func() string, error) {
	mode := "auto_edit"
	if a.Unsandboxed {
		mode = "yolo"
	}
	// With --skip-trust instead, the folder is trusted only after its settings were passed over.
	cmd.Env = append(slices.Clip(cmd.Env), "GEMINI_CLI_TRUST_WORKSPACE=true")
	cmd.Args = append(cmd.Args, "--approval-mode", mode, "--output-format", "stream-json", "--prompt", "Do as the text above says.")
	option(cmd, "--model", a.Model)
	option(cmd, "--resume", t.Session)
	var session string
	var said strings.Builder // since the last tool call
	events := &lineWriter{each: func(line []byte) {
		var event struct {
			Type, Role, Content, Message string
			Session                      string `json:"session_id"`
			Tool                         string `json:"tool_name"`
			Parameters                   json.RawMessage
			Error                        struct{ Message string }
		}
		switch {
		case json.Unmarshal(line, &event) != nil:
			said.Write(line)
		case event.Role == "assistant":
			said.WriteString(event.Content)
		case event.Type == "tool_use":
			fmt.Fprintln(t.Progress, "> "+text.Excerpt(said.String()+" "+event.Tool+" "+string(event.Parameters), 200))
			said.Reset()
		case event.Message+event.Error.Message != "":
			fmt.Fprintln(t.Progress, event.Message+event.Error.Message)
		}
		session = cmp.Or(session, event.Session)
	}}
	cmd.Stdout = events
	return func() string {
		events.flush()
		fmt.Fprintln(t.Answer, said.String())
		return session
	}, geminiServer(t)
}

// geminiServer declares the server in the worktree, since Gemini CLI takes none from its command line.
func geminiServer(t Turn) error {
	root, err := os.OpenRoot(t.Dir) // the agent may have left links that lead out
	if err != nil {
		return err
	}
	defer root.Close()
	settings, ignore := filepath.Join(".gemini", "settings.json"), filepath.Join(".gemini", ".gitignore")
	_, errSettings := root.Lstat(settings)
	mark, errIgnore := root.ReadFile(ignore)
	if string(mark) != geminiIgnore && (!errors.Is(errSettings, fs.ErrNotExist) || !errors.Is(errIgnore, fs.ErrNotExist)) {
		fmt.Fprintln(t.Progress, "git-claw: the repository has its own .gemini/ settings, so the memory tools are there only if those, or yours, name the server; see `git claw setup gemini`")
		return nil
	}
	type trusted struct {
		Server
		Trust bool `json:"trust"`
	}
	data, _ := json.Marshal(map[string]map[string]trusted{"mcpServers": {serverName: {t.Server, true}}})
	return errors.Join(root.MkdirAll(".gemini", 0o755), root.WriteFile(ignore, []byte(geminiIgnore), 0o644), root.WriteFile(settings, data, 0o644))
}
