// Package model scores a note by adding up the weights of its features.
package model

import (
	_ "embed"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"git-claw/distill/internal/note"
)

// The questions that a model answers, each in log-odds. Those after Loop tell the kinds of a kept note apart.
const (
	Keep = iota
	Loop
	FirstKind
	Questions = FirstKind + 5
)

// Kinds returns the kinds, in the order of their questions.
func Kinds() []string { return []string{"fact", "preference", "decision", "procedure", "lesson"} }

// Scores holds one number for each question.
type Scores [Questions]float32

// A Model holds the weights of features and of single words.
type Model struct {
	Features []Scores
	Words    map[string]*Scores
}

// Weights is the text of the model that is built in. The command in ../fit writes it.
//
//go:embed weights.txt
var Weights string

// Default returns the model that is built in.
var Default = sync.OnceValue(func() *Model {
	m, err := Parse(Weights)
	if err != nil {
		panic(err) // the text is embedded, and a test parses it
	}
	return m
})

// WordPrefix starts the name of a word's line.
const WordPrefix = "word:"

// Parse reads lines that each hold a name and its weights. Weights left out at the end are 0.
func Parse(text string) (*Model, error) {
	index := map[string]int{}
	for i, name := range note.FeatureNames() {
		index[name] = i
	}
	m := &Model{Features: make([]Scores, len(index)), Words: map[string]*Scores{}}
	for n, line := range strings.Split(text, "\n") {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "//" {
			continue
		}
		weights := new(Scores)
		if word, ok := strings.CutPrefix(fields[0], WordPrefix); ok {
			m.Words[word] = weights
		} else if i, ok := index[fields[0]]; ok && len(fields) <= 1+Questions {
			weights = &m.Features[i]
		} else {
			return nil, fmt.Errorf("line %d: %q is no feature with up to %d weights", n+1, fields[0], Questions)
		}
		for q, field := range fields[1:min(len(fields), 1+Questions)] {
			w, err := strconv.ParseFloat(field, 32)
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", n+1, err)
			}
			weights[q] = float32(w)
		}
	}
	return m, nil
}

// WordShare is how much each word of a note counts, so that a long note does not win by its length.
func WordShare(n *note.Note) float32 { return float32(3 / math.Sqrt(float64(len(n.Words)+4))) }

// Score answers the questions for a note with these features.
func (m *Model) Score(n *note.Note, features []note.Feature) (s Scores) {
	for _, f := range features {
		for q, w := range &m.Features[f] {
			s[q] += w
		}
	}
	share := WordShare(n)
	for _, word := range n.Words {
		if weights := m.Words[word]; weights != nil {
			for q, w := range weights {
				s[q] += share * w
			}
		}
	}
	return s
}

// Chance turns log-odds into a probability.
func Chance(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }
