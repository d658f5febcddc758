// Command speed times git-claw beside the programs that it is compared with, and prints one table.
//
//	go run ./bench/speed                       everything
//	go run ./bench/speed -only log -dir /tmp/b one suite, keeping the workspaces for the next run
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// A suite measures one feature. Each file registers its own from init.
type suite struct {
	name string
	run  func(*bench)
}

var suites []suite

func register(name string, run func(*bench)) { suites = append(suites, suite{name, run}) }

// A bench is one run of the suites. A failure ends it, since a figure from a failed command means nothing.
type bench struct {
	dir    string // holds the binary and the workspaces
	runs   int
	copies []string // of workspaces, which go when their suite ends
}

func main() {
	only := flag.String("only", "", "run only these `suites`, separated by commas")
	dir := flag.String("dir", "", "keep the generated workspaces in `folder`")
	runs := flag.Int("runs", 21, "time each command `n` times")
	flag.Parse()
	log.SetFlags(0)
	b := &bench{dir: *dir, runs: *runs}
	if b.dir == "" {
		var err error
		b.dir, err = os.MkdirTemp("", "git-claw-speed")
		check(err)
		defer os.RemoveAll(b.dir)
	}
	b.install()
	fmt.Printf("%s/%s, %d cores, %s. Medians of %d runs, taken in turns with the peer's.\n\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), strings.TrimSpace(output(".", "git", "version")), b.runs)
	fmt.Println("| What | Workspace | Time | Memory | Beside | Its time | Ratio |\n|---|---|--:|--:|---|--:|--:|")
	slices.SortFunc(suites, func(a, b suite) int { return cmp.Compare(a.name, b.name) })
	for _, s := range suites {
		if *only == "" || slices.Contains(strings.Split(*only, ","), s.name) {
			s.run(b)
			for _, dir := range b.copies {
				_ = os.RemoveAll(dir) // git may still be packing there
			}
		}
	}
}

// install builds the binary as a release is built, puts it on PATH, and shuts out the user's git config.
func (b *bench) install() {
	var err error
	b.dir, err = filepath.Abs(b.dir)
	check(err)
	bin, config := filepath.Join(b.dir, "bin"), filepath.Join(b.dir, "gitconfig")
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", bin+string(filepath.Separator), "git-claw/cmd/git-claw")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	check(build.Run())
	check(os.WriteFile(config, []byte("[user]\nname = Bench\nemail = bench@example.com\n[maintenance]\nauto = false\n"), 0o666))
	for name, value := range map[string]string{
		"PATH": bin + string(filepath.ListSeparator) + os.Getenv("PATH"), "GIT_CONFIG_GLOBAL": config, "GIT_CONFIG_NOSYSTEM": "1", "TZ": "UTC",
	} {
		check(os.Setenv(name, value))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
