//go:build agents

package agents

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// A call is a tool that the model asks for, with its arguments as JSON.
type call struct{ tool, args string }

// A model makes the calls that it was given, one a request, and then says "All done.".
type model struct {
	*httptest.Server
	sync.Mutex
	calls    []call
	requests []string
	serial   int
}

func newModel(t *testing.T) *model {
	m := &model{}
	m.Server = httptest.NewServer(m)
	t.Cleanup(m.Close)
	return m
}

// turn runs a program with a script of calls, and returns the first and the last request that it made.
func (m *model) turn(t *testing.T, run func(), calls ...call) (first, last string) {
	t.Helper()
	m.Lock()
	m.calls, m.requests = calls, nil
	m.Unlock()
	run()
	m.Lock()
	defer m.Unlock()
	if len(m.requests) <= len(calls) {
		t.Fatalf("the program made %d requests for %d calls", len(m.requests), len(calls))
	}
	return m.requests[0], m.requests[len(m.requests)-1]
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	m.Lock()
	defer m.Unlock()
	var answer func(id string, c call) []string
	switch path := r.URL.Path; {
	case strings.HasSuffix(path, "/messages"):
		answer = anthropic
	case strings.HasSuffix(path, "/responses"):
		answer = openAI
	case strings.HasSuffix(path, ":streamGenerateContent"):
		answer = google
	default:
		http.NotFound(w, r)
		return
	}
	var next call
	// Requests without tools are the program's own chores, such as making a title.
	if strings.Contains(string(body), `"tools":[{`) {
		if m.requests = append(m.requests, string(body)); len(m.calls) > 0 {
			next, m.calls = m.calls[0], m.calls[1:]
		}
	}
	m.serial++
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range answer(fmt.Sprint("call_", m.serial), next) {
		if rest, ok := strings.CutPrefix(event, `{"type":"`); ok {
			fmt.Fprintf(w, "event: %s\n", rest[:strings.IndexByte(rest, '"')])
		}
		fmt.Fprintf(w, "data: %s\n\n", event)
	}
}

func anthropic(id string, c call) []string {
	block, delta, reason := `{"type":"text","text":""}`, `{"type":"text_delta","text":"All done."}`, "end_turn"
	if c.tool != "" {
		block = fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":{}}`, id, c.tool)
		delta, reason = fmt.Sprintf(`{"type":"input_json_delta","partial_json":%q}`, c.args), "tool_use"
	}
	return []string{
		`{"type":"message_start","message":{"id":"msg_` + id + `","type":"message","role":"assistant","model":"mock","content":[],"usage":{"input_tokens":1,"output_tokens":1}}}`,
		`{"type":"content_block_start","index":0,"content_block":` + block + `}`,
		`{"type":"content_block_delta","index":0,"delta":` + delta + `}`,
		`{"type":"content_block_stop","index":0}`,
		`{"type":"message_delta","delta":{"stop_reason":"` + reason + `"},"usage":{"output_tokens":1}}`,
		`{"type":"message_stop"}`,
	}
}

// openAI takes a tool as its namespace, a dot and its name.
func openAI(id string, c call) []string {
	item := `{"type":"message","role":"assistant","id":"` + id + `","content":[{"type":"output_text","text":"All done."}]}`
	if namespace, name, ok := strings.Cut(c.tool, "."); ok {
		item = fmt.Sprintf(`{"type":"function_call","call_id":%q,"namespace":%q,"name":%q,"arguments":%q}`, id, namespace, name, c.args)
	}
	return []string{
		`{"type":"response.created","response":{"id":"` + id + `"}}`,
		`{"type":"response.output_item.done","item":` + item + `}`,
		`{"type":"response.completed","response":{"id":"` + id + `"}}`,
	}
}

func google(_ string, c call) []string {
	part := `{"text":"All done."}`
	if c.tool != "" {
		part = fmt.Sprintf(`{"functionCall":{"name":%q,"args":%s}}`, c.tool, c.args)
	}
	return []string{`{"candidates":[{"content":{"role":"model","parts":[` + part + `]},"finishReason":"STOP"}]}`}
}
