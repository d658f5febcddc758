package memory

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"git-claw/distill/similar"
	"git-claw/index/vector"
	"git-claw/internal/model"
)

// alikeInMeaning adds to what words found the facts that the embedding model finds near, if there is one.
func (v *View) alikeInMeaning(p Proposal, facts []placedFact, found []Alike) []Alike {
	const near, veryNear = 0.5, 0.78
	e, err := v.w.embedder()
	failed := &v.w.searcher.embedFailed
	// A queue is reviewed one by one, and must not wait for a dead server each time.
	if e == nil || len(facts) == 0 || time.Since(time.Unix(failed.Load(), 0)) < 5*time.Minute {
		return found
	}
	texts := make([]string, len(facts))
	for i, f := range facts {
		texts[i] = v.masked(f.Says())
	}
	var nearness map[string]float32
	if err == nil {
		nearness, err = e.nearness(v.masked(p.Content), texts)
	}
	if err != nil {
		failed.Store(time.Now().Unix())
		v.w.Notice(v.masked("compared by words alone: " + oneLine(err)))
		return found
	}
	var order []int
	for i, f := range facts {
		if nearness[texts[i]] >= near && !slices.Contains(p.Replaces, f.Text) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(nearness[texts[b]], nearness[texts[a]]) })
	for _, i := range order[:min(len(order), maxAlike)] {
		f := facts[i]
		relation := relationName(similar.Near(similar.Prepare(p.Content), similar.Prepare(texts[i]), nearness[texts[i]] >= veryNear))
		if at := slices.IndexFunc(found, func(a Alike) bool { return a.Path == f.path && a.Line == f.Line }); at < 0 {
			found = append(found, Alike{f.path, f.Line, f.Says(), relation})
		} else if found[at].Relation == relationName(similar.Related) {
			found[at].Relation = relation
		}
	}
	loose := func(a Alike) bool { return a.Relation == relationName(similar.Related) }
	found = append(slices.DeleteFunc(slices.Clone(found), loose), slices.DeleteFunc(found, func(a Alike) bool { return !loose(a) })...)
	return found[:min(len(found), maxAlike)]
}

// nearness compares a text with others: 1 for the same, and 0 for what this model gives texts that have nothing in
// common. Of those that have no vector, it embeds as many as the time of one request allows, and keeps them.
func (e *embedder) nearness(text string, others []string) (map[string]float32, error) {
	end := time.Now().Add(e.Limit)
	vectors, err := e.EmbedMost(e.prefixed([]string{text, "The violin was tuned before the concert.", "Glaciers carve valleys over millennia."}))
	if err != nil {
		return nil, err
	}
	cache := vector.Open(e.dir)
	defer cache.Close()
	if err := cache.Fits(vectors[0]); err != nil {
		return nil, err
	}
	cosines, missing := cache.Cosines(vectors[0], others)
	if len(missing) > 0 && cache.Lock(false) == nil {
		for texts := range slices.Chunk(missing, batch) {
			if time.Now().After(end) {
				break
			}
			if err := e.add(cache, texts); err != nil {
				return nil, err
			}
		}
		more, _ := cache.Cosines(vectors[0], missing)
		maps.Copy(cosines, more)
	}
	base := min(model.Dot(vectors[0], vectors[1]), model.Dot(vectors[0], vectors[2]), 0.99)
	for s, cosine := range cosines {
		cosines[s] = (cosine - base) / (1 - base)
	}
	return cosines, nil
}
