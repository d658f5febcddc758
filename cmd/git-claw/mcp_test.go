package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"git-claw/templates"
)

// An mcpUser has a workspace, a shell, and MCP clients.
type mcpUser struct {
	*testing.T
	dir string
}

func newMCPUser(t *testing.T) mcpUser {
	t.Parallel()
	u := mcpUser{t, t.TempDir()}
	u.run("git-claw", "init")
	return u
}

func (u mcpUser) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = u.dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + u.dir, "GIT_CONFIG_NOSYSTEM=1"}
	return cmd
}

func (u mcpUser) run(name string, args ...string) string {
	u.Helper()
	out, err := u.command(name, args...).CombinedOutput()
	if err != nil {
		u.Fatalf("%v: %v\n%s", args, err, out)
	}
	return string(out)
}

func (u mcpUser) write(path, content string) {
	if err := os.WriteFile(filepath.Join(u.dir, path), []byte(content), 0o644); err != nil {
		u.Fatal(err)
	}
}

type mcpClient struct {
	*testing.T
	session *sdk.ClientSession
}

func (u mcpUser) connect(args ...string) mcpClient {
	transport := &sdk.CommandTransport{Command: u.command("git-claw", append([]string{"mcp"}, args...)...)}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(u.Context(), transport, nil)
	if err != nil {
		u.Fatal(err)
	}
	u.Cleanup(func() {
		if err := session.Close(); err != nil {
			u.Error(err)
		}
	})
	return mcpClient{u.T, session}
}

// call returns the first group of a pattern that the result must match. A failed call's result begins with "error: ".
func (c mcpClient) call(tool, args, pattern string) string {
	c.Helper()
	result, err := c.session.CallTool(c.Context(), &sdk.CallToolParams{Name: "memory_" + tool, Arguments: json.RawMessage(args)})
	var got string
	switch {
	case err != nil:
		got = "error: " + err.Error()
	case result.IsError:
		got = "error: " + result.Content[0].(*sdk.TextContent).Text
	case result.StructuredContent == nil:
		c.Fatalf("%s has no structured result", tool)
	default:
		got = result.Content[0].(*sdk.TextContent).Text
	}
	match := regexp.MustCompile("(?s)" + pattern).FindStringSubmatch(got)
	if match == nil || strings.HasPrefix(got, "error: ") != strings.HasPrefix(pattern, "error: ") {
		c.Fatalf("%s %s: want %s, got %.2000s", tool, args, pattern, got)
	}
	return match[len(match)-1]
}

func (c mcpClient) tools() (names []string, size int) {
	list, err := c.session.ListTools(c.Context(), nil)
	if err != nil {
		c.Fatal(err)
	}
	for _, tool := range list.Tools {
		if names = append(names, tool.Name); tool.Annotations == nil || tool.Description == "" {
			c.Errorf("%s lacks annotations or a description", tool.Name)
		}
	}
	data, _ := json.Marshal(list)
	return names, len(data)
}

func TestMCPListsFewToolsAndOnlyTheRolesOwn(t *testing.T) {
	u := newMCPUser(t)
	all, size := u.connect("--as", "coordinator").tools()
	if t.Log(size); size > 10_000 {
		t.Errorf("the list has %d characters", size)
	}
	anyones, _ := u.connect().tools()
	privileged := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(anyones, name) })
	if !slices.Equal(privileged, []string{"memory_accept", "memory_enable_skill", "memory_reject"}) {
		t.Errorf("only the coordinator has %v", privileged)
	}
	plan := u.run("git-claw", "setup", "openclaw", "--as", "coordinator", "--dry-run")
	for _, name := range privileged {
		if !strings.Contains(plan, `"git-claw__`+name+`"`) {
			t.Errorf("OpenClaw's sub-agents are not denied %s", name)
		}
	}
	for _, name := range regexp.MustCompile(`memory_[a-z_]+`).FindAllString(plan+templates.Agent("server"), -1) {
		if !slices.Contains(all, name) {
			t.Errorf("the instructions name %s, which is no tool", name)
		}
	}
}

