// Package forgetest is a GitHub on loopback, for the real gh to talk to in tests.
package forgetest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"sync"
	"testing"
)

// Remote is the URL of the server's one repository. Its host is the one that gh reaches without TLS.
const Remote = "http://github.localhost/acme/shop"

// A Server holds one repository. Use its fields only while gh is not running.
type Server struct {
	Main     string
	Branches map[string]Branch
	Pulls    []*Pull // the first is number 1

	Requests int
	// Before sees each query first, and may answer in its place.
	Before func(w http.ResponseWriter, query string) (answered bool)

	*httptest.Server
	mu sync.Mutex
}

// A Branch is some commits ahead of the main one.
type Branch struct {
	Commit string
	Ahead  int
}

// Start starts a server for the length of a test.
func Start(t testing.TB) *Server {
	if _, err := exec.LookPath("gh"); err != nil && os.Getenv("CI") == "true" {
		t.Fatal("gh is not installed")
	} else if err != nil {
		t.Skip("gh is not installed")
	}
	s := New()
	t.Cleanup(s.Close)
	return s
}

// New starts a server, which the caller must close.
func New() *Server {
	s := &Server{Main: "main", Branches: map[string]Branch{"main": {}}}
	mux := http.NewServeMux()
	mux.HandleFunc("POST api.github.localhost/graphql", s.graphql)
	// GitHub hands out logs from another host.
	mux.HandleFunc("GET api.github.localhost/repos/acme/shop/actions/jobs/{job}/logs", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "http://blobs.localhost/"+r.PathValue("job"), http.StatusFound)
	})
	mux.HandleFunc("GET blobs.localhost/{job}", s.log)
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.Requests++
		mux.ServeHTTP(w, r)
	}))
	return s
}

// Env returns the environment in which gh knows no real login, and sends everything to this server as its proxy.
func (s *Server) Env(home string) map[string]string {
	return map[string]string{
		"HOME": home, "GH_CONFIG_DIR": home, "XDG_STATE_HOME": home, "XDG_CACHE_HOME": home, "GH_TELEMETRY": "0",
		"GH_HOST": "github.localhost", "GH_TOKEN": "test", "GITHUB_TOKEN": "", "GH_ENTERPRISE_TOKEN": "test", "GITHUB_ENTERPRISE_TOKEN": "",
		"HTTP_PROXY": s.URL, "HTTPS_PROXY": s.URL, "http_proxy": s.URL, "https_proxy": s.URL, "NO_PROXY": "", "no_proxy": "",
	}
}

func (s *Server) graphql(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Query     string
		Variables object
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil || r.Header.Get("Authorization") != "token test" {
		w.WriteHeader(http.StatusUnauthorized)
		_, _ = fmt.Fprint(w, `{"message": "Bad credentials"}`)
	} else if s.Before == nil || !s.Before(w, request.Query) {
		_ = json.NewEncoder(w).Encode(execute(s.root(), request.Query, request.Variables))
	}
}

func (s *Server) log(w http.ResponseWriter, r *http.Request) {
	for _, p := range s.Pulls {
		for i, c := range p.Checks {
			if fmt.Sprint(p.job(i)) == r.PathValue("job") && c.Log != "" {
				w.Header().Set("Content-Type", "text/plain")
				_, _ = fmt.Fprint(w, c.Log)
				return
			}
		}
	}
	http.NotFound(w, r)
}
