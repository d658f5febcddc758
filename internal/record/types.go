package record

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"git-claw/internal/layout"
	"git-claw/internal/text"
)

// TypesFile is where a workspace declares types of its own.
const TypesFile = ".claw/records.yml"

// A Type declares one sort of record.
type Type struct {
	Name     string   `yaml:"-" json:"name"`
	Fields   []string `yaml:"fields" json:"fields"`
	Required []string `yaml:"required" json:"required,omitempty"`
	// Statuses are those that a record can have. It starts with the first.
	Statuses []string `yaml:"statuses" json:"statuses,omitempty"`
	// Shown are the statuses in which a record is part of an agent's context.
	Shown []string `yaml:"shown" json:"shown,omitempty"`
	// Key names the fields that identify an entity. Such a record takes its
	// slug from them, and each put replaces it whole.
	Key []string `yaml:"key" json:"key,omitempty"`
	// Command, if set, is the only writer of such records.
	Command string `yaml:"-" json:"command,omitempty"`
}

// The types that have commands of their own.
const (
	Skill   = "skill"
	Session = "session"
	Task    = "task"
)

func builtIn() Types {
	list := strings.Fields
	return Types{
		{Name: "goal", Fields: list("due priority owner project measure"),
			Statuses: list("active paused done dropped"), Shown: list("active")},
		{Name: "project", Fields: list("repo owner due url"),
			Statuses: list("active paused done archived"), Shown: list("active")},
		{Name: "contact", Fields: list("name role organization email phone handle timezone project"),
			Statuses: list("active archived"), Shown: list("active")},
		{Name: "plan", Fields: list("owner project"), Statuses: list("active draft done dropped")},
		{Name: "state", Fields: list("kind repo id status ci review commit version url project"),
			Required: list("kind id"), Key: list("kind repo id")},
		{Name: Skill, Fields: list("name description"), Required: list("description")},
		{Name: Session, Fields: list("role project opened closed"),
			Statuses: list("open closed"), Command: "git claw record session"},
		{Name: Task, Fields: list("id zone agent model role project parent repo branch base worktree host started ended result pr ci merged"),
			Statuses: list("running done failed"), Command: "git claw task"},
	}
}

// Types are the types of one workspace.
type Types []Type

// ParseTypes returns the built-in types and those in the text of TypesFile.
// An entry with a built-in name adds to that type.
func ParseTypes(source string) (Types, error) {
	types, declared := builtIn(), map[string]Type{}
	decoder := yaml.NewDecoder(strings.NewReader(source))
	decoder.KnownFields(true)
	if !text.Blank(source) {
		if err := decoder.Decode(&declared); err != nil && !errors.Is(err, io.EOF) {
			return types, fmt.Errorf("%s: %s", TypesFile, text.Excerpt(strings.TrimPrefix(err.Error(), "yaml: "), 200))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		more := declared[name]
		for _, word := range slices.Concat([]string{name}, more.Fields, more.Required, more.Statuses, more.Shown, more.Key) {
			if !layout.ValidName(word) || !isKey(word) || word != strings.ToLower(word) {
				return builtIn(), fmt.Errorf("%s: %q is no name; use one word in lower case", TypesFile, word)
			}
		}
		i := slices.IndexFunc(types, func(t Type) bool { return t.Name == name })
		if i < 0 {
			i, types = len(types), append(types, Type{Name: name, Key: more.Key})
		}
		t := &types[i]
		t.Fields = union(t.Fields, slices.Concat(more.Fields, more.Required, more.Key))
		t.Required, t.Statuses, t.Shown = union(t.Required, more.Required), union(t.Statuses, more.Statuses), union(t.Shown, more.Shown)
	}
	return types, nil
}

// Find returns the type of a name, in any letter case and in the plural too.
func (types Types) Find(name string) (Type, error) {
	var names []string
	for _, t := range types {
		if strings.EqualFold(name, t.Name) || strings.EqualFold(name, t.Name+"s") {
			return t, nil
		}
		names = append(names, t.Name)
	}
	return Type{}, fmt.Errorf("unknown record type %q; the types are %s", name, strings.Join(names, ", "))
}

// Path returns the file of a record.
func (t Type) Path(slug string) string { return t.Dir() + "/" + slug + ".md" }

// Dir returns the folder of the type's records.
func (t Type) Dir() string { return layout.RecordsDir + "/" + t.Name }

// Settable returns the keys to which a caller can give a value.
func (t Type) Settable() []string {
	if t.Statuses != nil {
		return union([]string{Title, Status}, t.Fields)
	}
	return union([]string{Title}, t.Fields)
}

// StatusOf returns a record's status. A file that names none has the first.
func (t Type) StatusOf(d Doc) string {
	if t.Statuses == nil {
		return d.Get(Status)
	}
	return cmp.Or(strings.ToLower(d.Get(Status)), t.Statuses[0])
}

// CheckStatus refuses a status that the type does not declare, if it declares any.
func (t Type) CheckStatus(status string) error {
	if t.Statuses != nil && !slices.Contains(t.Statuses, status) {
		return fmt.Errorf("a %s cannot be %q; its statuses are %s", t.Name, status, strings.Join(t.Statuses, ", "))
	}
	return nil
}

// Fill checks fields and sets them. An empty value removes its field.
func (t Type) Fill(d *Doc, fields map[string]string) error {
	known, given := t.Settable(), map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(known, strings.ToLower(key)) {
			return fmt.Errorf("a %s has no field %q; its fields are %s (%s can add more)", t.Name, key, strings.Join(known, ", "), TypesFile)
		}
		given[strings.ToLower(key)] = text.Clean(fields[key])
	}
	for _, key := range known {
		value, ok := given[key]
		switch {
		case key == Status && t.Statuses != nil && (ok || d.Get(Status) == ""):
			value = cmp.Or(strings.ToLower(value), t.Statuses[0])
			if err := t.CheckStatus(value); err != nil {
				return err
			}
		case !ok:
			continue
		case key == "due" && value != "":
			if layout.DateOf(value) == "" {
				return fmt.Errorf("%q is no date; write due=YYYY-MM-DD", value)
			}
		}
		d.Set(key, value)
	}
	for _, key := range t.Required {
		if d.Get(key) == "" {
			return fmt.Errorf("a %s needs the field %s; add %s=VALUE", t.Name, key, key)
		}
	}
	return nil
}
