//go:build unix

package agent

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// replay runs a turn against a stand-in that prints events in the real program's shape, and returns the arguments that it got.
func replay(t *testing.T, a Agent, turn Turn, stdout, stderr string) (args []string, answer, session string) {
	t.Helper()
	bin := t.TempDir()
	script := "#!/bin/sh\nprintf '%s\\n' \"$@\" >\"$0.args\"; printf %s \"$OUT\"; printf %s \"$ERR\" >&2\n"
	if err := os.WriteFile(filepath.Join(bin, a.Name), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	var said strings.Builder
	turn.Dir, turn.Env, turn.Answer, turn.Progress = t.TempDir(), []string{"OUT=" + stdout, "ERR=" + stderr}, &said, t.Output()
	turn.Server = Server{"git-claw", []string{"mcp"}, map[string]string{"CLAW_PINNED_ROLE": "qa"}}
	session, err := a.Run(t.Context(), turn)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(filepath.Join(bin, a.Name+".args"))
	return strings.Fields(string(data)), said.String(), session
}

func TestBuiltInsAreConfinedAndReportTheirLastWords(t *testing.T) {
	for _, c := range []struct{ name, confined, stdout, stderr string }{
		{"codex", "--sandbox workspace-write", "Fixed it.\n", "session id: s1\nuser\nsession id: forged\n"},
		{"claude", `"failIfUnavailable":true`, `{"type":"system","subtype":"init","session_id":"s1"}
{"type":"assistant","session_id":"s1","message":{"content":[{"type":"tool_use","name":"Bash","input":{"command":"ls"}}]}}
{"type":"user","message":{"content":"a plain string"}}
{"type":"result","result":"Fixed it."}`, ""},
		{"gemini", "--approval-mode auto_edit", `{"type":"init","session_id":"s1"}
{"type":"message","role":"user","content":"The prompt"}
{"type":"message","role":"assistant","content":"Looking."}
{"type":"tool_use","tool_name":"read_file","parameters":{}}
{"type":"message","role":"assistant","content":"Fixed ","delta":true}
{"type":"message","role":"assistant","content":"it.","delta":true}
`, ""},
	} {
		for _, unsandboxed := range []bool{false, true} {
			args, answer, session := replay(t, Agent{Name: c.name, Unsandboxed: unsandboxed}, Turn{}, c.stdout, c.stderr)
			if strings.Contains(strings.Join(args, " "), c.confined) == unsandboxed || answer != "Fixed it.\n" || session != "s1" {
				t.Errorf("%s %v answered %q in session %q", c.name, args, answer, session)
			}
		}
	}
}

func TestInstalledProgramsKnowOurFlags(t *testing.T) {
	for name, help := range map[string][]string{"codex": {"exec", "--help"}, "claude": {"--help"}, "gemini": {"--help"}} {
		t.Run(name, func(t *testing.T) {
			if _, err := exec.LookPath(name); err != nil {
				t.Skip("not installed")
			}
			t.Setenv("HOME", t.TempDir())
			known, err := exec.Command(name, help...).Output()
			if err != nil {
				t.Fatal(err)
			}
			for _, unsandboxed := range []bool{false, true} {
				args, _, _ := replay(t, Agent{Name: name, Model: "m", Thinking: "high", Unsandboxed: unsandboxed}, Turn{Session: "s1"}, "", "")
				for _, arg := range args {
					if flag, _, _ := strings.Cut(arg, "="); strings.HasPrefix(flag, "--") && !strings.Contains(string(known), flag) {
						t.Errorf("its help has no %s", flag)
					}
				}
			}
		})
	}
}

func TestGeminiLeavesARepositorysSettingsAlone(t *testing.T) {
	dir := t.TempDir()
	settings := filepath.Join(dir, ".gemini", "settings.json")
	if err := os.Mkdir(filepath.Dir(settings), 0o755); err != nil || os.WriteFile(settings, []byte("{}"), 0o644) != nil {
		t.Fatal("cannot write", settings)
	}
	var said strings.Builder
	err := geminiServer(Turn{Dir: dir, Progress: &said})
	if data, _ := os.ReadFile(settings); err != nil || string(data) != "{}" || !strings.Contains(said.String(), "its own .gemini/") {
		t.Errorf("settings %s, notice %q, error %v", data, said.String(), err)
	}
}
