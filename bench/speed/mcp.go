package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

func init() {
	register("mcp", func(b *bench) {
		dir := b.workspace(tenYears)
		s := serve(dir)
		defer s.stop()
		for _, query := range []string{"certificate", "why was the postgres migration timeout fixed"} {
			b.measure(row{
				what: fmt.Sprintf("`memory_search` for %q", query), workspace: tenYears.name,
				ours: func(int) cost { return s.call("memory_search", fmt.Sprintf(`{"query": %q}`, query)) },
				peer: "`rg -i -c`", theirs: func(int) cost { return timed(dir, "rg", "-i", "-c", "certificate", ".") },
			})
		}
		b.measure(row{what: "`memory_log`", workspace: tenYears.name, ours: func(n int) cost { return s.call("memory_log", fmt.Sprintf(`{"text": "Entry %d"}`, n)) }})
		b.measure(row{what: "`memory_context`", workspace: tenYears.name, ours: func(int) cost { return s.call("memory_context", `{}`) }})
	})
	// One call in fifty is a write, which the next search must index.
	register("mcp-memory", func(b *bench) {
		s, w := serve(b.workspace(tenYears)), newWriter(false)
		defer s.stop()
		var times []time.Duration
		for n := 1; n <= 10_000; n++ {
			tool, args := "memory_search", fmt.Sprintf(`{"query": "%s %s"}`, w.words[w.zipf.Uint64()], w.words[w.zipf.Uint64()])
			if n%50 == 1 {
				tool, args = "memory_log", fmt.Sprintf(`{"text": %q}`, w.sentence())
			} else if n%2 == 0 {
				tool, args = "memory_get", fmt.Sprintf(`{"path": %q}`, logOf(time.Now().AddDate(0, 0, -n%3000)))
			}
			if times = append(times, s.call(tool, args).time); n == 1000 || n%5000 == 0 {
				report(fmt.Sprintf("`mcp` after %d calls", n), tenYears.name, cost{median(times), s.resident()}, "", 0)
				times = nil
			}
		}
	})
}

// A server is a running `git claw mcp`.
type server struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

func serve(dir string) *server {
	cmd := exec.Command("git-claw", "mcp", "-C", dir)
	in, err := cmd.StdinPipe()
	check(err)
	out, err := cmd.StdoutPipe()
	check(err)
	check(cmd.Start())
	s := &server{cmd, in, bufio.NewReader(out)}
	s.ask("initialize", `{"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "speed", "version": "1"}}`)
	return s
}

func (s *server) stop() {
	check(s.in.Close())
	check(s.cmd.Wait())
}

func (s *server) ask(method, params string) {
	_, err := fmt.Fprintf(s.in, `{"jsonrpc": "2.0", "id": 1, "method": %q, "params": %s}`+"\n", method, params)
	check(err)
	answer, err := s.out.ReadString('\n')
	if check(err); !strings.Contains(answer, `"result":`) || strings.Contains(answer, `"isError":true`) {
		log.Fatalf("%s: %s", params, answer)
	}
}

// call returns the time of a round trip.
func (s *server) call(tool, args string) cost {
	start := time.Now()
	s.ask("tools/call", fmt.Sprintf(`{"name": %q, "arguments": %s}`, tool, args))
	return cost{time: time.Since(start)}
}

// resident returns the server's memory now, or 0 where the system does not tell.
func (s *server) resident() (bytes int64) {
	status, _ := os.ReadFile("/proc/" + strconv.Itoa(s.cmd.Process.Pid) + "/status")
	_, kilobytes, _ := strings.Cut(string(status), "VmRSS:")
	_, _ = fmt.Sscan(kilobytes, &bytes)
	return bytes << 10
}
