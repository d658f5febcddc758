package schedule

import (
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestParseWhen(t *testing.T) {
	for in, want := range map[string]string{
		"22:00": "daily at 22:00", "9:05": "daily at 09:05", "10 PM": "daily at 22:00", "mon 10:00": "Monday at 10:00",
		"Sundays at 0:00": "Sunday at 00:00", "90m": "every 90m", "every 120m": "every 2h", "OFF": "off",
	} {
		if w := must(ParseWhen(in)); w.String() != want || must(ParseWhen(want)) != w {
			t.Errorf("%q is %q, want %q", in, w, want)
		}
	}
	for _, in := range []string{"", "25:00", "mon", "mon 30m", "30", "10s", "-5m", "0m", "* * * * *"} {
		if w, err := ParseWhen(in); err == nil {
			t.Errorf("%q was read as %q", in, w)
		}
	}
}

// Each job runs once in each of its periods, across both changes of the clocks and a machine that was off.
func TestDue(t *testing.T) {
	berlin := must(time.LoadLocation("Europe/Berlin"))
	for _, c := range []struct {
		when  string
		month time.Month
		off   int // days
		want  int
	}{
		{"02:30", 3, 0, 14}, {"02:30", 10, 0, 14}, {"mon 10:00", 3, 0, 2}, {"30m", 6, 0, 14 * 48}, {"45m", 6, 0, 14 * 32},
		{"22:00", 6, 10, 1 + 4}, {"off", 6, 0, 0},
	} {
		w, last := must(ParseWhen(c.when)), time.Date(2026, c.month, 20, 0, 0, 0, 0, berlin)
		minutes, end, runs := Minutes(last, w), last.AddDate(0, 0, 14), 0
		for now := last.AddDate(0, 0, c.off); !now.After(end); now = now.Add(time.Minute) {
			if start := now.Add(time.Second); slices.Contains(minutes, now.Local().Minute()) && w.Due(last, start) {
				last, runs = start, runs+1
			}
		}
		if runs != c.want {
			t.Errorf("%+v ran %d times", c, runs)
		}
	}
}

const awkward = `/a b/100%/it's "$HOME" \\ \%<&>;#`

func entry(workspace string) Entry {
	return Entry{Workspace: workspace, Command: []string{"printf", "%s", workspace}, Path: "/usr/bin:/bin", Minutes: []int{0, 30}}
}

// fake puts a shell script in the place of a scheduler's program, and returns the home folder.
func fake(t *testing.T, program, script string) string {
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("PATH", home)
	if err := os.WriteFile(filepath.Join(home, program), []byte("#!/bin/sh\nPATH=/usr/bin:/bin\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
	return home
}

func TestEachSchedulerKeepsWorkspacesApart(t *testing.T) {
	for _, s := range schedulers() {
		fake(t, s.program, `case $1 in -l) cat ~/tab;; -) cat >~/tab;; esac`)
		for _, workspace := range []string{awkward, "/other", awkward} {
			if err := must(Find("")).Install(entry(workspace)); err != nil {
				t.Fatal(err)
			}
		}
		if err := s.Remove(awkward); err != nil || len(must(Installed(awkward))) != 0 || len(must(Installed("/other"))) != 1 {
			t.Errorf("%s: the wrong entries are left: %v", s.Name, err)
		}
		if err := s.Install(entry("/a\n* * * * * b")); err == nil {
			t.Errorf("%s took a path with a line end", s.Name)
		}
	}
}

func TestUnreadableCrontabIsNotOverwritten(t *testing.T) {
	home := fake(t, "crontab", `case $1 in -l) echo Permission denied >&2; exit 1;; -) cat >~/tab;; esac`)
	if err := cron().Install(entry("/a")); err == nil || must(exists(filepath.Join(home, "tab"), nil)) {
		t.Errorf("the crontab was written: %v", err)
	}
}

func TestPathsArriveWhole(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	_, command, _ := strings.Cut(cronLine(entry(awkward)), "0,30 * * * * ")
	command, _, _ = strings.Cut(command, " >/dev/null")
	for _, command := range []string{command, strings.NewReplacer(`\\`, `\`, `\%`, `%`).Replace(command)} {
		if out := string(must(exec.Command("sh", "-c", command).Output())); out != awkward {
			t.Errorf("cron passes %q", out)
		}
	}
	var agent struct {
		Args []string `xml:"dict>array>string"`
	}
	if err := xml.Unmarshal([]byte(plist(entry(awkward))), &agent); err != nil || !slices.Equal(agent.Args, entry(awkward).Command) {
		t.Errorf("launchd passes %q: %v", agent.Args, err)
	}
	if unit := service(entry(awkward)); !strings.Contains(unit, `"/a b/100%%/it's \"$$HOME\" \\\\ \\%%<&>;#"`) {
		t.Errorf("systemd gets\n%s", unit)
	}
}
