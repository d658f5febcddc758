package similar

import (
	"slices"
	"strings"
)

// Supported reports whether a claim says only what the cited text does. Each of
// its values and most of its words must stand there or in the headings, and it
// must not turn a yes into a no, or swap two things. A name may come from the
// text around, as for a "she", but not in the place of another.
func Supported(claim, cited, headings string, around Text) bool {
	c, source, above := Prepare(claim), Prepare(cited), Prepare(headings)
	shared, foreign := 0, 0
	for _, t := range c.terms {
		switch {
		case source.has(t):
			shared++
		case above.has(t):
		case t.value != 0 || t.decisive && !around.has(t):
			return false
		default:
			foreign++
		}
	}
	if shared < 2 || 2*foreign > shared || c.negated && !source.negated || reverses(c, source) || renames(c, source) {
		return false
	}
	if c.negated {
		return true
	}
	// "X is not it; use Y" supports "use Y", and not "X is it".
	denied := 0
	for _, sentence := range strings.FieldsFunc(strings.ReplaceAll(cited, ". ", "\n"), func(r rune) bool { return strings.ContainsRune("\n,;!?—。，；！？", r) }) {
		if clause := Prepare(sentence); clause.negated {
			denied = max(denied, c.Len()-len(slices.DeleteFunc(slices.Clone(c.terms), clause.has)))
		}
	}
	return 3*denied < 2*shared
}

func (t Text) has(wanted term) bool {
	_, found := slices.BinarySearchFunc(t.terms, wanted.key, func(a term, key uint32) int { return int(int64(a.key) - int64(key)) })
	return found
}

// Near says how two texts stand that a model finds near in meaning. A model
// hardly sees a changed number or a "not", and words do.
func Near(a, b Text, veryNear bool) Relation {
	var onlyA, onlyB side
	for _, t := range a.terms {
		if !b.has(t) {
			onlyA.add(t)
		}
	}
	for _, t := range b.terms {
		if !a.has(t) {
			onlyB.add(t)
		}
	}
	switch {
	case onlyA.contrast && onlyB.contrast: // staging and production
		return Related
	case onlyA.shapes&onlyB.shapes != 0, a.negated != b.negated, reverses(a, b):
		return Changed
	case veryNear && onlyA.values == 0 && (onlyA.decisive == 0 || onlyB.decisive == 0):
		return Same
	}
	return Related
}
