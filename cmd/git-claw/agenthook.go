package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/internal/setup"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: setup.HookCommand, Hidden: true, Usage: "what Claude Code's hooks run",
		Flags: []cli.Flag{&cli.StringFlag{Name: "project", Usage: "the `PROJECT` that the work belongs to"}},
		Action: func(c *cli.Context) error {
			// Claude Code takes exit code 2 for a veto, so every failure is a plain one.
			if err := inWorkspace(answerHook)(c); err != nil {
				return errors.New(err.Error())
			}
			return nil
		},
	})
}

// hookBudget stays below the 10,000 characters that Claude Code takes from a hook.
const hookBudget = 9_500

const denial = `{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": ` +
	`"Curated memory changes only through an accepted proposal. Call the tool memory_propose with the text, and with replaces or removes to correct a fact; or run git claw propose."}}`

func answerHook(c *cli.Context, w *memory.Workspace) error {
	var event struct {
		Name    string `json:"hook_event_name"`
		Dir     string `json:"cwd"`
		Summary string `json:"compact_summary"`
		Input   struct {
			Path string `json:"file_path"`
		} `json:"tool_input"`
	}
	if err := json.NewDecoder(os.Stdin).Decode(&event); err != nil {
		return fmt.Errorf("expected a hook's JSON on standard input: %w", err)
	}
	switch event.Name {
	case "SessionStart":
		context, err := w.Context(memory.ContextRequest{Budget: hookBudget, Project: c.String("project")})
		return show(c, context, err, func(out *printer) { out.put(plain, context.Text) })
	case "PostCompact":
		// The model's notes to itself may come before the summary.
		if _, rest, ok := strings.Cut(event.Summary, "<summary>"); ok {
			event.Summary = strings.TrimSuffix(strings.TrimSpace(rest), "</summary>")
		}
		if summary := strings.TrimSpace(event.Summary); summary != "" {
			_, err := w.Log(memory.LogRequest{Text: "Summary of a Claude Code conversation, at compaction:\n\n" + summary, Kind: "compaction", Project: c.String("project")})
			return err
		}
	case "PreToolUse":
		if !filepath.IsAbs(event.Input.Path) {
			event.Input.Path = filepath.Join(event.Dir, event.Input.Path)
		}
		if w.IsCurated(event.Input.Path) {
			fmt.Println(denial)
		}
	}
	return nil
}
