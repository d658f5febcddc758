// Command fit fits the weights of the built-in model to the labelled logs, or scores it.
// Run it from the repository's root:
//
//	go run ./distill/internal/fit           write distill/internal/model/weights.txt
//	go run ./distill/internal/fit -cross    score each workspace with weights fitted on the others
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"

	"git-claw/distill/internal/corpus"
	"git-claw/distill/internal/model"
	"git-claw/distill/internal/note"
	"git-claw/distill/internal/pick"
)

// priors are weights set by hand. The fit starts from them, and leaves them only as far as the labels demand.
//
//go:embed priors.txt
var priors string

func main() {
	cross := flag.Bool("cross", false, "cross-validate by workspace")
	only := flag.String("only", "", "score only the workspaces whose name has this `text`")
	verbose := flag.Bool("v", false, "list each mistake")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*cross, *only, *verbose); err != nil {
		log.Fatal(err)
	}
}

func run(cross bool, only string, verbose bool) error {
	workspaces, err := corpus.Read("distill/testdata/train")
	if err != nil {
		return err
	}
	prior, err := model.Parse(priors)
	if err != nil {
		return fmt.Errorf("priors.txt: %w", err)
	}
	if !cross {
		return os.WriteFile("distill/internal/model/weights.txt", []byte(format(fit(workspaces, prior))), 0o644)
	}
	models := make([]*model.Model, 6)
	for fold := range models {
		var others []corpus.Workspace
		for i, w := range workspaces {
			if i%len(models) != fold {
				others = append(others, w)
			}
		}
		models[fold] = fit(others, prior)
	}
	report(workspaces, models, only, verbose)
	return nil
}

// report scores the workspaces at the built-in thresholds and around them. They take the models in turn.
func report(workspaces []corpus.Workspace, models []*model.Model, only string, verbose bool) {
	for _, shift := range []float64{-0.2, -0.1, 0, 0.1, 0.2, 0.4} {
		picker := pick.Default()
		picker.Keep, picker.Task = picker.Keep+shift, picker.Task+shift
		var keep, tasks corpus.Tally
		for i, w := range workspaces {
			if !strings.Contains(w.Name, only) {
				continue
			}
			picker.Model = models[i%len(models)]
			for _, day := range w.Days {
				picks := picker.Pick(note.Split(day.Entries))
				mistakes := append(keep.Count(day, "keep", picks.Keep), tasks.Count(day, "loop", picks.Tasks)...)
				if verbose && shift == 0 && mistakes != nil {
					fmt.Println(w.Name + " " + strings.Join(mistakes, "\n"+w.Name+" "))
				}
			}
		}
		fmt.Printf("proposals from %.2f: precision %.2f, recall %.2f of %d; loops from %.2f: precision %.2f, recall %.2f of %d\n",
			picker.Keep, keep.Precision(), keep.Recall(), keep.Found+keep.Missed, picker.Task, tasks.Precision(), tasks.Recall(), tasks.Found+tasks.Missed)
	}
}
