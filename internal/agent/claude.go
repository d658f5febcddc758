package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os/exec"

	"git-claw/internal/text"
)

// claudeSandbox fails closed: left to its defaults, Claude Code runs commands
// unconfined where the sandbox cannot start.
const claudeSandbox = `{"sandbox":{"enabled":true,"failIfUnavailable":true,"autoAllowBashIfSandboxed":true,` +
	`"allowUnsandboxedCommands":false,"filesystem":{"denyWrite":[%s]}}}`

// claude asks for a stream of events. Its plain output is silent until the end, which looks like being stuck.
func claude(a Agent, t Turn, cmd *exec.Cmd) (func() string, error) {
	cmd.Args = append(cmd.Args, "--print", "--output-format", "stream-json", "--verbose", "--allowedTools=mcp__"+serverName)
	servers, _ := json.Marshal(map[string]map[string]Server{"mcpServers": {serverName: t.Server}})
	option(cmd, "--mcp-config", string(servers))
	if a.Unsandboxed {
		cmd.Args = append(cmd.Args, "--dangerously-skip-permissions")
	} else {
		private, _ := json.Marshal(t.Private)
		cmd.Args = append(cmd.Args, "--permission-mode", "acceptEdits", "--settings", fmt.Sprintf(claudeSandbox, private))
	}
	option(cmd, "--model", a.Model)
	option(cmd, "--effort", a.Thinking)
	option(cmd, "--resume", t.Session)
	var session string
	events := &lineWriter{each: func(line []byte) { session = cmp.Or(showClaude(line, t), session) }}
	cmd.Stdout = events
	return func() string { events.flush(); return session }, nil
}

// showClaude prints one event for people, and returns its session once the conversation has begun.
func showClaude(line []byte, t Turn) (session string) {
	var event struct {
		Type, Result string
		Errors       []string
		Session      string `json:"session_id"`
		Message      struct{ Content json.RawMessage }
	}
	if json.Unmarshal(line, &event) != nil {
		_, _ = t.Answer.Write(line)
		return ""
	}
	switch event.Type {
	case "result":
		fmt.Fprintln(t.Answer, cmp.Or(event.Result, text.Join(event.Errors)))
	case "assistant":
		var parts []struct {
			Text, Name string
			Input      json.RawMessage
		}
		_ = json.Unmarshal(event.Message.Content, &parts) // what has another shape is not shown
		for _, part := range parts {
			fmt.Fprintln(t.Progress, "> "+text.Excerpt(cmp.Or(part.Text+part.Name, "thinking")+" "+string(part.Input), 200))
		}
		return event.Session
	}
	return ""
}
