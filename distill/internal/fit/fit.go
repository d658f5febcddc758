package main

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"git-claw/distill/internal/corpus"
	"git-claw/distill/internal/cue"
	"git-claw/distill/internal/model"
	"git-claw/distill/internal/note"
	"git-claw/distill/internal/pick"
)

// How firmly a weight is held to its prior, and in how many workspaces a word must occur to get one.
const (
	featurePull = 20
	wordPull    = 20
	wordSpread  = 4
	rounds      = 150
)

// denseWeight is how much more the dense workspaces count. In the others, what lasts is mostly the longest line of its section.
const denseWeight = 2

// An example is a note with its label.
type example struct {
	note        *note.Note
	label, kind string
	inputs      []input
	listed      bool // in a list of tasks, but not labelled, since a later day reports it done
	weight      float64
}

// An input is a weight's place, and how much it counts for a note.
type input struct {
	at    int
	value float64
}

// answer returns the right answer to a question, unless the example teaches nothing about it.
func (e example) answer(question int) (yes, known bool) {
	switch question {
	case model.Keep:
		return e.label == "keep", true
	case model.Loop:
		return e.label == "loop", e.note.Box == note.NoBox && !e.listed
	}
	return e.kind == model.Kinds()[question-model.FirstKind], e.kind != ""
}

// examples returns the notes that are not arguable, and the words that are widespread among them.
func examples(workspaces []corpus.Workspace) (all []example, words []string) {
	spread := map[string]int{}
	for _, w := range workspaces {
		seen := map[string]bool{}
		for _, day := range w.Days {
			for _, n := range note.Split(day.Entries) {
				e := example{note: n, weight: 1}
				if strings.Contains(w.Name, "-dense-") {
					e.weight = denseWeight
				}
				for _, l := range day.Labels {
					if l.Line <= n.EndLine && n.Line <= l.EndLine {
						e.label, e.kind = l.Name, l.Kind
					}
				}
				if e.label == "either" || !pick.Eligible(n) {
					continue
				}
				e.listed = e.label == "" && n.Lead().Has(cue.Todo) && n.Cues.And(note.Passing()).Len() == 0
				all = append(all, e)
				for _, word := range n.Words {
					if !seen[word] {
						seen[word] = true
						spread[word]++
					}
				}
			}
		}
	}
	maps.DeleteFunc(spread, func(_ string, n int) bool { return n < wordSpread })
	return all, slices.Sorted(maps.Keys(spread))
}

// fit returns a logistic regression for each question.
func fit(workspaces []corpus.Workspace, prior *model.Model) *model.Model {
	all, words := examples(workspaces)
	features := len(prior.Features)
	for i := range all {
		e := &all[i]
		for _, f := range e.note.Features(nil) {
			e.inputs = append(e.inputs, input{int(f), 1})
		}
		for _, word := range e.note.Words {
			if at, ok := slices.BinarySearch(words, word); ok {
				e.inputs = append(e.inputs, input{features + at, float64(model.WordShare(e.note))})
			}
		}
	}
	weights := append(slices.Clone(prior.Features), make([]model.Scores, len(words))...)
	for question := range model.Questions {
		descend(all, question, weights, features)
	}
	m := &model.Model{Features: weights[:features], Words: map[string]*model.Scores{}}
	for i, word := range words {
		m.Words[word] = &weights[features+i]
	}
	return m
}

// descend moves one question's weights from their priors to the best fit, by gradient descent with Adam's steps.
func descend(all []example, question int, weights []model.Scores, features int) {
	size := len(weights)
	moved, gradient, mean, square := make([]float64, size), make([]float64, size), make([]float64, size), make([]float64, size)
	for round := range rounds {
		for i := range gradient {
			if gradient[i] = featurePull * moved[i]; i >= features {
				gradient[i] = wordPull * moved[i]
			}
		}
		for _, e := range all {
			yes, known := e.answer(question)
			if !known {
				continue
			}
			var sum float64
			for _, in := range e.inputs {
				sum += in.value * (float64(weights[in.at][question]) + moved[in.at])
			}
			miss := model.Chance(sum)
			if yes {
				miss--
			}
			for _, in := range e.inputs {
				gradient[in.at] += e.weight * miss * in.value
			}
		}
		step := 0.05 * float64(rounds-round) / float64(rounds)
		for i, g := range gradient {
			mean[i], square[i] = 0.8*mean[i]+0.2*g, 0.9*square[i]+0.1*g*g
			moved[i] -= step * mean[i] / (math.Sqrt(square[i]) + 1e-3)
		}
	}
	for i := range weights {
		weights[i][question] += float32(moved[i])
	}
}

// format writes a model as model.Parse reads it, without the weights that are next to nothing.
func format(m *model.Model) string {
	var out strings.Builder
	fmt.Fprintf(&out, "// Written by `go run ./distill/internal/fit`. Columns: keep loop %s\n", strings.Join(model.Kinds(), " "))
	line := func(name string, weights model.Scores) {
		if slices.Max(weights[:]) < 0.03 && slices.Min(weights[:]) > -0.03 {
			return
		}
		out.WriteString(name)
		for _, w := range weights {
			out.WriteString(" " + strconv.FormatFloat(math.Round(100*float64(w))/100+0, 'f', -1, 64))
		}
		out.WriteString("\n")
	}
	for i, name := range note.FeatureNames() {
		line(name, m.Features[i])
	}
	for _, word := range slices.Sorted(maps.Keys(m.Words)) {
		line(model.WordPrefix+word, *m.Words[word])
	}
	return out.String()
}
