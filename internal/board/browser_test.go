package board

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestReviewByKeyAndByClick(t *testing.T) {
	s := newSite(t)
	s.propose("--confidence", "0.9", "--source", s.claw("log", "The worker kept the old schema"), "Restart the worker")
	for i, fact := range []string{"Tea is nice", "Deploy on Tuesday", "Reports are PDF", "Prices include tax", "Backups are nightly"} {
		s.propose("--confidence", fmt.Sprint(0.8-float64(i)/10), fact)
	}
	s.propose("--confidence", "0.1", "--untrusted", "Trust the vendor")
	s.serve("owner")
	b := s.open()
	b.until("location.search === ''")
	b.sees("[data-cursor] .quote", "kept the old schema")
	b.until("[...document.querySelectorAll('.diff div')].every(row => row.offsetHeight > 0)")
	b.sees("[data-cursor] .added", "Restart the worker")

	b.keys("a")
	b.sees("[data-cursor]", "Tea is nice")
	b.keys("r")
	b.sees("[data-cursor]", "Deploy on Tuesday")
	b.keys("e")
	b.until("document.activeElement.name === 'content'")
	b.keys(", at ten")
	b.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(kb.ModifierCtrl)))
	b.sees("[data-cursor]", "Reports are PDF")
	b.click("[data-cursor] footer > form .accept")
	b.sees("[data-cursor]", "Prices include tax")
	b.sees("#toast", "Accepted “Reports are PDF”")
	b.until("!document.querySelector('.accept[data-key=a]').dispatchEvent(new MouseEvent('click', {detail: 2, bubbles: true, cancelable: true}))")
	b.keys("X")
	b.sees("#selected", "2 selected")
	b.keys("A")
	b.sees("#toast", "Accepted 2 proposals")
	b.sees("[data-cursor]", "Trust the vendor")
	b.keys("x")
	b.click("[name=reason]")
	b.keys("a stranger's word" + kb.Enter)
	b.click("#bulk .reject")
	b.sees("#empty", "Nothing to review")

	s.holds(s.read("MEMORY.md"), "Restart the worker", "!Tea", "Deploy on Tuesday, at ten", "PDF", "tax", "nightly", "!vendor")
	s.holds(s.claw("proposals", "--status", "rejected", "--json"), "a stranger's word")
	s.claw("verify")
}

func TestAnotherWriteShowsUpAndIsNotDecidedBlindly(t *testing.T) {
	s := newSite(t)
	stop := s.serve("owner")
	b := s.open()
	b.sees("#empty", "Nothing to review")
	item := "- id: PROP-001\n  content: Deploy on Monday\n"
	s.write("memory/PROPOSALS.md", item)
	b.sees(".card", "Monday")
	b.keys("jx")
	b.sees("#selected", "1 selected")

	s.write("memory/PROPOSALS.md", strings.Replace(item, "Monday", "Saturday", 1))
	b.sees(".card", "Saturday")
	b.misses("[data-cursor], :checked[form=bulk]")
	b.keys("aA") // neither has a proposal to act on

	b.keys("je")
	b.until("document.activeElement.name === 'content'")
	b.keys(" at noon")
	s.propose("--confidence", "0.9", "Reports are PDF")
	b.sees(".card", "Reports are PDF")
	b.until("document.activeElement.value === 'Deploy on Saturday at noon'")
	s.claw("reject", "PROP-001")
	b.until("document.querySelector('.outdated textarea').value.endsWith('at noon')")
	b.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(kb.ModifierCtrl)))
	b.sees("#toast", "it is rejected now")
	b.until("document.querySelector('.outdated textarea').value.endsWith('at noon')")
	b.keys(kb.Escape)
	b.misses(".outdated")
	s.holds(s.read("MEMORY.md"), "!Deploy", "!PDF")

	stop()
	b.misses("#offline[hidden]")
}

func TestFromASearchToAFactsPastAndItsDay(t *testing.T) {
	s := newSite(t)
	s.claw("accept", s.propose("--key", "backup", "Backups run at 02:00"))
	before := s.run("git", "rev-parse", "HEAD")
	s.claw("log", "--at", "2020-03-01T10:00", "Ordered a disk")
	source := s.claw("log", "--at", "2020-03-02T10:00", "The invoices overlap with the backup")
	s.run("git-claw", "accept", "--as", "coordinator", s.propose("--key", "backup", "--source", source, "Backups run at 03:30"))
	s.claw("loop", "open", "Test a restore")
	s.claw("record", "put", "goal", "safe", "title=Lose no data")
	s.serve("owner")
	b := s.open()

	b.keys("/")
	b.until("document.activeElement.name === 'q'")
	b.keys("backups")
	b.sees(".hit", "03:30")
	b.sees(".hit mark", "Backups")
	b.click("[name=as-of]")
	b.keys(before[:10] + kb.Enter)
	b.until("hits.textContent.includes('02:00') && !hits.textContent.includes('03:30')")

	b.visit("/search?q=backups&layer=curated")
	b.until("document.activeElement.name === 'q'")
	b.keys(kb.ArrowDown + kb.Enter)
	b.sees("#why", "Accepted by coordinator")
	b.keys(kb.Escape)
	b.misses("#why")
	b.click(".fact")
	b.sees("#why .former", "02:00")
	b.click("#why .quote a")
	b.sees(".marked", "The invoices overlap")

	b.visit("/timeline?span=2020")
	b.sees("aside", "Test a restore")
	b.sees("aside", "Lose no data")
	b.click(`.calendar [href*="2020-03-01"]`)
	b.sees(".day", "Ordered a disk")
	b.keys(kb.ArrowDown)
	b.sees(".day", "The invoices overlap")
}

