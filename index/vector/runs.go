package vector

import (
	"os"
	"slices"

	"git-claw/index"
	"git-claw/internal/disk"
)

// A run holds the slot of each chunk's vector.
type run struct {
	slots []int32
	sum   uint64 // of the hashes in those slots
}

const none = -1 // the slot of a chunk that has no vector

// A placed run is one of the index that was last matched.
type placed struct {
	index.Run
	run
	hashes []uint64 // of its texts, while some have no vector; 0 for a chunk that needs none
}

// Match finds the vectors of an index's chunks, and returns the texts that have
// none, the most useful first. It reads at most limit chunks, and reports
// whether it had to read any and whether that was enough.
func (c *Cache) Match(ix *index.Index, limit int) (missing []string, read, all bool) {
	c.placed, all = c.placed[:0], true
	texts := map[uint64]string{}
	var order []uint64
	runs := slices.Collect(ix.Runs())
	// Undated files are memory and notes, and come before the newest log.
	slices.SortStableFunc(runs, func(a, b index.Run) int { return int(int64(uint32(b.Day-1)) - int64(uint32(a.Day-1))) })
	for _, r := range runs {
		p := placed{Run: r, run: c.runs[r.Key]}
		if len(p.slots) != r.End-r.First || !c.holds(p.run) {
			if read = true; limit <= 0 {
				all = false
				continue
			}
			p.slots, p.hashes, limit = make([]int32, r.End-r.First), make([]uint64, r.End-r.First), limit-(r.End-r.First)
			for i := range p.hashes {
				if s := ix.Says(r.First + i); s != "" {
					p.hashes[i] = hashOf(s)
					if _, seen := texts[p.hashes[i]]; !seen {
						texts[p.hashes[i]], order = s, append(order, p.hashes[i])
					}
				}
			}
		}
		c.placed = append(c.placed, p)
	}
	slots := c.resolve()
	for _, hash := range order {
		if slots[hash] == none {
			missing = append(missing, texts[hash])
		}
	}
	return missing, read, all
}

func (c *Cache) holds(r run) bool {
	count := c.count()
	for _, slot := range r.slots {
		if slot < none || slot >= count {
			return false
		} else if slot != none {
			r.sum -= c.hashAt(slot)
		}
	}
	return r.sum == 0
}

// find returns the slot of each hash, or none.
func (c *Cache) find(hashes []uint64) map[uint64]int32 {
	slots := make(map[uint64]int32, len(hashes))
	for _, hash := range hashes {
		slots[hash] = none
	}
	for slot := int32(0); len(slots) > 0 && slot < c.count(); slot++ {
		if hash := c.hashAt(slot); hash != 0 && slots[hash] == none {
			slots[hash] = slot
		}
	}
	return slots
}

// resolve gives the incomplete runs the vectors that there are by now.
func (c *Cache) resolve() map[uint64]int32 {
	var wanted []uint64
	for _, p := range c.placed {
		wanted = append(wanted, p.hashes...)
	}
	slots := c.find(wanted)
	for i := range c.placed {
		p, complete := &c.placed[i], true
		if p.hashes == nil {
			continue
		}
		p.sum = 0
		for j, hash := range p.hashes {
			p.slots[j], p.sum, complete = slots[hash], p.sum+hash, complete && (hash == 0 || slots[hash] != none)
		}
		if complete {
			p.hashes = nil
		}
	}
	return slots
}

// Save puts what was added to use, and spares the next Match from reading the runs that are complete.
func (c *Cache) Save() error {
	c.resolve()
	var b []byte
	for _, p := range c.placed {
		if p.hashes == nil {
			b = append(append(b, byte(len(p.Key)), byte(len(p.slots))), p.Key...)
			b = le.AppendUint64(b, p.sum)
			for _, slot := range p.slots {
				b = le.AppendUint32(b, uint32(slot))
			}
		}
	}
	if err := c.stillThere(); err != nil {
		return err
	}
	return disk.Cache(c.path("runs"), b)
}

func readRuns(path string) map[string]run {
	b, _ := os.ReadFile(path)
	runs, slots := map[string]run{}, make([]int32, 0, len(b)/4)
	for len(b) >= 2 && len(b) >= 2+int(b[0])+word+4*int(b[1]) {
		key, count, start := b[2:][:b[0]], int(b[1]), len(slots)
		sum := le.Uint64(b[2+len(key):])
		for b = b[2+len(key)+word:]; len(slots) < start+count; b = b[4:] {
			slots = append(slots, int32(le.Uint32(b)))
		}
		runs[string(key)] = run{slots[start:], sum}
	}
	return runs
}
