package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"git-claw": func() {
		if fixed, err := time.Parse(time.RFC3339, os.Getenv("TEST_NOW")); err == nil {
			now = func() time.Time { return fixed }
		}
		main()
	}})
}

// TestScripts runs testdata/script against real git. The clock stands at $TEST_NOW.
// `exits N COMMAND...` runs a command that must end with that exit code.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, ".home")
			for name, value := range map[string]string{
				"HOME": home, "TZ": "UTC", "TEST_NOW": "2026-03-02T14:30:00Z", "CI": os.Getenv("CI"),
				"GIT_CONFIG_NOSYSTEM": "1", "GIT_CEILING_DIRECTORIES": filepath.Dir(env.WorkDir), "GIT_EDITOR": "true",
			} {
				env.Setenv(name, value)
			}
			config := "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[maintenance]\nauto = false\n"
			return errors.Join(os.Mkdir(home, 0o700), os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(config), 0o600))
		},
		Condition: func(name string) (bool, error) { // [ci]: a missing program fails the script, and does not skip it
			if name != "ci" {
				return false, errors.New("unknown condition " + name)
			}
			return os.Getenv("CI") == "true", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "own-tmux": ownTmux, "await": await, "github": github, "model-server": modelServer, "append": appendLines},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// appendLines is `append FILE LINE...`: what an agent's own edit tool does.
func appendLines(ts *testscript.TestScript, _ bool, args []string) {
	path := ts.MkAbs(args[0])
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o777))
	data, _ := os.ReadFile(path)
	for _, line := range args[1:] {
		data = append(data, line+"\n"...)
	}
	ts.Check(os.WriteFile(path, data, 0o666))
}
