package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"git-claw/internal/shell"
)

// A Question asks for JSON that follows a schema.
type Question struct {
	Rules, Text string
	Schema      json.RawMessage
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Ask returns the model's answer, which may not follow the schema.
func (s Server) Ask(q Question) (string, error) {
	type answer struct{ Choices []struct{ Message message } }
	request := struct {
		Model       string          `json:"model"`
		Messages    []message       `json:"messages"`
		Temperature *int            `json:"temperature,omitempty"`
		MaxTokens   int             `json:"max_tokens,omitempty"`
		Format      json.RawMessage `json:"response_format,omitempty"`
	}{s.Model, []message{{"system", q.Rules}, {"user", q.Text}}, new(0), 4096,
		fmt.Appendf(nil, `{"type": "json_schema", "json_schema": {"name": "answer", "schema": %s}}`, q.Schema)}
	got, err := post[answer](s, "/chat/completions", request)
	if r, ok := errors.AsType[*refusal](err); ok && (r.status == http.StatusBadRequest || r.status == http.StatusUnprocessableEntity) {
		// Each of these three is refused by some server or model.
		request.Temperature, request.MaxTokens, request.Format = nil, 0, nil
		got, err = post[answer](s, "/chat/completions", request)
	}
	if err == nil && len(got.Choices) == 0 {
		err = s.blame(ErrJunk)
	}
	if err != nil {
		return "", err
	}
	return got.Choices[0].Message.Content, nil
}

// A Command is a program that reads a prompt and prints the answer, such as an agent's CLI.
type Command struct {
	Line  string
	Limit time.Duration
}

// Ask runs the command in an empty folder and with the lowest role, since it may have tools and a log may hold orders.
func (c Command) Ask(q Question) (string, error) {
	dir, err := os.MkdirTemp("", "git-claw-llm")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	out, err := shell.Command{Line: c.Line, Dir: dir, Env: []string{"CLAW_ROLE=agent", "CLAW_WORKSPACE=" + dir}, Limit: c.Limit}.Run([]byte(q.Rules + "\n" + q.Text))
	return string(out), err
}
