package git

import (
	"errors"
	"strings"
)

// Config holds git's settings by name. Sections and keys are in lower case.
type Config map[string][]Setting

// A Setting is one value, and the kind of file that it came from.
type Setting struct{ Value, Scope string }

// Last returns the setting of a name that wins.
func (c Config) Last(name string) Setting {
	if all := c[name]; len(all) > 0 {
		return all[len(all)-1]
	}
	return Setting{}
}

// Get returns the value of a name, or "".
func (c Config) Get(name string) string { return c.Last(name).Value }

// Bool reports whether a name is set to true, in any of git's spellings.
func (c Config) Bool(name string) bool {
	switch strings.ToLower(c.Get(name)) {
	case "true", "yes", "on", "1":
		return true
	}
	return false
}

// ReadConfig fills in r.Config.
func (r *Repo) ReadConfig() error {
	out, err := r.run("config", "--list", "--show-scope", "-z")
	config := Config{}
	for f := fields(out); len(f) >= 2; f = f[2:] {
		name, value, hasValue := strings.Cut(f[1], "\n")
		if !hasValue {
			value = "true"
		}
		config[name] = append(config[name], Setting{value, f[0]})
	}
	r.Config = config
	return err
}

// SetConfig sets a name in the repository's own config. An empty value unsets it.
func (r *Repo) SetConfig(name, value string) error {
	if now := r.Config.Last(name); now == (Setting{value, "local"}) || value == "" && now.Scope != "local" {
		return nil
	}
	args := []string{"config", "--local", "--replace-all", "--", name, value}
	if value == "" {
		args = []string{"config", "--local", "--unset-all", "--", name}
	}
	_, err := r.run(args...)
	return errors.Join(err, r.ReadConfig())
}

// HooksDir returns the folder in which git looks for hooks.
func (r *Repo) HooksDir() (string, error) {
	out, err := r.run("rev-parse", "--path-format=absolute", "--git-path", "hooks")
	return strings.TrimSuffix(out, "\n"), err
}
