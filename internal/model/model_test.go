package model

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func serve(t *testing.T, handle func(w http.ResponseWriter, r *http.Request, body string)) Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		handle(w, r, string(body))
	}))
	t.Cleanup(server.Close)
	return Server{URL: server.URL, Limit: 30 * time.Second}
}

func TestURLsAsPeopleWriteThem(t *testing.T) {
	var got string
	s := serve(t, func(w http.ResponseWriter, r *http.Request, _ string) {
		got = r.URL.String()
		_, _ = fmt.Fprint(w, `{"data": [{"embedding": [3, 4]}]}`)
	})
	for rest, want := range map[string]string{
		"": "/v1/embeddings", "/v1/": "/v1/embeddings", "/v1/embeddings": "/v1/embeddings", "/openai?api-version=1": "/openai/embeddings?api-version=1",
	} {
		v, err := Server{URL: s.URL + rest, Limit: s.Limit}.Embed([]string{"a"})
		if err != nil || got != want || v[0][0] != 0.6 {
			t.Errorf("%q: asked %s, got %v, %v", rest, got, v, err)
		}
	}
}

func TestAServerThatRefusesOptionsOrIsBusyOnce(t *testing.T) {
	busy := true
	s := serve(t, func(w http.ResponseWriter, _ *http.Request, body string) {
		switch {
		case busy:
			busy = false
			w.WriteHeader(http.StatusServiceUnavailable)
		case strings.Contains(body, "temperature"):
			w.WriteHeader(http.StatusBadRequest)
		default:
			_, _ = fmt.Fprint(w, `{"choices": [{"message": {"content": "[]"}}]}`)
		}
	})
	s.Retries = 1
	if answer, err := s.Ask(Question{Schema: []byte("{}")}); answer != "[]" || err != nil {
		t.Errorf("%q, %v", answer, err)
	}
}

func TestNothingFollowsARedirectAndNoErrorShowsTheKey(t *testing.T) {
	other := serve(t, func(http.ResponseWriter, *http.Request, string) { t.Error("the redirect was followed") })
	s := serve(t, func(w http.ResponseWriter, r *http.Request, _ string) {
		w.Header().Set("Location", other.URL)
		http.Error(w, r.Header.Get("Authorization"), http.StatusTemporaryRedirect)
	})
	s.Key = "hunter2"
	if _, err := s.Embed([]string{"a"}); err == nil || strings.Contains(err.Error(), s.Key) {
		t.Error(err)
	}
}

func TestAServerThatIsDown(t *testing.T) {
	server := httptest.NewServer(nil)
	server.Close()
	_, err := Server{URL: server.URL + "/v1?key=hunter2", Limit: time.Minute}.Embed([]string{"a"})
	if err == nil || strings.Contains(err.Error(), "hunter2") || !strings.Contains(err.Error(), "127.0.0.1") {
		t.Error(err)
	}
}
