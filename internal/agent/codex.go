package agent

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"os/exec"
	"slices"
)

// codex prints its progress on standard error, and only its last message on standard output.
func codex(a Agent, t Turn, cmd *exec.Cmd) (func() string, error) {
	mode := "workspace-write"
	if a.Unsandboxed {
		mode = "danger-full-access"
	}
	cmd.Args = append(cmd.Args, "exec", "--sandbox", mode, "--color", "never")
	option(cmd, "--model", a.Model)
	set := func(key string, value []byte) { cmd.Args = append(cmd.Args, "--config", key+"="+string(value)) }
	set("approval_policy", toml("never"))
	if a.Thinking != "" {
		set("model_reasoning_effort", toml(a.Thinking))
	}
	const server = "mcp_servers." + serverName
	set(server+".command", toml(t.Server.Command))
	set(server+".args", toml(t.Server.Args))
	for _, name := range slices.Sorted(maps.Keys(t.Server.Env)) {
		set(server+".env."+name, toml(t.Server.Env[name]))
	}
	// Nobody is there to approve a call, and an unapproved one is cancelled.
	set(server+".default_tools_approval_mode", toml("approve"))
	if t.Session != "" {
		cmd.Args = append(cmd.Args, "resume", t.Session)
	}
	cmd.Args = append(cmd.Args, "-")
	var session string
	cmd.Stderr = io.MultiWriter(t.Progress, &lineWriter{each: func(line []byte) {
		if id, ok := bytes.CutPrefix(line, []byte("session id: ")); ok && session == "" {
			session = string(bytes.TrimSpace(id))
		}
	}})
	return func() string { return session }, nil
}

// toml relies on JSON's strings and arrays being TOML's too.
func toml[T string | []string](value T) []byte {
	data, _ := json.Marshal(value)
	return data
}
