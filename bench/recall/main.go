// Recall measures how much of the evidence for a question comes back from a search.
//
//	go run ./bench/recall                   questions.tsv, over agents' notes
//	go run ./bench/recall locomo10.json     the conversations of LoCoMo
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"git-claw/index"
	"git-claw/internal/text"
)

const notesFolder = "distill/testdata/train"

func main() {
	verbose := flag.Bool("v", false, "list the questions whose evidence did not all come back")
	var m meaning
	flag.StringVar(&m.url, "embed", "", "also rank by meaning, with the server at this `URL`")
	flag.StringVar(&m.model, "model", "all-minilm", "the embedding model")
	flag.Parse()
	if err := run(flag.Args(), m, *verbose); err != nil {
		fmt.Fprintln(os.Stderr, "recall:", err)
		os.Exit(1)
	}
}

func run(files []string, m meaning, verbose bool) error {
	sets, err := readLoCoMo(files)
	if len(files) == 0 {
		sets, err = readNotes(notesFolder)
	}
	if err != nil {
		return err
	}
	total, err := measure(sets, m, verbose)
	if err != nil {
		return err
	}
	n := float64(total.questions)
	fmt.Printf("%d questions, in-2000-chars %.3f, in-500-chars %.3f, lines@10 %.3f, reciprocal rank %.3f\n",
		total.questions, total.in2000/n, total.in500/n, total.lines10/n, total.reciprocal/n)
	return nil
}

func measure(sets []set, m meaning, verbose bool) (total scores, err error) {
	for _, s := range sets {
		err := s.indexed(func(ix *index.Index) error {
			return m.rankings(ix, s.questions, func(q question, second func(func(int) bool) []index.Ranked) {
				got := s.ask(ix, q, second)
				if total.add(got); verbose && got.in2000 < 1 {
					fmt.Printf("%.2f  %s  %v\n", got.in2000, q.text, q.evidence)
				}
			})
		})
		if err != nil {
			return total, err
		}
	}
	return total, nil
}

// indexed lays the set out as a workspace and calls use with its index.
func (s set) indexed(use func(*index.Index) error) error {
	root, err := os.MkdirTemp("", "recall")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	for path, lines := range s.files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(root, path)), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(root, path), []byte(text.Join(lines)), 0o600); err != nil {
			return err
		}
	}
	return index.Read(index.Source{Root: root, Cache: filepath.Join(root, ".cache")}, use)
}
