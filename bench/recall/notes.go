package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"git-claw/internal/text"
)

// A model wrote these questions and labelled their evidence. Each line has a
// workspace, a question and its evidence as DATE:LINE, with tabs between them.
//
//go:embed questions.tsv
var notesQuestions string

// readNotes pairs the questions with the daily logs in the subfolders of dir.
func readNotes(dir string) (sets []set, err error) {
	workspace := ""
	for _, line := range text.Lines(notesQuestions) {
		fields := strings.Split(line, "\t")
		if fields[0] != workspace {
			files, err := readLogs(filepath.Join(dir, fields[0]))
			if err != nil {
				return nil, err
			}
			workspace, sets = fields[0], append(sets, set{files: files})
		}
		q := question{text: fields[1]}
		for _, evidence := range fields[2:] {
			day, number, _ := strings.Cut(evidence, ":")
			n, err := strconv.Atoi(number)
			if err != nil {
				return nil, fmt.Errorf("questions.tsv: %w", err)
			}
			q.evidence = append(q.evidence, place{logs + day + ".md", n})
		}
		sets[len(sets)-1].questions = append(sets[len(sets)-1].questions, q)
	}
	return sets, nil
}

func readLogs(dir string) (map[string][]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	files := map[string][]string{}
	for _, e := range entries {
		content, err := text.ReadFile(filepath.Join(dir, e.Name()))
		if err != nil {
			return nil, err
		}
		files[logs+e.Name()] = text.Lines(text.Decode(content))
	}
	return files, nil
}