func TestMCPFromLogToMemory(t *testing.T) {
	u := newMCPUser(t)
	agent, coordinator := u.connect(), u.connect("--as", "coordinator")
	path := agent.call("log", `{"text": "Restart the worker after a migration", "kind": "lesson"}`, `"path": "(.*?)"`)
	agent.call("get", `{"path": "`+path+`", "from": 3, "lines": 1}`, `"end_line": 3.*Restart the worker`)
	id := agent.call("distill", `{}`, `"id": "(.*?)"`)
	agent.call("status", `{}`, `"role": "agent".*"pending": 1`)
	agent.call("accept", `{"ids": ["`+id+`"]}`, `error: .*unknown tool`)
	agent.call("log", `{"text": "x", "as": "owner"}`, `error: unknown argument "as"`)
	coordinator.call("accept", `{"ids": ["`+id+`"]}`, `"decided_by": "coordinator"`)
	agent.call("search", `{"query": "worker", "maxResults": 1}`, `"path": "MEMORY.md"`)
	id = agent.call("propose", `{"text": "The worker restarts itself", "replaces": ["after a migration"]}`, `"id": "(.*?)"`)
	coordinator.call("reject", `{"ids": ["`+id+`"], "reason": "Not yet"}`, `"status": "rejected"`)
	agent.call("proposals", `{}`, `"proposals": \[\],\s*"total": 0`)
	agent.call("proposals", `{"status": "all", "skip": 1}`, `"total": 2`)
	agent.call("context", `{}`, `Restart the worker`)
	agent.call("log", `{"text": "The key is ghp_`+`x7Kq2mZp9LwR4tYv8NbC3dFg6HjS1aEu5OiP"}`, `"notices": \[\s*"masked 1 secret`)
	agent.call("log", `{"text": " "}`, `error: the text is empty`)
	u.run("git-claw", "verify")
}

func TestMCPStateAndRecords(t *testing.T) {
	u := newMCPUser(t)
	c := u.connect()
	id := c.call("loop", `{"action": "open", "title": "Renew the certificate"}`, `"id": "(.*?)"`)
	c.call("loop", `{"action": "update", "id": "`+id+`", "next": "Ask for the token"}`, `Renew.*Ask for the token`)
	c.call("loop", `{"action": "close"}`, `error: .*id is missing`)
	c.call("loop", `{"action": "finish"}`, `error: action must be one of: list, open`)
	c.call("loop", `{"action": "close", "id": "`+id+`"}`, `closed`)
	c.call("loop", `{"action": "list"}`, `"loops": \[\]`)
	c.call("summary", `{"section": "state", "text": "Checkout works"}`, `Checkout works`)
	c.call("summary", `{"section": "state"}`, `Checkout works`)

	c.call("record_put", `{"type": "goal", "slug": "v2", "fields": {"title": "Ship it"}}`, `"slug": "v2"`)
	c.call("record_put", `{"type": "plan", "slug": "a", "links": ["goal/none"]}`, `error: .*goal/none`)
	c.call("record_put", `{"type": "goal", "slug": "../x"}`, `error: `)
	c.call("records", `{"action": "list", "type": "goal"}`, `Ship it.*"total": 1`)
	c.call("records", `{"action": "history", "type": "goal", "slug": "v2"}`, `"current": true`)
	c.call("records", `{"action": "types"}`, `contact`)
	c.call("record_put", `{"type": "skill", "slug": "deploy", "fields": {"description": "Deploy"}, "body": "Run make"}`, `"status": "draft"`)
	u.connect("--as", "coordinator").call("enable_skill", `{"name": "deploy"}`, `"path": "skills/deploy/SKILL.md"`)
	c.call("records", `{"action": "get", "type": "skill", "slug": "deploy"}`, `Run make`)
	id = c.call("session", `{"action": "open", "text": "Release"}`, `"slug": "(.*?)"`)
	c.call("session", `{"action": "decision", "id": "`+id+`", "text": "We release on Thursdays"}`, `"line"`)
	c.call("session", `{"action": "close", "id": "`+id+`"}`, `We release on Thursdays`)
}

func TestMCPClearsOnlyWhenAsked(t *testing.T) {
	c := newMCPUser(t).connect()
	c.call("summary", `{"section": "state", "text": "Checkout works"}`, `Checkout works`)
	c.call("summary", `{"section": "state", "text": "", "clear": false}`, `Checkout works`)
	c.call("summary", `{"section": "state", "clear": true}`, `"current_state": ""`)
	c.call("loop", `{"action": "open", "title": "Renew", "next": "Ask", "blocked": "DNS"}`, `Renew`)
	c.call("loop", `{"action": "update", "id": "Renew", "title": "", "next": "", "clear": ["blocked"]}`, `"next": "Ask",\s*"source"`)
	c.call("record_put", `{"type": "goal", "slug": "v2", "fields": {"title": "Ship", "due": "2026-06-01"}, "body": "Why"}`, `Why`)
	c.call("record_put", `{"type": "goal", "slug": "v2", "fields": {"due": ""}, "body": ""}`, `2026-06-01.*Why`)
	if got := c.call("record_put", `{"type": "goal", "slug": "v2", "clear": ["due", "body"]}`, `.*Ship.*`); strings.Contains(got, "Why") || strings.Contains(got, "due") {
		t.Errorf("not cleared: %s", got)
	}
}

