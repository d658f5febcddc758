package main

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"unicode"

	"github.com/rogpeppe/go-internal/testscript"

	"git-claw/internal/disk"
)

// modelServer is `model-server`: it serves embeddings and chat at $MODEL_URL, and
// adds each request to $WORK/sent. $WORK/answer is the chat's answer, and
// $WORK/mode may be busy, slow, junk, short (takes 200 bytes a text) or wide (other vectors).
func modelServer(ts *testscript.TestScript, _ bool, _ []string) {
	work := ts.Getenv("WORK")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_ = disk.Append(work+"/sent", fmt.Appendln(nil, r.URL.Path, r.Header.Get("Authorization"), string(body)), 0o600)
		set, _ := os.ReadFile(work + "/mode")
		switch mode := strings.TrimSpace(string(set)); {
		case mode == "busy":
			w.Header().Set("Retry-After", "3600")
			http.Error(w, "slow\ndown", http.StatusTooManyRequests)
		case mode == "slow":
			<-r.Context().Done()
		case mode == "junk":
			_, _ = fmt.Fprint(w, `{"data": [{"embedding": []}], "choices": [{"message": {"content": "As an AI"}}]}`)
		case r.URL.Path == "/v1/embeddings":
			embeddings(w, body, mode)
		default:
			answer, _ := os.ReadFile(work + "/answer")
			content, _ := json.Marshal(string(answer))
			_, _ = fmt.Fprintf(w, `{"choices": [{"message": {"content": %s}}]}`, content)
		}
	}))
	ts.Defer(server.Close)
	ts.Setenv("MODEL_URL", server.URL+"/v1")
}

// embeddings counts words, of which it knows a few synonyms, and answers in reverse order. It refuses the word "indigestible".
func embeddings(w http.ResponseWriter, body []byte, mode string) {
	var request struct{ Input []string }
	_ = json.Unmarshal(body, &request)
	synonyms := strings.NewReplacer("zoomer", "car", "terse", "short", "replies", "answers", "likes", "prefers")
	var items []string
	for i, text := range request.Input {
		if mode == "short" && len(text) > 200 {
			http.Error(w, `{"error": {"message": "input is too large to process"}}`, http.StatusInternalServerError)
			return
		}
		if strings.Contains(text, "indigestible") {
			http.Error(w, `{"error": {"message": "unsupported value: NaN"}}`, http.StatusInternalServerError)
			return
		}
		vector := make([]int, map[bool]int{false: 300, true: 400}[mode == "wide"])
		for word := range strings.FieldsFuncSeq(synonyms.Replace(strings.ToLower(text)), func(r rune) bool { return !unicode.IsLetter(r) }) {
			h := fnv.New32a()
			h.Write([]byte(word))
			vector[int(h.Sum32()>>8)%len(vector)]++
		}
		numbers, _ := json.Marshal(vector)
		items = append([]string{fmt.Sprintf(`{"index": %d, "embedding": %s}`, i, numbers)}, items...)
	}
	_, _ = fmt.Fprintf(w, `{"data": [%s]}`, strings.Join(items, ","))
}
