// Recall measures how much of the evidence for a question comes back from a search.
//
//	go run ./bench/recall locomo10.json     the conversations of LoCoMo
//	go run ./bench/recall -notes FOLDER     questions.tsv, over the logs in FOLDER
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"git-claw/index"
	"git-claw/internal/text"
)

func main() {
	notes := flag.String("notes", "", "a `folder` with the logs that questions.tsv asks about, one workspace to a subfolder")
	verbose := flag.Bool("v", false, "list the questions whose evidence did not all come back")
	flag.Parse()
	if *notes == "" && flag.NArg() == 0 {
		fmt.Fprintln(os.Stderr, "usage: recall [-v] [-notes FOLDER] [LOCOMO.json ...]")
		os.Exit(2)
	}
	if err := run(*notes, flag.Args(), *verbose); err != nil {
		fmt.Fprintln(os.Stderr, "recall:", err)
		os.Exit(1)
	}
}

func run(notes string, files []string, verbose bool) error {
	if len(files) > 0 {
		sets, err := readLoCoMo(files)
		if err == nil {
			err = report("LoCoMo", sets, verbose)
		}
		if err != nil {
			return err
		}
	}
	if notes == "" {
		return nil
	}
	sets, err := readNotes(notes)
	if err != nil {
		return err
	}
	return report("notes", sets, verbose)
}

func report(name string, sets []set, verbose bool) error {
	var total scores
	for _, s := range sets {
		err := s.indexed(func(ix *index.Index) error {
			for _, q := range s.questions {
				got, err := s.ask(ix, q)
				if err != nil {
					return err
				}
				if total.add(got); verbose && got.in2000 < 1 {
					fmt.Printf("%.2f  %s  %v\n", got.in2000, q.text, q.evidence)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	n := float64(total.questions)
	fmt.Printf("%s: %d questions, in-2000-chars %.3f, in-500-chars %.3f, lines@10 %.3f, reciprocal rank %.3f\n",
		name, total.questions, total.in2000/n, total.in500/n, total.lines10/n, total.reciprocal/n)
	return nil
}

// indexed lays the set out as a workspace and calls use with its index.
func (s set) indexed(use func(*index.Index) error) error {
	root, err := os.MkdirTemp("", "recall")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	if err := os.MkdirAll(filepath.Join(root, logs), 0o700); err != nil {
		return err
	}
	for path, lines := range s.files {
		if err := os.WriteFile(filepath.Join(root, path), []byte(text.Join(lines)), 0o600); err != nil {
			return err
		}
	}
	return index.Read(index.Source{Root: root, Cache: filepath.Join(root, ".cache")}, use)
}
