package memory

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"git-claw/internal/fault"
)

// Span returns a setting that is a span of time, or else the default.
func (w *Workspace) Span(name string, otherwise time.Duration) (time.Duration, error) {
	value := w.Setting(strings.ToLower(name))
	if value == "" {
		return otherwise, nil
	}
	span, err := time.ParseDuration(value)
	if err != nil || span <= 0 {
		return otherwise, fault.Failed.New(fmt.Sprintf("%s is %q, which is no span of time", name, value), "write it like 90s, 15m or 1h")
	}
	return span, nil
}

// Paths returns each value of a setting that names folders.
func (w *Workspace) Paths(name string) (paths []string) {
	for _, s := range w.repo.Config[name] {
		if s.Value != "" {
			paths = append(paths, configuredPath(w.Root, s.Value))
		}
	}
	return paths
}

// configuredPath reads a path in git's config, which may start at the home folder or at root.
func configuredPath(root, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	}
	if !filepath.IsAbs(path) {
		return filepath.Join(root, path)
	}
	return path
}
