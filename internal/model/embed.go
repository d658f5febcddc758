package model

import (
	"math"
	"slices"
)

// Embed returns a vector of length 1 for each text. A text that is too long for the model is cut until it fits.
func (s Server) Embed(texts []string) ([][]float32, error) {
	type item struct {
		Index     int
		Embedding []float32
	}
	answer, err := post[struct{ Data []item }](s, "/embeddings", struct {
		Model string   `json:"model"`
		Input []string `json:"input"`
	}{s.Model, texts})
	if tooLong(err) {
		return s.embedLess(texts, err)
	}
	if err != nil {
		return nil, err
	}
	if len(answer.Data) != len(texts) {
		return nil, s.blame(ErrJunk)
	}
	// Some servers answer out of order, and some number nothing.
	slices.SortStableFunc(answer.Data, func(a, b item) int { return a.Index - b.Index })
	vectors := make([][]float32, len(texts))
	for i := range vectors {
		vectors[i] = answer.Data[i].Embedding
		length := math.Sqrt(float64(Dot(vectors[i], vectors[i])))
		if length == 0 || math.IsInf(length, 0) || len(vectors[i]) != len(vectors[0]) {
			return nil, s.blame(ErrJunk)
		}
		for j := range vectors[i] {
			vectors[i][j] /= float32(length)
		}
	}
	return vectors, nil
}

// embedLess halves a batch, or its only text.
func (s Server) embedLess(texts []string, refused error) ([][]float32, error) {
	const anyModelTakes = 60 // characters
	if runes := []rune(texts[0]); len(texts) == 1 && len(runes) <= anyModelTakes {
		return nil, refused
	} else if len(texts) == 1 {
		return s.Embed([]string{string(runes[:len(runes)/2])})
	}
	first, err := s.Embed(texts[:len(texts)/2])
	if err != nil {
		return nil, err
	}
	second, err := s.Embed(texts[len(texts)/2:])
	if err == nil && len(second[0]) != len(first[0]) {
		err = s.blame(ErrJunk)
	}
	return append(first, second...), err
}

// Dot is the cosine of two vectors that Embed returned.
func Dot(a, b []float32) (sum float32) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}
