package memory_test

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"git-claw/memory"
)

func TestAnOpenWorkspaceSearchesWhatOthersWrite(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	options := memory.Options{Dir: t.TempDir(), As: "owner"}
	check := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(memory.Init(options, memory.InitRequest{Minimal: true}))
	reader, err := memory.Open(options)
	check(nil, err)
	defer reader.Close()
	writer, err := memory.Open(options)
	check(nil, err)
	defer writer.Close()
	want := func(query, layers string) {
		t.Helper()
		var wg sync.WaitGroup
		for range 3 {
			wg.Go(func() {
				hits, err := reader.As("qa").Search(memory.SearchRequest{Query: query})
				got := ""
				for _, h := range hits {
					got += fmt.Sprint(h.Layer, ";")
				}
				if err != nil || got != layers {
					t.Errorf("%q finds %q, %v; want %q", query, got, err, layers)
				}
			})
			time.Sleep(40 * time.Millisecond) // the last one finds the files old enough to trust
		}
		wg.Wait()
	}

	want("walnut", "")
	check(writer.Log(memory.LogRequest{Text: "Planted a walnut"}))
	want("walnut", "daily;")
	check(writer.Propose(memory.ProposeRequest{Text: "Almonds ripen in August"}))
	want("almond", "proposal;")
	check(writer.Accept(memory.DecideRequest{All: true}))
	want("almond", "curated;")
	check(nil, os.WriteFile(filepath.Join(options.Dir, "MEMORY.md"), []byte("- Cashews\n"), 0o600))
	check(nil, os.RemoveAll(reader.CachePath("index")))
	want("cashew", "")
	want("almond", "curated;")
}