func TestMCPTakesArgumentsAsModelsWriteThem(t *testing.T) {
	c := newMCPUser(t).connect()
	c.call("log", `{"text": "The server is heron", "project": null, "untrusted": "false"}`, `"commit"`)
	c.call("search", `{"query": "heron", "minScore": 0.35, "maxResults": "5"}`, `is heron`)
	c.call("propose", `{"text": "Tea, not coffee", "kind": "Fact", "sources": "https://example.com", "links": [""]}`, `"kind": "fact"`)
	c.call("record_put", `{"type": "state", "fields": {"kind": "pr", "repo": "a/b", "id": 12, "title": true}}`, `"title": "true".*"id": "12"`)
	c.call("status", `null`, `"role"`)
	c.call("session", `{"action": "follow_up", "text": "x"}`, `error: the session's id is missing`)
	c.call("session", `{"action": "open", "text": "x", "untrusted": true}`, `error: only an event`)
	c.call("search", `{"query": null}`, `error: the argument query is missing`)
	c.call("search", `{"query": "x", "maxResults": 1.5}`, `error: maxResults must be a whole number`)
}

func TestMCPSeesOtherProcessesAndHoldsNoLock(t *testing.T) {
	u := newMCPUser(t)
	c := u.connect()
	c.call("log", `{"text": "First"}`, `"commit": "\w+"`)
	c.call("search", `{"query": "heron"}`, `"results": \[\]`)
	u.run("git-claw", "log", "The staging server is heron")
	u.run("git-claw", "search", "heron")
	c.call("search", `{"query": "heron"}`, `staging server`)
	u.write("memory/birds.md", "- An egret, written by hand\n")
	c.call("search", `{"query": "egret"}`, `by hand`)
	u.run("git", "gc", "--quiet", "--prune=now")
	if err := os.RemoveAll(filepath.Join(u.dir, ".git", "claw")); err != nil {
		t.Fatal(err)
	}
	c.call("log", `{"text": "An ibis, after the caches went"}`, `"commit": "\w+"`)
	c.call("search", `{"query": "ibis"}`, `caches went`)
}

func TestMCPGetReadsOnlyApprovedMarkdownOfTheWorkspace(t *testing.T) {
	u := newMCPUser(t)
	c := u.connect()
	for _, path := range []string{"README.md", "memory/data.json", ".claw/notes.md"} {
		u.write(path, "private\n")
		c.call("get", `{"path": "`+path+`"}`, `error: .*not one of the workspace's markdown files`)
	}
	for _, path := range []string{"", ".git/config", "../x.md", "memory/../README.md", filepath.Join(t.TempDir(), "MEMORY.md")} {
		c.call("get", `{"path": "`+path+`"}`, `error: .*not one of the workspace's markdown files`)
	}
	if err := os.Symlink("../README.md", filepath.Join(u.dir, "memory/link.md")); err != nil {
		t.Fatal(err)
	}
	c.call("get", `{"path": "memory/link.md"}`, `error: .*is a link`)
	c.call("get", `{"path": "memory/none.md"}`, `error: .*does not exist`)
	u.write("MEMORY.md", "unapproved\n")
	c.call("get", `{"path": "./MEMORY.md"}`, `"text": "# `)

	u.write("memory/long.md", "\uFEFF"+strings.Repeat("123456789\r\n", 5000))
	c.call("get", `{"path": "memory/long.md"}`, `"end_line": 2000,.*"text": "123456789\\n.*go on from line 2001`)
	c.call("get", `{"path": "memory/long.md", "from": 5000, "lines": 9}`, `"end_line": 5000`)
	c.call("get", `{"path": "memory/long.md", "from": 5001}`, `error: .*ends at line 5000`)
	c.call("get", `{"path": "memory/long.md", "lines": -1}`, `error: .*negative`)
}

func TestMCPOutlivesAnOverlongLine(t *testing.T) {
	cmd := newMCPUser(t).command("git-claw", "mcp")
	cmd.Stdin = strings.NewReader(strings.Repeat("x", 9<<20) + "\r\n" + `{"jsonrpc":"2.0","id":1,"method":"ping"}`)
	out, err := cmd.Output()
	if lines := strings.Split(string(out), "\n"); err != nil || len(lines) != 3 || !strings.Contains(lines[0], "limit of 4 MB") || !strings.Contains(lines[1], `"id":1,"result"`) {
		t.Errorf("got %q, %v", out, err)
	}
}
