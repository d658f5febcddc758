package schedule

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func systemd() Scheduler {
	return Scheduler{
		Name: "systemd", program: "systemctl", install: installUnits, remove: removeUnits,
		render: func(e Entry) string {
			name := label(e.Workspace)
			return "# " + name + ".service\n" + service(e) + "\n# " + name + ".timer\n" + timer(e)
		},
		has: func(workspace string) (bool, error) {
			base, err := unitPath(workspace)
			return exists(base+".timer", err)
		},
	}
}

func service(e Entry) string {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, `%`, `%%`).Replace
	// systemd takes no quote or backslash in a program's own path, but env does.
	line := "/usr/bin/env"
	for _, word := range append([]string{"PATH=" + e.Path}, e.Command...) {
		line += ` "` + strings.ReplaceAll(quote(word), "$", "$$") + `"`
	}
	// Without KillMode, systemd would kill the `git gc` that a job leaves running.
	return "[Unit]\nDescription=git-claw jobs\n\n[Service]\nType=oneshot\nKillMode=process\nExecStart=" + line + "\n"
}

func timer(e Entry) string {
	return "[Unit]\nDescription=git-claw jobs\n\n[Timer]\nOnCalendar=*-*-* *:" + list(e.Minutes) +
		":00\nAccuracySec=5s\nPersistent=true\n\n[Install]\nWantedBy=timers.target\n"
}

// unitPath returns the path of the workspace's two units, without their extensions.
func unitPath(workspace string) (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "systemd", "user", label(workspace)), err
}

func systemctl(args ...string) error {
	_, err := run("", "systemctl", append([]string{"--user"}, args...)...)
	return err
}

func installUnits(e Entry) error {
	base, err := unitPath(e.Workspace)
	if err != nil {
		return err
	}
	if err := systemctl("daemon-reload"); err != nil {
		return fmt.Errorf("systemd is not running for this user; log in as them, or install cron: %w", err)
	}
	if err := errors.Join(write(base+".service", service(e)), write(base+".timer", timer(e))); err != nil {
		return err
	}
	name := label(e.Workspace) + ".timer"
	return errors.Join(systemctl("daemon-reload"), systemctl("enable", name), systemctl("restart", name))
}

func removeUnits(workspace string) error {
	base, err := unitPath(workspace)
	if err != nil {
		return err
	}
	if err := systemctl("disable", "--now", label(workspace)+".timer"); err != nil {
		return err
	}
	return errors.Join(ignoreMissing(os.Remove(base+".timer")), ignoreMissing(os.Remove(base+".service")), systemctl("daemon-reload"))
}
