package index

import (
	"cmp"
	"slices"
	"strings"

	"git-claw/index/chunk"
	"git-claw/index/when"
	"git-claw/internal/layout"
)

// settle puts results in their final order, where a fact stands for the
// entries that it came from, and nothing is said twice.
func (ix *Index) settle(r *ranking, results []*result, f *filter) []*result {
	text := newReading(r.plan)
	var settled []*result
	for _, res := range results {
		if res.file.Class == layout.Curated || res.file.Class == layout.Proposals {
			if res.file.Class == layout.Curated || !quotesALog(res, results) {
				settled = append(settled, res)
			}
			continue
		}
		scope := scope{ix, cmp.Or(res.Stamp.Project, layout.Classify(res.file.Path).Project)}
		facts, replaced := scope.factsFrom(res.Fingerprint)
		merged := false
		for _, n := range facts {
			if fact := ix.load(n); f.admitsFile(fact.file) && f.admits(n) && text.score(fact) {
				fact.score = res.score * r.standing(fact.file)
				fact.minor = fact.minor || res.minor
				// An entry that says much more than its fact is still worth reading.
				settled, merged = append(settled, fact), merged || len(res.matches) <= len(fact.matches) || len(res.Body()) <= 2*len(fact.Body())
			}
		}
		if res.replaced = replaced; replaced {
			res.score /= 2
		} else if facts == nil && len(scope.having(chunk.Source+res.Fingerprint)) > 0 {
			res.score = belowMemory(res.score, results) // its proposal was rejected
		}
		if replaced || !merged {
			settled = append(settled, res)
		}
	}
	return withoutRepeats(settled)
}

// belowMemory lowers a score to just under that of the best fact, unless that matches far less well.
func belowMemory(score float32, results []*result) float32 {
	var best float32
	for _, res := range results {
		if res.file.Class == layout.Curated && !res.minor {
			best = max(best, res.score)
		}
	}
	if best < score/2 {
		return score
	}
	return min(score, best*0.99)
}

// quotesALog reports whether a log entry that ranks as well has all of a proposal's words.
func quotesALog(proposal *result, results []*result) bool {
	quoted := strings.TrimSuffix(strings.TrimSpace(proposal.Body()), ".")
	return slices.ContainsFunc(results, func(res *result) bool {
		return res.file.Class == layout.Log && res.score >= pendingFactor*proposal.score && strings.Contains(res.Body(), quoted)
	})
}

// A scope is the part of the index that bears on a project: its own, and what is global. All of it bears on "".
type scope struct {
	*Index
	project string
}

// factsFrom returns the chunks of curated memory that an entry became, and
// whether they have taken the place of what the entry says.
func (s scope) factsFrom(entry string) (facts []int, replaced bool) {
	if facts = s.having(chunk.Fact + entry); len(facts) > 0 {
		return facts, false
	}
	// The entry may have been a fact word for word, with no proposal naming it as a source.
	added := append(s.keys(chunk.Source+entry, chunk.Adds), entry)
	for _, fact := range added {
		facts = append(facts, s.having(chunk.Fact+fact)...)
	}
	if len(facts) > 0 {
		return facts, false
	}
	for i := 0; i < len(added); i++ {
		for _, successor := range s.keys(chunk.Replaces+added[i], chunk.Adds) {
			if replaced = true; successor != "" && !slices.Contains(added, successor) {
				added, facts = append(added, successor), append(facts, s.having(chunk.Fact+successor)...)
			}
		}
	}
	return facts, replaced
}

func (s scope) having(key string) []int {
	all := withAll(s.store, []string{key})
	if s.project == "" {
		return all
	}
	return slices.DeleteFunc(all, func(n int) bool {
		other := layout.Classify(s.store.FileOf(n).Path).Project
		return other != "" && !strings.EqualFold(other, s.project)
	})
}

// keys returns the values of one kind of key, on the chunks that have another key.
func (s scope) keys(having, prefix string) (values []string) {
	for _, n := range s.having(having) {
		for _, key := range s.store.Chunk(n).Keys {
			if value, ok := strings.CutPrefix(key, prefix); ok && (value != "" || strings.HasPrefix(having, chunk.Replaces)) {
				values = append(values, value)
			}
		}
	}
	return values
}

// withoutRepeats sorts results and drops those that a better one already says.
// The same words on another day are another event, which only moves down.
func withoutRepeats(results []*result) []*result {
	type saying struct {
		text, place string
		day         when.Day
	}
	const short = 40 // bytes, below which "done" means what its heading says
	sortResults(results)
	said, times := map[saying]bool{}, map[string]int{}
	results = slices.DeleteFunc(results, func(res *result) bool {
		s := saying{text: strings.Join(strings.Fields(res.Body()), " "), day: res.file.Day}
		if res.file.Day == 0 {
			s.place = res.file.Path
		}
		if len(s.text) < short {
			s.place += res.Heading
		}
		if said[s] || res.minor && times[s.text] > 0 {
			return true
		}
		said[s] = true
		times[s.text]++
		res.score /= float32(times[s.text])
		return false
	})
	sortResults(results)
	return results
}
