package similar

import "slices"

// A step is a word or sign of a text, in its place.
type step struct {
	key           uint32
	sort          sort
	name, capital bool
}

type sort uint8

const (
	thing    sort = iota // a term
	when                 // a term that gives a time
	function             // a word such as "from" or "not"
	copula               // "is", or a colon
	link                 // "and", or a comma: what it joins may stand in any order
)

// A slot is where a term first stands.
type slot struct {
	at     int
	sort   sort
	before sort
	// The key of the word before it, and of the last one that its text has only once.
	// Each is 0 at the start of a clause, and for a word that the other text lacks.
	after [2]uint32
}

func counts(steps []step) map[uint32]int {
	n := make(map[uint32]int, len(steps))
	for _, s := range steps {
		n[s.key]++
	}
	return n
}

func slots(steps []step, own, other map[uint32]int) map[uint32]slot {
	found, next := make(map[uint32]slot, len(steps)), slot{before: link}
	for i, s := range steps {
		key := s.key
		if _, seen := found[key]; !seen && s.sort <= when && other[key] > 0 {
			next.at, next.sort = i, s.sort
			found[key] = next
		}
		if s.sort == link || other[key] == 0 {
			key = 0
		}
		if next.before, next.after[0] = s.sort, key; s.sort == link || own[s.key] == 1 {
			next.after[1] = key
		}
	}
	return found
}

// reverses reports whether two terms have traded places, as in "from A to B" and
// "from B to A". A phrase that moves with its preposition has traded with nothing.
func reverses(a, b Text) bool {
	if slices.Equal(a.steps, b.steps) {
		return false
	}
	type move struct {
		reach    int
		sort     sort
		from, to uint32
	}
	inA, inB := counts(a.steps), counts(b.steps)
	was, is := slots(a.steps, inA, inB), slots(b.steps, inB, inA)
	// "Ann is the lead" may be turned round, unlike "Ann is Bob's lead", whose end stays.
	turned := lastTerm(a.steps) != lastTerm(b.steps)
	free := func(x, y slot) bool {
		if x.at > y.at {
			x, y = y, x
		}
		return y.before == link || y.before == copula && x.after[0] == 0 && turned
	}
	moved := map[move]uint32{}
	for _, s := range a.steps {
		old, shared := was[s.key]
		now := is[s.key]
		for reach, from := range old.after {
			to := now.after[reach]
			// A time trades places only with a time.
			if !shared || from == to || from != 0 && to != 0 && (old.before == when) != (now.before == when) {
				continue
			}
			if other, ok := moved[move{reach, old.sort, to, from}]; ok && !free(old, was[other]) && !free(now, is[other]) {
				return true
			}
			moved[move{reach, old.sort, from, to}] = s.key
		}
	}
	return false
}

func lastTerm(steps []step) uint32 {
	for _, s := range slices.Backward(steps) {
		if s.sort <= when {
			return s.key
		}
	}
	return 0
}

// renames reports whether a claim has another word where its source has a name.
func renames(claim, source Text) bool {
	inClaim, inSource := counts(claim.steps), counts(source.steps)
	for _, side := range []int{-1, 1} {
		lost := map[uint32]step{} // by its neighbour
		for i, s := range source.steps {
			if at := i + side; s.capital && inClaim[s.key] == 0 && at >= 0 && at < len(source.steps) && source.steps[at].sort != link {
				lost[source.steps[at].key] = s
			}
		}
		for i, s := range claim.steps {
			if at := i + side; s.sort == thing && inSource[s.key] == 0 && at >= 0 && at < len(claim.steps) {
				if old, ok := lost[claim.steps[at].key]; ok && (s.capital || old.name && claim.steps[at].sort == thing) {
					return true
				}
			}
		}
	}
	return false
}
