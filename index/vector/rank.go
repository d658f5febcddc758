package vector

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"git-claw/index"
)

// The signs alone choose a shortlist, whose whole vectors choose the nearest.
const shortlist, nearest = 1000, 200

// Rank returns the admitted chunks of the matched index that are nearest to a vector that Fits.
// Models differ in what cosine is near, so a share runs from 1 for the nearest to 0 for the last.
func (c *Cache) Rank(query []float32, admits func(chunk int) bool) (ranked []index.Ranked) {
	const out = math.MaxUint16
	distances, having := slices.Repeat([]uint16{out}, int(c.count())), make([]int, c.size+word*8)
	signs, size, distinct := appendSigns(nil, query), c.signsSize(), 0
	type chunk struct{ n, slot int32 }
	admitted := make([]chunk, 0, len(distances))
	for _, p := range c.placed {
		for i, slot := range p.slots {
			if slot == none || !admits(p.First+i) {
				continue
			}
			admitted = append(admitted, chunk{int32(p.First + i), slot})
			if distances[slot] == out { // a text that recurs counts once
				d := distance(signs, c.signs[int(slot)*size+word:])
				distances[slot] = uint16(d)
				having[d]++
				distinct++
			}
		}
	}
	reach, room := 0, shortlist
	for ; reach < len(having) && having[reach] < room; reach++ {
		room -= having[reach]
	}
	cosines, values := map[int32]float32{}, make([]byte, c.valuesSize())
	var sorted []float32
	for slot, d := range distances {
		if int(d) == reach {
			room--
		}
		if d != out && (int(d) < reach || int(d) == reach && room >= 0) {
			cosines[int32(slot)] = c.cosine(query, int32(slot), values)
			sorted = append(sorted, cosines[int32(slot)])
		}
	}
	if len(sorted) == 0 {
		return nil
	}
	slices.SortFunc(sorted, func(a, b float32) int { return cmp.Compare(b, a) })
	floor := append(sorted, 0)[min(nearest, (distinct+1)/2)]
	for _, a := range admitted {
		if int(distances[a.slot]) <= reach {
			if cosine, ok := cosines[a.slot]; ok && cosine > floor {
				ranked = append(ranked, index.Ranked{Chunk: int(a.n), Share: (cosine - floor) / (sorted[0] - floor)})
			}
		}
	}
	return ranked
}

func distance(a, b []byte) (n int) {
	for ; len(a) >= word && len(b) >= word; a, b = a[word:], b[word:] {
		n += bits.OnesCount64(le.Uint64(a) ^ le.Uint64(b))
	}
	return n
}

// cosine is 0 for a vector that is damaged. It reads into values.
func (c *Cache) cosine(query []float32, slot int32, values []byte) (sum float32) {
	if _, err := c.values.ReadAt(values, int64(slot)*int64(len(values))); err != nil {
		return 0
	}
	for i, x := range values[4:] {
		sum += query[i] * float32(int8(x))
	}
	if sum *= math.Float32frombits(le.Uint32(values)); sum >= -2 && sum <= 2 {
		return sum
	}
	return 0
}

// Cosines compares a vector that Fits with each text that has a vector, and returns the other texts.
func (c *Cache) Cosines(query []float32, texts []string) (cosines map[string]float32, missing []string) {
	hashes := make([]uint64, len(texts))
	for i, s := range texts {
		hashes[i] = hashOf(s)
	}
	cosines, slots, values := map[string]float32{}, c.find(hashes), make([]byte, c.valuesSize())
	for i, s := range texts {
		if slot := slots[hashes[i]]; slot == none {
			missing = append(missing, s)
		} else {
			cosines[s] = c.cosine(query, slot, values)
		}
	}
	return cosines, missing
}
