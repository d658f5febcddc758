package schedule

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"
)

func launchd() Scheduler {
	return Scheduler{
		Name: "launchd", program: "launchctl", render: plist, install: installAgent, remove: removeAgent,
		has: func(workspace string) (bool, error) { return exists(plistPath(workspace)) },
	}
}

func plist(e Entry) string {
	var args, times strings.Builder
	for _, word := range e.Command {
		fmt.Fprintf(&args, "    <string>%s</string>\n", html.EscapeString(word))
	}
	for _, minute := range e.Minutes {
		fmt.Fprintf(&times, "    <dict><key>Minute</key><integer>%d</integer></dict>\n", minute)
	}
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key><string>%s</string>
  <key>ProgramArguments</key>
  <array>
%s  </array>
  <key>EnvironmentVariables</key>
  <dict><key>PATH</key><string>%s</string></dict>
  <key>StartCalendarInterval</key>
  <array>
%s  </array>
  <key>RunAtLoad</key><true/>
  <key>AbandonProcessGroup</key><true/>
</dict>
</plist>
`, label(e.Workspace), &args, html.EscapeString(e.Path), &times)
}

func plistPath(workspace string) (string, error) {
	home, err := os.UserHomeDir()
	return filepath.Join(home, "Library", "LaunchAgents", label(workspace)+".plist"), err
}

func domain() string { return fmt.Sprint("gui/", os.Getuid()) }

func installAgent(e Entry) error {
	path, err := plistPath(e.Workspace)
	if err != nil {
		return err
	}
	if err := removeAgent(e.Workspace); err != nil {
		return err
	}
	if err := write(path, plist(e)); err != nil {
		return err
	}
	if _, err = run("", "launchctl", "bootstrap", domain(), path); err != nil {
		_ = os.Remove(path) // or the schedule would look installed
		return fmt.Errorf("launchd needs the user to be logged in at the desktop; otherwise use cron: %w", err)
	}
	return nil
}

func removeAgent(workspace string) error {
	path, err := plistPath(workspace)
	if err != nil {
		return err
	}
	// This fails when the agent is not loaded, which is what is wanted.
	_, _ = run("", "launchctl", "bootout", domain()+"/"+label(workspace))
	return ignoreMissing(os.Remove(path))
}
