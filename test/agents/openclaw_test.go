//go:build agents

package agents

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"
)

// By default OpenClaw leaves an MCP server's tools out of the prompt, and the model calls them through tool_call.
const (
	byDefault = "{}"
	direct    = "{ toolSearch: false }"
)

func newOpenClawUser(t *testing.T, tools string, setup ...string) *user {
	u := newUser(t, ".openclaw/workspace")
	u.env = append(u.env, "OPENCLAW_NO_AUTO_UPDATE=1", "OPENCLAW_DISABLE_BONJOUR=1", "NODE_COMPILE_CACHE="+installed+"/compiled")
	u.write(".openclaw/openclaw.json", `// mine
{
  update: { checkOnStart: false },
  agents: { defaults: { model: { primary: 'mock/mock' } } },
  memory: { search: { provider: 'none' } },
  tools: `+tools+`,
  models: {
    catalogRefresh: { enabled: false },
    providers: {
      mock: { baseUrl: '`+u.model.URL+`', apiKey: 'mock', api: 'anthropic-messages', models: [{ id: 'mock', name: 'Mock', contextWindow: 200000 }] },
    },
  },
}
`)
	u.claw(append([]string{"setup", "openclaw"}, setup...)...)
	return u
}

// chat runs one turn in a new session.
func (u *user) chat(session string, calls ...call) (first, last string) {
	u.Helper()
	return u.model.turn(u.T, func() {
		u.run("openclaw", "agent", "--local", "--session-key", "agent:main:"+session, "--message", "Hello")
	}, calls...)
}

func TestOpenClawRemembersInOneTurn(t *testing.T) {
	u := newOpenClawUser(t, direct, "--as", "coordinator")
	u.run("openclaw", "config", "validate")
	u.sees(u.run("openclaw", "mcp", "probe", "git-claw", "--json"), "memory_search")

	const wish = "Quotes are valid for nine weeks"
	var filed struct{ ID string }
	if err := json.Unmarshal([]byte(u.claw("propose", "--json", wish)), &filed); err != nil {
		t.Fatal(err)
	}
	first, _ := u.chat("one",
		call{"git-claw__memory_propose", fmt.Sprintf(`{"text": %q}`, wish)},
		call{"git-claw__memory_accept", fmt.Sprintf(`{"ids": [%q]}`, filed.ID)})
	u.sees(first, fact, "In a group chat", "On a heartbeat", "git-claw-review", `"git-claw__memory_accept"`, "!"+wish)
	first, _ = u.chat("main")
	u.sees(first, wish)
	first, _ = u.chat("subagent:helper")
	u.sees(first, `"git-claw__memory_propose"`, `!"git-claw__memory_accept"`, `!"git-claw__memory_reject"`)
	u.claw("verify")

	u.claw("setup", "openclaw", "--remove", "--as", "owner")
	u.sees(u.run("openclaw", "mcp", "list"), "!git-claw")
}

// `memory promote --apply` is the step of the nightly job that writes MEMORY.md.
func TestOpenClawsPromotionArrivesAsAProposal(t *testing.T) {
	u := newOpenClawUser(t, byDefault)
	const note = "The invoice run needs the VPN, or the bank rejects the upload"
	u.write(".openclaw/workspace/memory/"+time.Now().Format(time.DateOnly)+".md", "- "+note+"\n")
	u.run("openclaw", "memory", "index")
	u.run("openclaw", "memory", "search", "invoice VPN", "--min-score", "0")
	u.run("openclaw", "memory", "promote", "--apply", "--min-score", "0", "--min-recall-count", "0", "--min-unique-queries", "0")
	u.sees(u.memory(), note)

	u.claw("save")
	u.sees(u.memory(), fact, "!"+note)
	u.sees(u.claw("proposals", "--json"), note)
	u.claw("accept", "--all", "--as", "owner")
	first, _ := u.chat("main", call{"tool_call", `{"id": "git-claw__memory_propose", "args": {"text": "Quotes are valid for nine weeks"}}`})
	u.sees(first, "Promoted From Short-Term Memory", fact, "git-claw__memory_propose")
	u.sees(u.claw("proposals"), "nine weeks")
}

// OpenClaw stops trusting MEMORY.md when its own edit tools write to it before and after anything else did.
func TestOpenClawDistrustsAFileThatBothWrote(t *testing.T) {
	u := newOpenClawUser(t, direct)
	edit := func(word string) call {
		return call{"edit", fmt.Sprintf(`{"path": "MEMORY.md", "edits": [{"oldText": "heron", "newText": "heron %s"}]}`, word)}
	}
	u.chat("one", edit("one"))
	u.claw("save", "--accept", "--as", "owner")
	u.claw("propose", "Quotes are valid for nine weeks")
	u.claw("accept", "--all", "--as", "owner")
	first, _ := u.chat("two", edit("two"))
	u.sees(first, fact+" one", "Quotes are valid for nine weeks")

	first, last := u.chat("three", call{"git-claw__memory_context", `{}`})
	u.sees(first, "!"+fact)
	u.sees(last, fact)
}
