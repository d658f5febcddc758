package board

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// cards returns the values by which the inbox names its proposals.
func (s *site) cards() (values []string) {
	for _, m := range regexp.MustCompile(`name="proposal" value="([^"]+)"`).FindAllStringSubmatch(s.get("/").body, -1) {
		values = append(values, m[1])
	}
	return slices.Compact(values)
}

func (s *site) accepting(cards ...string) url.Values {
	return url.Values{"token": {s.token}, "verdict": {"accept"}, "proposal": cards}
}

func TestOnlyTheBoardsOwnRequestsPass(t *testing.T) {
	s := newSite(t)
	s.propose("Reports go out as PDF")
	s.serve("owner")
	first := s.get("/")
	s.answers(first, http.StatusOK, "Reports go out as PDF")
	s.holds(first.header.Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'none'", "!unsafe")
	s.holds(first.header.Get("Set-Cookie"), "HttpOnly", "SameSite=Strict", "!"+s.token)
	cookie, _, _ := strings.Cut(first.header.Get("Set-Cookie"), ";")
	s.answers(s.ask("/", nil, "Cookie", cookie), http.StatusOK, "Reports go out as PDF", "!"+s.token)
	s.answers(s.ask("/", nil, "Cookie", cookie, "Host", "localhost:7420"), http.StatusOK) // through a tunnel

	accept, tokenless := s.accepting(s.cards()...), s.accepting(s.cards()...)
	tokenless.Del("token")
	for name, a := range map[string]answer{
		"no token":           s.ask("/", nil),
		"no token, a script": s.ask("/static/board.js", nil),
		"a wrong token":      s.ask("/?token=x"+s.token, nil),
		"a wrong cookie":     s.ask("/", nil, "Cookie", cookie+"x"),
		"another host":       s.ask("/?token="+s.token, nil, "Host", "localhost.example"),
		"another origin":     s.ask("/decide", accept, "Origin", "http://127.0.0.1:1"),
		"an opaque origin":   s.ask("/decide", accept, "Origin", "null"),
		"a cookie's write":   s.ask("/decide", tokenless, "Cookie", cookie, "Origin", s.origin),
	} {
		if a.status != http.StatusForbidden || strings.Contains(a.body, "PDF") {
			t.Errorf("%s: status %d, %s", name, a.status, a.body)
		}
	}
	s.answers(s.get("/decide?"+accept.Encode()), http.StatusMethodNotAllowed)
	s.holds(s.read("MEMORY.md"), "!PDF")

	s.answers(s.ask("/decide", accept, "Origin", s.origin, "Accept", "text/html"), http.StatusSeeOther) // a form without the script
	s.holds(s.read("MEMORY.md"), "PDF")
}

func TestListensOnLoopbackOnly(t *testing.T) {
	s := newSite(t)
	s.serve("owner")
	for addr, want := range map[string]string{"0.0.0.0:0": "no loopback address", "7420": "HOST:PORT", strings.TrimPrefix(s.origin, "http://"): "another port"} {
		out, err := exec.Command("git-claw", "board", "-C", s.dir, "--addr", addr).CombinedOutput()
		if s.holds(string(out), want, "hint:", "!token"); err == nil {
			t.Errorf("%s is served", addr)
		}
	}
}

func TestARoleWithoutRankOnlyLooks(t *testing.T) {
	s := newSite(t)
	id := s.propose("Reports go out as PDF")
	s.serve("qa")
	s.answers(s.get("/"), http.StatusOK, "PDF", "can look, but not decide", "!/decide")
	s.answers(s.ask("/decide", s.accepting(id+" "+id)), http.StatusForbidden, "your role is qa")
}

func TestOnlyWhatWasShownIsDecided(t *testing.T) {
	s := newSite(t)
	s.claw("project", "new", "shop")
	item := "# Proposals\n\n- id: PROP-001\n  status: pending\n  content: %s\n"
	s.write("memory/PROPOSALS.md", fmt.Sprintf(item, "Deploy on Monday"))
	s.write("memory/projects/shop/PROPOSALS.md", fmt.Sprintf(item, "Prices include tax"))
	s.claw("save")
	s.serve("owner")
	shown := s.cards()
	s.write("memory/PROPOSALS.md", fmt.Sprintf(item, "Deploy on Friday"))
	s.claw("save", "--accept")
	s.answers(s.ask("/decide", s.accepting(shown...)), http.StatusConflict, "has changed since it was shown")
	s.answers(s.ask("/decide", s.accepting("global/PROP-001")), http.StatusConflict, "has changed")
	s.answers(s.ask("/decide", s.accepting()), http.StatusBadRequest, "no proposal is selected")
	s.holds(s.read("MEMORY.md")+s.read("memory/projects/shop/MEMORY.md"), "!Deploy", "!Prices")

	s.answers(s.ask("/decide", s.accepting(s.cards()...)), http.StatusOK, "Accepted 2 proposals")
	s.holds(s.read("MEMORY.md")+s.read("memory/projects/shop/MEMORY.md"), "Deploy on Friday", "Prices include tax")
}

func TestAVerdictGivenElsewhereStands(t *testing.T) {
	s := newSite(t)
	s.serve("owner")
	for _, verdict := range []string{"reject", "accept"} {
		id := s.propose("We " + verdict + " cheques")
		form := s.accepting(s.cards()...)
		form.Set("content", "Reworded")
		s.claw(verdict, id)
		s.answers(s.ask("/decide", form), http.StatusConflict, "it is "+verdict+"ed now")
	}
	s.holds(s.read("MEMORY.md"), "!Reworded", "!reject cheques")
}

func TestPagesShowOnlyWhatAnAgentMayRead(t *testing.T) {
	s := newSite(t)
	key := "ghp_" + "aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1dE3fG5"
	s.write("memory/daily/2026-03-02.md", "- The token is "+key+"\n")
	s.write("MEMORY.md", s.read("MEMORY.md")+"\n- Never reviewed\n")
	s.write("private.md", "hidden words")
	_ = os.Symlink(filepath.Join(s.dir, "private.md"), filepath.Join(s.dir, "memory", "link.md"))
	s.serve("owner")
	for _, page := range []string{"/file?path=memory/daily/2026-03-02.md", "/timeline?day=2026-03-02", "/search?q=token"} {
		s.answers(s.get(page), http.StatusOK, "The ", "!"+key)
	}
	s.answers(s.get("/memory"), http.StatusOK, "!Never reviewed")
	for _, path := range []string{"private.md", "memory/../private.md", "memory/link.md", ".git/config", filepath.Join(s.dir, "private.md")} {
		s.holds(s.get("/file?path="+url.QueryEscape(path)).body, "!hidden words", "![core]")
	}
}

func TestEmptyPagesAndMistakesSayWhatToDo(t *testing.T) {
	s := newSite(t)
	s.serve("owner")
	for page, want := range map[string]string{
		"/": "git claw distill", "/?page=99&kind=x": "Nothing to review", "/memory": "Nothing is remembered yet", "/memory?fact=gone": "20,000",
		"/search": "Ask in plain words", "/search?q=zebra": "Nothing found", "/search?q=a&since=20x": "cannot read the date",
		"/timeline": "Nothing was logged", "/timeline?span=all": "git claw loop open", "/timeline?span=99999999&day=9999-12-31": "Nothing was logged",
		"/tasks?task=gone": "git claw spawn", "/file?path=memory/gone.md": "Nothing here",
	} {
		s.answers(s.get(page), http.StatusOK, want)
	}
	s.answers(s.get("/timeline?day=soon"), http.StatusBadRequest, "write it like")
	s.answers(s.get("/memory?project=gone"), http.StatusConflict, "unknown project")
	s.write("memory/PROPOSALS.md", "- id: PROP-1\n  status: maybe\n  content: x\n")
	s.answers(s.get("/"), http.StatusConflict, "memory/PROPOSALS.md:1", "mend that line")
	s.answers(s.get("/timeline"), http.StatusOK)
}

func TestTheTimelineCountsEveryLayoutAndFollowsEdits(t *testing.T) {
	s := newSite(t)
	s.write("memory/2020-02-29.md", "\uFEFF# Saturday\r\n\r\n- one\r\n- two\r\n")
	s.write("memory/2020-02-29-call.md", "three\n")
	s.write("memory/2020/12/31.md", "- four\n")
	s.claw("accept", s.propose("Reports go out as PDF"))
	s.claw("reject", s.propose("Reports go out as XLS"))
	s.serve("owner")
	s.answers(s.get("/timeline?span=2020&day=2020-02-29"), http.StatusOK, "2020-02-29: 3 logged", "2020-12-31: 1 logged", "<b>4</b> entries", "two", "three")
	s.answers(s.get("/timeline?span=all"), http.StatusOK, "February 2020: 3", "<b>2</b> proposals", "<b>1</b> accepted")

	stamp := s.get("/pulse").body
	s.holds(s.get("/pulse").body, stamp)
	s.write("memory/2020/12/31.md", "- four\n- five\n")
	s.holds(s.get("/pulse").body, "!"+stamp)
	s.holds(s.get("/timeline?span=2020").body, "2020-12-31: 2 logged")
	s.write(".git/claw/timeline-1", "broken")
	s.holds(s.get("/timeline?span=2020").body, "2020-12-31: 2 logged")
}

func TestLongListsComeInParts(t *testing.T) {
	s := newSite(t)
	var log, proposals strings.Builder
	for n := 1; n <= entriesPerPage+1; n++ {
		fmt.Fprintf(&log, "- entry %d.\n", n)
	}
	for n := 1; n <= cardsPerPage+1; n++ {
		fmt.Fprintf(&proposals, "- id: PROP-%d\n  content: fact %d.\n", n, n)
	}
	s.write("memory/2020-01-01.md", log.String())
	s.write("memory/PROPOSALS.md", proposals.String())
	s.serve("owner")
	s.holds(s.get("/file?path=memory/2020-01-01.md").body, "entry 500.", "!entry 501.", "line=501")
	s.holds(s.get("/file?path=memory/2020-01-01.md&line=501").body, "!entry 500.", "entry 501.", "line=500")
	s.holds(s.get("/").body, "fact 25.", "!fact 26.", `href="?page=2"`)
	s.holds(s.get("/?page=2").body, "!fact 25.", "fact 26.")
}
