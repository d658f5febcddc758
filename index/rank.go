package index

import (
	"math"

	"git-claw/index/chunk"
	"git-claw/index/store"
	"git-claw/index/when"
	"git-claw/index/words"
	"git-claw/internal/layout"
)

// A ranking scores every chunk for one query, from postings and shapes alone.
type ranking struct {
	*plan
	store *store.Store
	today when.Day

	score []float32
	marks []marks
	days  []float32 // the score of each file as a whole

	found, around, inFile *tally // of the current term
}

type marks uint8

const (
	matched  marks = 1 << iota // it, or a heading above it, has a word of the query
	labelled                   // its label is a speaker that the query names
)

const typicalLength = 25 // words

func newRanking(s *store.Store, p *plan, today when.Day) *ranking {
	return &ranking{
		plan: p, store: s, today: today,
		score: make([]float32, s.Len()), marks: make([]marks, s.Len()), days: make([]float32, len(s.Files)),
		found: newTally(s.Len()), around: newTally(s.Len()), inFile: newTally(len(s.Files)),
	}
}

// addTerms scores the query's terms, and forgives a typo in those that occur nowhere.
func (r *ranking) addTerms() {
	var missing []*term
	anyFound := false
	for _, t := range r.terms {
		if found := r.add(t); !found && !t.faint {
			missing = append(missing, t)
		} else if !t.faint {
			anyFound = true
		}
	}
	const maxCorrected = 4
	if len(r.phrases) > 0 || anyFound && len(missing) > maxCorrected {
		return
	}
	for _, t := range missing[:min(len(missing), maxCorrected)] {
		r.correct(t)
		r.add(t)
	}
}

// add scores one term by BM25, where a chunk also has a share of the words of
// its headings and neighbours. It reports whether the term occurs.
func (r *ranking) add(t *term) bool {
	defer r.found.reset()
	defer r.around.reset()
	defer r.inFile.reset()
	r.count(t, r.found)
	weight := t.weight
	if r.addLabels(t) {
		weight *= w.Mention
	}
	holders := 0
	file, first, end := 0, 0, 0
	for _, at := range r.found.touched {
		n := int(at)
		if n < first || n >= end {
			file = r.store.FileNumber(n)
			first, end = r.store.Range(file)
		}
		shape := r.store.Shape(n)
		amount := r.found.of[n] / (1 - w.B + w.B*float32(shape.Length())/typicalLength)
		r.inFile.add(file, r.found.of[n])
		if shape.Level() > 0 && shape.Is(chunk.Hidden) {
			holders += r.govern(t, n, end)
			continue
		}
		holders++
		if !t.faint {
			r.marks[n] |= matched
		}
		if shape.Is(chunk.Asks) && r.question {
			r.around.add(n, amount*(1-w.AskOwn))
		} else {
			r.around.add(n, amount)
		}
		if len(r.terms) > 1 && !t.speaker {
			r.spread(n, first, end, amount)
		}
	}
	t.rarity = rarity(holders, r.store.Len())
	for _, n := range r.around.touched {
		r.score[n] += weight * t.rarity * saturate(r.around.of[n], w.K1)
	}
	if len(r.terms) > 1 {
		across := weight * rarity(len(r.inFile.touched), len(r.days))
		for _, file := range r.inFile.touched {
			r.days[file] += (across*(1-w.DayB) + w.DayB*weight*t.rarity) * saturate(r.inFile.of[file], w.DayK)
		}
	}
	return holders > 0
}

func rarity(holders, all int) float32 {
	return float32(math.Pow(math.Log(1+(float64(max(all-holders, 0))+0.5)/(float64(holders)+0.5)), float64(w.Rare)))
}

func saturate(amount, k float32) float32 { return amount * (k + 1) / (amount + k) }

// addLabels counts a term again where it is a label. It reports whether the
// term is a speaker's name, which says whose entries to prefer and not what they are about.
func (r *ranking) addLabels(t *term) bool {
	var chunks []int
	for form, kinship := range t.forms {
		if kinship >= words.Form {
			r.store.Postings(chunk.Label+form, func(n, _ int) { chunks = append(chunks, n) })
		}
	}
	const minTurns = 8
	t.speaker = len(r.terms) > 1 && len(chunks) >= minTurns && 3*len(chunks) >= len(r.found.touched)
	for _, n := range chunks {
		if r.found.add(n, w.Label); t.speaker {
			r.marks[n] |= labelled
		}
	}
	return t.speaker
}

