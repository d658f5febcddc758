package index

// A candidate is a chunk that has a score and has not been read.
type candidate struct {
	n     int32
	score float32
	minor bool
}

// before reports whether a is the better one, or the later of two equal ones.
func (a candidate) before(b candidate) bool {
	if a.minor != b.minor {
		return b.minor
	}
	return a.score > b.score || a.score == b.score && a.n > b.n
}

// A queue gives candidates best first, without sorting those that nobody asks for.
type queue []candidate

func newQueue(list []candidate) queue {
	for i := len(list)/2 - 1; i >= 0; i-- {
		queue(list).sink(i)
	}
	return list
}

func (q *queue) pop() candidate {
	best, last := (*q)[0], len(*q)-1
	(*q)[0] = (*q)[last]
	*q = (*q)[:last]
	q.sink(0)
	return best
}

func (q queue) sink(i int) {
	for child := 2*i + 1; child < len(q); i, child = child, 2*child+1 {
		if child+1 < len(q) && q[child+1].before(q[child]) {
			child++
		}
		if !q[child].before(q[i]) {
			return
		}
		q[i], q[child] = q[child], q[i]
	}
}
