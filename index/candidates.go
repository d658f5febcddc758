package index

import (
	"math"
	"slices"
	"sync"

	"git-claw/index/chunk"
	"git-claw/index/store"
	"git-claw/index/when"
	"git-claw/internal/layout"
)

// candidates returns the chunks that may be hits, with their scores, by number.
func (r *ranking) candidates(f *filter) []candidate {
	onlyDates := !slices.ContainsFunc(r.terms, func(t *term) bool { return !t.faint })
	// Key words find only the chunks that have one; a question also finds their neighbours.
	loose := len(r.phrases) > 0 || r.question || onlyDates
	list := r.list[:0]
	for i := range r.store.Files {
		file := &r.store.Files[i]
		dated := r.nearness(file.Day)
		wholeDay := dated == 1 && (onlyDates || r.question) || r.question && r.days[i] > 0 && dated > 0
		if r.days[i] == 0 && !wholeDay || !f.admitsFile(file) {
			continue
		}
		base, factor := dated, (1+dated)*r.standing(file)
		if len(r.terms) > 1 {
			base += dayShare * r.days[i]
		}
		first, end := r.store.Range(i)
		for n := first; n < end; n++ {
			if !wholeDay && (r.score[n] == 0 || !loose && r.marks[n]&matched == 0) {
				continue
			}
			if shape := r.store.Shape(n); !shape.Is(chunk.Hidden) && f.admits(n) {
				score := (r.score[n] + base) * factor * r.promise(shape, r.marks[n])
				list = append(list, candidate{n: int32(n), score: score, minor: isMinor(file, shape)})
			}
		}
	}
	r.list = list
	return list
}

// isMinor reports whether a chunk comes after all others, however well it matches.
func isMinor(file *store.File, shape chunk.Shape) bool {
	return file.Class == layout.Digest || shape.Is(chunk.Digest|chunk.Filler)
}

// nearness is 1 for a day that the query names. It fades over the week after,
// since things are written down late, and over the two days before.
func (r *ranking) nearness(day when.Day) (near float32) {
	if day == 0 {
		return 0
	}
	for _, p := range r.periods {
		switch since := float32(p.Since(day)); {
		case since == 0:
			return 1
		case since > 0:
			near = max(near, 0.8*(1-since/8))
		default:
			near = max(near, 0.8*(1+since/3))
		}
	}
	return near
}

// standing is what a file's layer and age do to a score. Age only parts matches that are nearly equal.
func (r *ranking) standing(file *store.File) float32 {
	switch file.Class {
	case layout.Curated:
		return curatedFactor
	case layout.Agents, layout.Skill:
		return instructionsFactor
	case layout.Proposals:
		return pendingFactor
	case layout.Log, layout.Digest:
		const halfway = 90 // days
		age := float32(max(r.today-file.Day, 0))
		return 1 - (1-oldestFactor)*age/(age+halfway)
	}
	return 1
}

// promise is how likely a chunk is to hold an answer, whatever its words.
func (r *ranking) promise(shape chunk.Shape, m marks) float32 {
	p := float32(1)
	if m&bySpeaker != 0 {
		p = speakerFactor
	} else if m&byOtherSpeaker != 0 {
		p = otherSpeakerFactor
	}
	if !r.question {
		return p
	}
	if r.asksTime && shape.Is(chunk.Timed) {
		p *= timeAnswerFactor
	}
	if r.asksName && shape.Is(chunk.Names) {
		p *= nameAnswerFactor
	}
	if shape.Is(chunk.Asks) {
		p *= questionFactor
	}
	if shape.Is(chunk.Turn) {
		if p *= turnLengthFactors()[shape.Length()]; shape.Is(chunk.Timed) {
			p *= eventFactor
		}
	}
	return p
}

var turnLengthFactors = sync.OnceValue(func() *[256]float32 {
	var factors [256]float32
	for length := range factors {
		factors[length] = float32(math.Pow(float64(length+5)/(typicalLength+5), turnLengthExponent))
	}
	return &factors
})
