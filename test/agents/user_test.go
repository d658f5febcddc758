//go:build agents

package agents

import (
	"context"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// installed is the folder that run.sh filled.
var installed = os.Getenv("CLAW_TEST_AGENTS")

func TestMain(m *testing.M) {
	if installed == "" {
		log.Fatal("run these tests with test/agents/run.sh")
	}
	bin := filepath.Join(installed, "bin")
	if out, err := exec.Command("go", "build", "-o", bin+"/", "../../cmd/git-claw").CombinedOutput(); err != nil {
		log.Fatalf("%v\n%s", err, out)
	}
	os.Setenv("PATH", strings.Join([]string{bin, filepath.Join(installed, "npm/node_modules/.bin"), os.Getenv("PATH")}, string(os.PathListSeparator)))
	m.Run()
}

const fact = "The staging server is called heron"

// A user has a home folder of their own, a workspace that knows one fact, and a code repository.
type user struct {
	*testing.T
	model                *model
	home, workspace, dir string
	env                  []string
}

func newUser(t *testing.T, workspace string) *user {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	u := &user{T: t, model: newModel(t), home: home, workspace: filepath.Join(home, workspace), dir: filepath.Join(home, "code")}
	u.env = []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "DO_NOT_TRACK=1", "NO_COLOR=1"}
	u.write(".gitconfig", "[user]\nname = Owner\nemail = owner@example.com\n")
	u.write("code/AGENTS.md", "Indent with tabs.\n")
	u.run("git", "init", "-q")
	u.run("git", "claw", "init", u.workspace)
	u.claw("propose", fact)
	u.claw("accept", "--all", "--as", "owner")
	return u
}

func (u *user) run(name string, args ...string) string {
	u.Helper()
	ctx, cancel := context.WithTimeout(u.Context(), 8*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = u.dir, u.env, 10*time.Second
	out, err := cmd.CombinedOutput()
	u.Logf("$ %s %s\n%s", name, strings.Join(args, " "), out)
	if err != nil {
		u.Fatal(err)
	}
	return string(out)
}

func (u *user) claw(args ...string) string {
	u.Helper()
	return u.run("git", append([]string{"claw", "-C", u.workspace}, args...)...)
}

func (u *user) write(name, content string) {
	path := filepath.Join(u.home, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		u.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		u.Fatal(err)
	}
}

func (u *user) memory() string {
	data, _ := os.ReadFile(filepath.Join(u.workspace, "MEMORY.md"))
	return string(data)
}

// sees fails unless the text holds every part, and none of those that begin with "!".
func (u *user) sees(text string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if part, absent := strings.CutPrefix(part, "!"); strings.Contains(text, part) == absent {
			kept, _ := os.CreateTemp(installed, "failed-*.txt")
			_, _ = kept.WriteString(text)
			kept.Close()
			u.Errorf("%q: present is %v in %s", part, absent, kept.Name())
		}
	}
}
