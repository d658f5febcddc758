package model

import (
	"errors"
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
	return s.inHalves(texts, s.Embed)
}

func (s Server) inHalves(texts []string, embed func([]string) ([][]float32, error)) ([][]float32, error) {
	first, err := embed(texts[:len(texts)/2])
	if err != nil {
		return nil, err
	}
	second, err := embed(texts[len(texts)/2:])
	if err == nil && len(second[0]) != len(first[0]) {
		err = s.blame(ErrJunk)
	}
	return append(first, second...), err
}

// EmbedMost is Embed, but gives a vector of zeros to a text that the server refuses while it takes others.
func (s Server) EmbedMost(texts []string) ([][]float32, error) {
	vectors, err := s.Embed(texts)
	if !refused(err) {
		return vectors, err
	}
	other, down := s.Embed([]string{"Any model takes this text."})
	if down != nil {
		return nil, err
	}
	if len(texts) > 1 {
		return s.inHalves(texts, s.EmbedMost)
	}
	if vectors, err = s.Embed(texts); refused(err) { // again, so it was no passing trouble
		return [][]float32{make([]float32, len(other[0]))}, nil
	}
	return vectors, err
}

// refused reports a failure that the input may have caused.
func refused(err error) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && !r.busy() || errors.Is(err, ErrJunk)
}

// Dot is the cosine of two vectors that Embed returned.
func Dot(a, b []float32) (sum float32) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}
