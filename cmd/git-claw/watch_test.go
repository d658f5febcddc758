package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"

	"git-claw/internal/forge/forgetest"
)

var servers sync.Map // by script

// github runs a GitHub for one script. Start the script with: [!exec:gh] [!ci] skip
//
//	github start
//	github pull N JSON          changes a pull request, or opens all up to N
//	github during WORD N JSON   changes it when the next query that holds WORD arrives
//	github limit                refuses the next query
//	github show                 prints the pull requests, and the number of requests since the last show
func github(ts *testscript.TestScript, _ bool, args []string) {
	if args[0] == "start" {
		s := forgetest.New()
		servers.Store(ts, s)
		ts.Defer(s.Close)
		for name, value := range s.Env(ts.Getenv("HOME")) {
			ts.Setenv(name, value)
		}
		return
	}
	found, _ := servers.Load(ts)
	s := found.(*forgetest.Server)
	change := func(number, fields string) error {
		n, _ := strconv.Atoi(number)
		for len(s.Pulls) < n {
			_ = json.Unmarshal([]byte(fields), s.Add(forgetest.Pull{}))
		}
		return json.Unmarshal([]byte(fields), s.Pulls[n-1])
	}
	switch args[0] {
	case "pull":
		ts.Check(change(args[1], args[2]))
	case "during":
		s.Before = func(_ http.ResponseWriter, query string) bool {
			if strings.Contains(query, args[1]) {
				s.Before, _ = nil, change(args[2], args[3])
			}
			return false
		}
	case "limit":
		s.Before = func(w http.ResponseWriter, _ string) bool {
			s.Before = nil
			_, _ = fmt.Fprint(w, `{"errors": [{"type": "RATE_LIMITED", "message": "API rate limit exceeded"}]}`)
			return true
		}
	case "show":
		for _, p := range s.Pulls {
			_, _ = fmt.Fprintln(ts.Stdout(), p.Number, p.Head, p.Base, p.State, p.MergedBy)
		}
		_, _ = fmt.Fprintln(ts.Stdout(), "requests:", s.Requests)
		s.Requests = 0
	}
}
