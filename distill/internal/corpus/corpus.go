// Package corpus reads labelled logs and scores line ranges against their labels.
//
// A workspace is a txtar file of days. A label ends the first line of what it
// marks: @@keep:KIND, @@loop or @@either. @@+ extends the label above.
package corpus

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"git-claw/distill/internal/pick"
	"git-claw/internal/markdown"
)

// A Workspace is the logs of one agent.
type Workspace struct {
	Name string
	Days []Day
}

// A Day is one log, without its labels in the text.
type Day struct {
	Path, Text string
	Entries    []markdown.Entry
	Labels     []Label
}

// A Label marks lines as "keep", "loop" or "either", which is not scored.
type Label struct {
	Name, Kind    string
	Line, EndLine int
}

// Read returns the workspaces in a folder.
func Read(dir string) ([]Workspace, error) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.txtar"))
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s holds no .txtar file", dir)
	}
	var all []Workspace
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			return nil, err
		}
		w := Workspace{Name: strings.TrimSuffix(filepath.Base(path), ".txtar")}
		for _, file := range archive.Files {
			day := unlabel(string(file.Data))
			day.Path = "memory/" + file.Name
			if day.Entries, err = markdown.Parse(day.Text); err != nil {
				return nil, fmt.Errorf("%s, %s: %w", path, file.Name, err)
			}
			w.Days = append(w.Days, day)
		}
		all = append(all, w)
	}
	return all, nil
}

func unlabel(text string) (day Day) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		at := strings.LastIndex(line, " @@")
		if at < 0 {
			continue
		}
		switch name, kind, _ := strings.Cut(strings.TrimSpace(line[at+3:]), ":"); {
		case name == "+" && len(day.Labels) > 0:
			day.Labels[len(day.Labels)-1].EndLine = i + 1
		case name == "keep", name == "loop", name == "either":
			day.Labels = append(day.Labels, Label{name, kind, i + 1, i + 1})
		default:
			continue
		}
		lines[i] = line[:at]
	}
	day.Text = strings.Join(lines, "\n")
	return day
}

// judge returns the labels of that name which a range of lines finds. It finds
// none unless they cover a third of it, so a wide range gains nothing. It is
// wrong if it finds none and touches nothing arguable.
func (d Day) judge(name string, line, endLine int) (found []Label, wrong bool) {
	covered, arguable := 0, false
	for _, l := range d.Labels {
		if overlap := min(l.EndLine, endLine) - max(l.Line, line) + 1; overlap > 0 && l.Name == name {
			found, covered = append(found, l), covered+overlap
		} else if overlap > 0 && l.Name == "either" {
			arguable = true
		}
	}
	if 3*covered > endLine-line {
		return found, false
	}
	return nil, !arguable
}

// A Tally counts labels found and missed, and wrong ranges.
type Tally struct{ Found, Missed, Wrong int }

// Count adds what was picked from a day as the label of that name, and describes the mistakes.
func (t *Tally) Count(d Day, name string, picked []pick.Statement) (mistakes []string) {
	found := map[Label]bool{}
	for _, s := range picked {
		labels, wrong := d.judge(name, s.Line, s.EndLine)
		for _, l := range labels {
			found[l] = true
		}
		if wrong {
			t.Wrong++
			mistakes = append(mistakes, fmt.Sprintf("%s:%d wrong %s %.2f: %s", d.Path, s.Line, name, s.Chance, s.Text))
		}
	}
	for _, l := range d.Labels {
		if l.Name == name && !found[l] {
			t.Missed++
			mistakes = append(mistakes, fmt.Sprintf("%s:%d missed %s: %s", d.Path, l.Line, name, strings.Split(d.Text, "\n")[l.Line-1]))
		}
	}
	t.Found += len(found)
	return mistakes
}

// Precision is the share of what was picked that was right.
func (t Tally) Precision() float64 { return float64(t.Found) / float64(max(1, t.Found+t.Wrong)) }

// Recall is the share of the labels that were found.
func (t Tally) Recall() float64 { return float64(t.Found) / float64(max(1, t.Found+t.Missed)) }
