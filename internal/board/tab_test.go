package board

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// One browser serves all tests.
var (
	browser      context.Context
	closeBrowser = func() {}
)

// A tab is a site's board in Chromium.
type tab struct {
	*site
	ctx context.Context
}

func browserPath(t *testing.T) string {
	return need(t, "chromium", "chromium-browser", "google-chrome")
}

// open follows the URL that the board printed.
func (s *site) open() tab {
	if browser == nil {
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browserPath(s.T)), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
			chromedp.Flag("disable-gpu", true), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
		allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, cancel := chromedp.NewContext(allocator)
		closeBrowser = func() { cancel(); release() }
		s.must(chromedp.Do(ctx))
		browser = ctx
	}
	ctx, closeTab := chromedp.NewContext(browser)
	s.Cleanup(closeTab)
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	s.Cleanup(cancel)
	b := tab{s, ctx}
	b.do(chromedp.EmulateViewport(1280, 1400), chromedp.Navigate(s.origin+"/?token="+s.token))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.must(chromedp.Do(b.ctx, steps...))
}

func (b tab) visit(page string)     { b.Helper(); b.do(chromedp.Navigate(b.origin + page)) }
func (b tab) keys(keys string)      { b.Helper(); b.do(chromedp.KeyEvent(keys)) }
func (b tab) click(selector string) { b.Helper(); b.do(chromedp.Click(chromedp.CSS(selector))) }

// until waits for a page that is loaded, and in which an expression is true.
func (b tab) until(expression string) {
	b.Helper()
	b.eventually(expression, func() bool {
		yes, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("document.readyState === 'complete' && Boolean("+expression+")"))
		return yes
	})
}

// sees waits for an element with these words.
func (b tab) sees(selector, words string) {
	b.Helper()
	b.until(fmt.Sprintf("[...document.querySelectorAll(%q)].some(e => e.textContent.includes(%q))", selector, words))
}

func (b tab) misses(selector string) {
	b.Helper()
	b.until(fmt.Sprintf("!document.querySelector(%q)", selector))
}
