package main

import (
	"math"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

	"git-claw/index"
	"git-claw/index/vector"
	"git-claw/internal/model"
)

// meaning ranks by a model's vectors, which stay in the user's cache folder from one run to the next.
type meaning struct{ url, model string }

// rankings embeds an index, and calls use with each question's second ranking, which is nil without a model.
func (m meaning) rankings(ix *index.Index, questions []question, use func(q question, second func(func(int) bool) []index.Ranked)) error {
	if m.url == "" {
		for _, q := range questions {
			use(q, nil)
		}
		return nil
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	server := model.Server{URL: m.url, Model: m.model, Limit: 10 * time.Minute, Retries: 4}
	cache := vector.Open(filepath.Join(dir, "git-claw-recall", url.QueryEscape(m.model)))
	defer cache.Close()
	if err := cache.Lock(true); err != nil {
		return err
	}
	missing, _, _ := cache.Match(ix, math.MaxInt)
	for texts := range slices.Chunk(missing, 32) {
		vectors, err := server.Embed(texts)
		if err == nil {
			err = cache.Add(texts, vectors)
		}
		if err != nil {
			return err
		}
	}
	if err := cache.Save(); err != nil {
		return err
	}
	for _, q := range questions {
		query, err := server.Embed([]string{q.text})
		if err == nil {
			err = cache.Fits(query[0])
		}
		if err != nil {
			return err
		}
		use(q, func(admits func(int) bool) []index.Ranked { return cache.Rank(query[0], admits) })
	}
	return nil
}