// govern gives a heading's term to the chunks below it, and returns how many they are.
func (r *ranking) govern(t *term, heading, end int) (count int) {
	level := r.store.Shape(heading).Level()
	amount := min(r.found.of[heading], 1)
	for n := heading + 1; n < end; n++ {
		shape := r.store.Shape(n)
		if shape.Level() > 0 && shape.Level() <= level {
			break
		}
		if count++; !t.faint {
			r.marks[n] |= matched
		}
		r.around.add(n, amount*(w.Heading+w.FirstUnder/float32(count)))
	}
	return count
}

// spread gives a share of a chunk's term to its neighbours in the same section.
// What follows a question or a colon is likely its answer.
func (r *ranking) spread(n, first, end int, amount float32) {
	after := [...]float32{w.Prev, w.Prev2, w.Far, w.Wide}
	before := [...]float32{w.Next, w.Next2, w.Far, w.Wide}
	if shape := r.store.Shape(n); shape.Is(chunk.Leads) {
		after = [...]float32{w.Prev + w.Lead, w.Prev2 + w.Lead, w.Far + w.Lead/2, w.Wide + w.Lead/2}
	} else if shape.Is(chunk.Asks) {
		after[0] += w.Answer
	}
	for i := 0; i < len(after) && n+1+i < end && r.store.Shape(n+1+i).Level() == 0; i++ {
		r.around.add(n+1+i, amount*after[i])
	}
	for i := 0; i < len(before) && n-1-i >= first && r.store.Shape(n-1-i).Level() == 0; i++ {
		r.around.add(n-1-i, amount*before[i])
	}
}

// candidates returns the chunks that may be hits, with their scores, in no order.
func (r *ranking) candidates(f *filter) (list []candidate) {
	onlyDates := true
	for _, t := range r.terms {
		onlyDates = onlyDates && t.faint
	}
	for i := range r.store.Files {
		file := &r.store.Files[i]
		if !f.admitsFile(file) {
			continue
		}
		dated := r.nearness(file.Day)
		wholeDay := dated == 1 && (onlyDates || r.question) || r.question && r.days[i] > 0 && dated > 0
		base := w.Day*r.days[i] + w.PeriodAdd*dated
		factor := (1 + w.Period*dated) * r.standing(file)
		first, end := r.store.Range(i)
		for n := first; n < end; n++ {
			if r.score[n] == 0 && !wholeDay {
				continue
			}
			shape := r.store.Shape(n)
			named := len(r.phrases) > 0 || r.question || wholeDay || onlyDates || r.marks[n]&matched != 0
			if !named || shape.Is(chunk.Hidden) || !f.admits(n) {
				continue
			}
			score := (r.score[n] + base) * factor
			if r.marks[n]&labelled != 0 {
				score *= 1 + w.Speaker
			}
			if r.question {
				score *= r.promise(shape) * (1 + w.Early/float32(2+n-first))
			}
			list = append(list, candidate{n: int32(n), score: score, minor: isMinor(file, shape)})
		}
	}
	return list
}

// isMinor reports whether a chunk comes after all others, however well it matches.
func isMinor(file *store.File, shape chunk.Shape) bool {
	return file.Class == layout.Digest || shape.Is(chunk.Digest|chunk.Filler)
}

// nearness is 1 for a day that the query names. It fades over the days after,
// since things are written down late, and faster over the days before.
func (r *ranking) nearness(day when.Day) (near float32) {
	if day == 0 {
		return 0
	}
	for _, p := range r.periods {
		switch since := float32(p.Since(day)); {
		case since == 0:
			return 1
		case since > 0:
			near = max(near, 0.8*(1-since/(w.After+1)))
		default:
			near = max(near, 0.8*(1+since/(w.Before+1)))
		}
	}
	return near
}

// standing is what a file's layer and age do to a score. Age only parts matches that are nearly equal.
func (r *ranking) standing(file *store.File) float32 {
	switch file.Class {
	case layout.Curated:
		return 1.25
	case layout.Agents, layout.Skill:
		return 0.8
	case layout.Proposals:
		return 0.9
	case layout.Log, layout.Digest:
		age := float32(max(r.today-file.Day, 0))
		return 1 - w.Recency*age/(age+90)
	}
	return 1
}

// promise is how likely a chunk of this shape is to hold an answer, whatever its words.
func (r *ranking) promise(shape chunk.Shape) float32 {
	p := 1 + w.Length*(float32(min(shape.Length(), 2*typicalLength))/typicalLength-1)
	if shape.Is(chunk.Timed) {
		if p *= 1 + w.Own; r.asksTime {
			p *= 1 + w.Timed
		}
	}
	if shape.Is(chunk.Self) {
		p *= 1 + w.Self
	}
	if shape.Is(chunk.Asks) {
		p *= 1 - w.Asks
	}
	return p
}
