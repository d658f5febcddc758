package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"git-claw/internal/proposal"
)

func init() {
	register("board", func(b *bench) {
		const name = "113,000 commits, 1,000 pending"
		dir := b.workspace(longHistory)
		w := newWriter(false)
		for range 200_000 { // past the sentences that the workspace has
			w.sentence()
		}
		check(os.WriteFile(filepath.Join(dir, "memory", "PROPOSALS.md"), []byte(w.proposals(proposal.Global, 1000)), 0o666))
		output(dir, "git-claw", "save")

		board := exec.Command("git-claw", "board", "-C", dir, "--as", "owner")
		out, err := board.StdoutPipe()
		check(err)
		check(board.Start())
		defer func() { check(board.Process.Kill()) }()
		printed, err := bufio.NewReader(out).ReadString('\n')
		check(err)
		origin, token, _ := strings.Cut(strings.TrimSpace(printed), "/?")
		ask := func(method, page string) (string, cost) {
			request, err := http.NewRequest(method, origin+page+"&"+token, nil)
			check(err)
			start := time.Now()
			response, err := http.DefaultClient.Do(request)
			check(err)
			defer response.Body.Close()
			body, err := io.ReadAll(response.Body)
			if check(err); response.StatusCode != http.StatusOK {
				log.Fatalf("%s: %s", page, body)
			}
			return string(body), cost{time: time.Since(start)}
		}
		// The server fills its caches as it starts, and that must not run beside the rows below.
		_, timeline := ask(http.MethodGet, "/timeline?")
		_, search := ask(http.MethodGet, "/search?q=backup")
		report("board: the first timeline and search, without caches", name, timeline.plus(search), "", 0)
		for _, page := range [][2]string{
			{"inbox", "/?"}, {"memory", "/memory?"}, {"why a fact is there", "/memory?line=100"}, {"search", "/search?q=backup+timeout"},
			{"timeline", "/timeline?span=all"}, {"tasks", "/tasks?"}, {"look for changes", "/pulse?"},
		} {
			b.measure(row{what: "board: " + page[0], workspace: name, ours: func(int) cost {
				_, c := ask(http.MethodGet, page[1])
				return c
			}})
		}
		card := regexp.MustCompile(`name="proposal" value="([^"]+)"`)
		b.measure(row{what: "board: accept", workspace: name, ours: func(int) cost {
			inbox, _ := ask(http.MethodGet, "/?")
			_, c := ask(http.MethodPost, "/decide?verdict=accept&proposal="+url.QueryEscape(card.FindStringSubmatch(inbox)[1]))
			return c
		}})
		var kilobytes int64
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", board.Process.Pid))
		_, peak, _ := strings.Cut(string(status), "VmHWM:")
		_, _ = fmt.Sscan(peak, &kilobytes)
		report("board: the server's peak, from a start without caches", name, cost{memory: kilobytes << 10}, "", 0)
	})
}
