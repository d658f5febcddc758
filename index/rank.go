package index

import (
	"math"
	"slices"
	"unicode"

	"git-claw/index/chunk"
	"git-claw/index/store"
	"git-claw/index/when"
	"git-claw/index/words"
)

// A ranking scores every chunk for one query, from postings and shapes alone.
type ranking struct {
	*plan
	*sheet
	store    *store.Store
	today    when.Day
	speakers int // among the terms so far
	typos    int // the terms so far that occur nowhere
}

// A sheet holds a ranking's numbers. The next search uses it again.
type sheet struct {
	score []float32
	marks []marks
	days  []float32 // the score of each file as a whole
	list  []candidate

	found, around, inFile tally // of the current term
}

type marks uint8

const (
	matched        marks = 1 << iota // it, or a heading above it, has a word of the query
	bySpeaker                        // its label is the first speaker that the query names
	byOtherSpeaker                   // or a later one
)

// prepare makes the sheet blank, and as large as the store.
func (s *sheet) prepare(of *store.Store) *sheet {
	chunks, files := of.Len(), len(of.Files)
	s.score, s.marks, s.days = blank(s.score, chunks), blank(s.marks, chunks), blank(s.days, files)
	s.found.of, s.around.of, s.inFile.of = blank(s.found.of, chunks), blank(s.around.of, chunks), blank(s.inFile.of, files)
	return s
}

func blank[T float32 | marks](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/64)
	}
	clear(s[:n])
	return s[:n]
}

// add scores one term by BM25, where a chunk also has a share of the words of
// its headings and neighbours.
func (r *ranking) add(t *term) {
	defer r.found.reset()
	defer r.around.reset()
	defer r.inFile.reset()
	if r.count(t); len(r.found.touched) == 0 && r.correct(t) {
		r.count(t)
	}
	literal := len(r.found.touched)
	if r.question && !t.exact && words.In(t.word, unicode.Latin) {
		r.countForms(words.Related(t.word, t.forms))
	}
	related := len(r.found.touched) - literal
	r.addLabels(t)
	holders, topics := r.surround(t)
	t.rarity = rarity(float32(holders)-(1-relatedShare)*float32(related), float32(r.store.Len()))
	weight := t.weight * t.rarity
	if t.speaker {
		weight *= speakerWeight
	}
	for _, n := range r.around.touched {
		r.score[n] += weight * saturate(r.around.of[n])
	}
	for _, span := range topics {
		for n := span[0]; n < span[1]; n++ {
			r.score[n] += weight * topicShare
		}
	}
	for _, file := range r.inFile.touched {
		r.days[file] += weight * saturate(r.inFile.of[file])
	}
}

func rarity(holders, all float32) float32 {
	return float32(math.Log(float64(1 + (max(all-holders, 0)+0.5)/(holders+0.5))))
}

func saturate(amount float32) float32 { return amount * (k1 + 1) / (amount + k1) }

// addLabels counts a term again where it is a label. It also finds out whether the
// term is a speaker's name, which says whose entries to prefer and not what they are about.
func (r *ranking) addLabels(t *term) {
	var chunks []int
	for form, kinship := range t.forms {
		if kinship >= words.Form {
			r.store.Postings(chunk.Label+form, func(n, _ int) { chunks = append(chunks, n) })
		}
	}
	const minTurns = 8
	var mark marks
	if t.speaker = len(r.terms) > 1 && len(chunks) >= minTurns && 3*len(chunks) >= len(r.found.touched); t.speaker {
		mark = bySpeaker << min(r.speakers, 1)
		r.speakers++
	}
	for _, n := range chunks {
		r.found.add(n, labelAmount)
		r.marks[n] |= mark
	}
}

// surround fills r.around and r.inFile from r.found. It returns how many chunks have
// the term or are under it, and the stretches of conversation whose topic it is.
func (r *ranking) surround(t *term) (holders int, topics [][2]int) {
	file, first, end, topicEnd := 0, 0, 0, 0
	slices.Sort(r.found.touched)
	for _, at := range r.found.touched {
		n, count := int(at), r.found.of[at]
		firstInFile := n >= end
		if firstInFile {
			file = r.store.FileNumber(n)
			first, end = r.store.Range(file)
		}
		r.inFile.add(file, count)
		shape := r.store.Shape(n)
		if shape.Level() > 0 && shape.Is(chunk.Hidden) {
			holders += r.govern(t, n, end)
			continue
		}
		if holders++; !t.faint {
			r.marks[n] |= matched
		}
		amount := count / (1 - lengthShare + lengthShare*float32(shape.Length())/typicalLength)
		if firstInFile && shape.Is(chunk.Turn) {
			amount *= 1 + firstMentionAmount
		}
		if r.around.add(n, amount); len(r.terms) == 1 || t.speaker {
			continue
		}
		if r.spread(n, first, end, amount); shape.Is(chunk.Turn) && count > kinAmount[words.Synonym] {
			from := max(first, topicEnd, n-topicReach)
			topicEnd = min(end, n+1+topicReach)
			topics = append(topics, [2]int{from, topicEnd})
		}
	}
	return holders, topics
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
		r.around.add(n, amount*(headingAmount+firstUnderAmount/float32(count)))
	}
	return count
}

// spread gives a share of a chunk's term to its neighbours in the same section.
// What follows a question or a colon is likely its answer.
func (r *ranking) spread(n, first, end int, amount float32) {
	after := sharesAfter
	if shape := r.store.Shape(n); shape.Is(chunk.Leads) {
		after = sharesAfterColon
	} else if shape.Is(chunk.Asks) {
		after = sharesAfterQuestion
	}
	for i := 0; i < len(after) && n+1+i < end && r.store.Shape(n+1+i).Level() == 0; i++ {
		r.around.add(n+1+i, amount*after[i])
	}
	for i := 0; i < len(sharesBefore) && n-1-i >= first && r.store.Shape(n-1-i).Level() == 0; i++ {
		r.around.add(n-1-i, amount*sharesBefore[i])
	}
}
