package board

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-claw/internal/testgit"
)

// TestMain builds the program, since the tests start the board and write beside it as a user does.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "board")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", dir+string(filepath.Separator), "git-claw/cmd/git-claw").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	_ = os.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
	m.Run()
	closeBrowser()
}

// A site is a workspace, and once it is served, its board.
type site struct {
	*testing.T
	dir, origin, token string
}

func newSite(t *testing.T) *site {
	testgit.Isolate(t)
	s := &site{T: t, dir: t.TempDir()}
	s.claw("init", "--timezone", "UTC")
	return s
}

func (s *site) must(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

// need skips a test that lacks a program, except in CI.
func need(t *testing.T, names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatal(names[0], "is not installed")
	}
	t.Skip(names[0], "is not installed")
	return ""
}

func (s *site) run(args ...string) string {
	s.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stderr = s.dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		s.Fatalf("%q: %v\n%s", args, err, &stderr)
	}
	return strings.TrimSpace(string(out))
}

func (s *site) claw(args ...string) string {
	s.Helper()
	return s.run(append([]string{"git-claw", "--as", "owner"}, args...)...)
}

// propose returns the new proposal's ID.
func (s *site) propose(args ...string) string {
	s.Helper()
	var p struct{ ID string }
	s.must(json.Unmarshal([]byte(s.claw(append([]string{"propose", "--json"}, args...)...)), &p))
	return p.ID
}

func (s *site) write(path, content string) {
	s.must(os.MkdirAll(filepath.Dir(filepath.Join(s.dir, path)), 0o777))
	s.must(os.WriteFile(filepath.Join(s.dir, path), []byte(content), 0o666))
}

func (s *site) read(path string) string {
	content, err := os.ReadFile(filepath.Join(s.dir, path))
	s.must(err)
	return string(content)
}

// serve starts the board, and returns what stops it.
func (s *site) serve(role string) (stop func()) {
	cmd := exec.Command("git-claw", "board", "-C", s.dir, "--as", role)
	out, err := cmd.StdoutPipe()
	s.must(err)
	s.must(cmd.Start())
	stop = func() { _, _ = cmd.Process.Kill(), cmd.Wait() }
	s.Cleanup(stop)
	printed, err := bufio.NewReader(out).ReadString('\n')
	s.must(err)
	s.origin, s.token, _ = strings.Cut(strings.TrimSpace(printed), "/?token=")
	return stop
}

type answer struct {
	status int
	header http.Header
	body   string
}

// ask sends a GET, or with a form a POST. The headers are pairs of a name and a value.
func (s *site) ask(target string, form url.Values, headers ...string) answer {
	s.Helper()
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequest(method, s.origin+target, strings.NewReader(form.Encode()))
	s.must(err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultTransport.RoundTrip(request)
	s.must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	s.must(err)
	return answer{response.StatusCode, response.Header, string(body)}
}

// get asks with the token.
func (s *site) get(page string) answer {
	s.Helper()
	path, query, _ := strings.Cut(page, "?")
	return s.ask(path+"?token="+s.token+"&"+query, nil)
}

// holds checks that a text has all the parts, and none that starts with "!".
func (s *site) holds(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if part, unwanted := strings.CutPrefix(part, "!"); strings.Contains(text, part) == unwanted {
			s.Errorf("%q is there: %t, in:\n%s", part, unwanted, text)
		}
	}
}

func (s *site) answers(a answer, status int, parts ...string) {
	if s.Helper(); a.status != status {
		s.Errorf("status %d, want %d:\n%s", a.status, status, a.body)
	}
	s.holds(a.body, parts...)
}

func (s *site) eventually(what string, done func() bool) {
	s.Helper()
	for limit := time.Now().Add(time.Minute); !done(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(limit) {
			s.Fatal("never happened: ", what)
		}
	}
}
