package main

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"git-claw/internal/text"
)

// A model wrote these questions and labelled their evidence. Each line has a
// log's name, a question, and words of each line that answers it, with tabs between them.
//
//go:embed questions.tsv
var notesQuestions string

// readNotes makes one workspace of all the logs in dir, so that each agent's
// notes stand among those of the others. They are the ones that distillation is trained on.
func readNotes(dir string) ([]set, error) {
	s := set{files: map[string][]string{}}
	paths, _ := filepath.Glob(filepath.Join(dir, "*.txtar"))
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			return nil, err
		}
		for _, file := range archive.Files {
			lines := text.Lines(string(file.Data))
			for i := range lines {
				lines[i], _, _ = strings.Cut(lines[i], " @@")
			}
			s.files[logs+strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+file.Name] = lines
		}
	}
	for _, line := range text.Lines(notesQuestions) {
		fields := strings.Split(line, "\t")
		q := question{text: fields[1]}
		for _, words := range fields[2:] {
			found := s.find(logs+fields[0]+"/", words)
			if len(found) == 0 {
				return nil, fmt.Errorf("no line of %s.txtar in %s has %q", fields[0], dir, words)
			}
			q.evidence = append(q.evidence, found...)
		}
		s.questions = append(s.questions, q)
	}
	return []set{s}, nil
}

// find returns the lines below a folder that have these words.
func (s set) find(folder, words string) (found []place) {
	for path, lines := range s.files {
		for i, line := range lines {
			if strings.HasPrefix(path, folder) && strings.Contains(line, words) {
				found = append(found, place{path, i + 1})
			}
		}
	}
	return found
}