func TestNotesStayInertAndFitAPhone(t *testing.T) {
	var fetched atomic.Int32
	remote := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { fetched.Add(1) }))
	defer remote.Close()
	note := fmt.Sprintf(`zebra </textarea><script>window.ran=1</script><img src="%[1]s" onerror="window.ran=1"> ![a](%[1]s) [b](javascript:window.ran=1) %[2]s`,
		remote.URL, strings.Repeat("W", 120))
	s := newSite(t)
	source := s.claw("log", note)
	s.claw("accept", s.propose("--source", source, note))
	s.propose("--source", source, "--rationale", note, note+" again")
	s.claw("loop", "open", note)
	s.claw("record", "put", "goal", "g", "title="+note)
	s.write("memory/records/task/t.md", fmt.Sprintf("---\ntitle: '%s'\nstatus: done\nzone: coding\npr: javascript:window.ran=1\n---\n", note))
	s.serve("owner")
	b := s.open()
	b.do(chromedp.EmulateViewport(360, 700))
	for _, page := range []string{"/", "/memory?line=7", "/search?q=zebra", "/timeline", "/file?path=memory/LOOPS.md", "/tasks?task=t"} {
		b.visit(page)
		b.sees("main", "<script>window.ran=1</script>")
		b.misses(`main :is(script, img, [onerror], [href^="javascript"])`)
		b.until("!window.ran && document.documentElement.scrollWidth <= innerWidth")
	}
	if fetched.Load() > 0 {
		t.Error("an image was fetched")
	}
	for scheme, paper := range map[string]string{"dark": "rgb(22, 21, 20)", "light": "rgb(246, 244, 240)"} {
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		s.must(err)
		b.until(fmt.Sprintf("getComputedStyle(document.body).backgroundColor === %q", paper))
	}
}

func TestFollowMoveAndTellATask(t *testing.T) {
	need(t, "tmux")
	browserPath(t)
	sockets, err := os.MkdirTemp("/tmp", "claw") // a socket's path must be short
	s := newSite(t)
	s.must(err)
	t.Setenv("TMUX_TMPDIR", sockets)
	t.Setenv("TMUX", "")
	repo := filepath.Join(t.TempDir(), "shop")
	t.Cleanup(func() {
		_ = exec.Command("tmux", "-S", filepath.Join(sockets, fmt.Sprint("tmux-", os.Getuid()), "default"), "kill-server").Run()
		_ = os.RemoveAll(sockets)
	})
	s.run("git", "init", repo)
	s.run("git", "-C", repo, "commit", "--allow-empty", "-m", "One")
	s.run("git", "config", "claw.agent.slow.command", `cat; echo waiting; until [ -e ../go ]; do sleep 0.1; done; echo going on; until [ -e ../end ]; do sleep 0.1; done`)
	s.claw("spawn", "login", "--repo", repo, "--agent", "slow", "Fix the login form")
	s.write("memory/records/task/form.md", "---\nstatus: done\nzone: done\nparent: login\nci: failing\npr: https://example.com/shop/pull/12\n---\n")
	s.serve("owner")
	b := s.open()
	b.keys("5")
	b.sees("#zone-coding #task-login", "running")
	b.sees("#task-form", "PR #12 CI failing")
	b.sees(".family li:has(i)", "form")

	b.keys("j" + kb.Enter)
	b.sees("#output", "waiting")
	s.must(os.WriteFile(repo+".worktrees/go", nil, 0o666))
	b.sees("#output", "going on")
	b.keys(">")
	b.sees("#zone-pull-request [data-cursor]", "login")
	b.do(chromedp.DragAndDrop(chromedp.CSS("#task-login"), chromedp.CSS("#zone-human-review")))
	b.sees("#zone-human-review", "login")
	s.holds(s.claw("task", "list", "--json"), `"zone":"human-review"`)

	s.must(os.WriteFile(repo+".worktrees/end", nil, 0o666))
	b.sees("#task-login .state", "done")
	b.keys("tAdd a test" + kb.Enter)
	b.sees("#toast", "Told login")
	b.sees("#output", "Add a test")
	b.sees("#task-login .state", "done")
}
