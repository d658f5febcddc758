package memory

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/proposal"
	"git-claw/internal/source"
	"git-claw/internal/text"
)

// memories returns the curated files of projects, where "" stands for the global ones. New facts go into the first.
func (v *View) memories(projects ...string) (paths []string) {
	for _, project := range projects {
		if paths = append(paths, v.spelled(layout.MemoryOf(project))); project != "" {
			continue
		}
		inner := v.spelled(layout.Dir("") + "/" + layout.MemoryFile)
		if source, err := v.current(inner); source != "" || err != nil {
			paths = append(paths, inner)
		}
	}
	return paths
}

// facts returns the entries of a curated file that a proposal can replace.
func (v *View) facts(path string) ([]proposal.Known, error) {
	memory, err := v.Read(path)
	if err != nil {
		return nil, err
	}
	facts, err := proposal.Facts(memory)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return facts, nil
}

// A placedFact knows its file.
type placedFact struct {
	proposal.Known
	path string
}

// factsIn returns the facts of several files.
func (v *View) factsIn(paths []string) (placed []placedFact, err error) {
	for _, path := range paths {
		facts, err := v.facts(path)
		if err != nil {
			return nil, err
		}
		for _, k := range facts {
			placed = append(placed, placedFact{k, path})
		}
	}
	return placed, nil
}

// ref reads PATH:LINE. A path in the workspace may also start with ./ or be absolute.
func (w *Workspace) ref(name string) Source {
	ref := source.Parse(strings.TrimPrefix(name, "./"))
	if filepath.IsAbs(ref.Path) {
		if f := w.classify(ref.Path); f.Class != layout.Foreign {
			ref.Path = f.Path
		}
	}
	return ref
}

// named returns the one fact that a name stands for, or the zero value if none does.
func (v *View) named(name string, facts []placedFact) (placedFact, error) {
	ref, lower := v.w.ref(name), strings.ToLower(strings.Join(strings.Fields(name), " "))
	says := func(k placedFact) string { return strings.ToLower(strings.Join(strings.Fields(k.Says()), " ")) }
	var written Proposal
	if len(name) >= 4 && (strings.Trim(lower, "0123456789abcdef") == "" || strings.HasPrefix(lower, "prop-")) && layout.ValidName(name) {
		if found, err := v.Find(name); err == nil {
			written = found[0]
		}
	}
	spelledSo := slices.ContainsFunc(facts, func(k placedFact) bool { return k.path == ref.Path })
	entry, words := written.Entry(), strings.Fields(lower)
	for _, fits := range []func(placedFact) bool{
		func(k placedFact) bool { return strings.EqualFold(k.Key, name) },
		func(k placedFact) bool { return k.Text == entry && strings.EqualFold(k.path, written.Target()) },
		func(k placedFact) bool {
			return (ref.Path == k.path || !spelledSo && strings.EqualFold(ref.Path, k.path)) && k.Line <= ref.Line && ref.Line <= k.EndLine
		},
		func(k placedFact) bool {
			label, _, _ := strings.Cut(strings.ReplaceAll(says(k), "**", ""), ":")
			return label == lower
		},
		func(k placedFact) bool { return strings.Contains(says(k), lower) || k.Text == name },
		func(k placedFact) bool { // every word, in any order
			said := " " + strings.NewReplacer("*", "", "`", "").Replace(says(k))
			return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(said, " "+word) })
		},
	} {
		matches := slices.DeleteFunc(slices.Clone(facts), func(k placedFact) bool { return lower == "" || !fits(k) })
		if len(matches) > 0 && !slices.ContainsFunc(matches, func(k placedFact) bool { return k.Text != matches[0].Text || k.path != matches[0].path }) {
			return matches[0], nil
		}
		if len(matches) > 1 {
			cause := fmt.Sprintf("%q fits %d facts:", v.masked(name), len(matches))
			for _, k := range matches[:min(len(matches), 5)] {
				cause += fmt.Sprintf("\n  %s:%d %s", k.path, k.Line, text.Excerpt(k.Says(), 70))
			}
			return placedFact{}, fault.Failed.New(cause, "name one by PATH:LINE")
		}
	}
	return placedFact{}, nil
}
