package git

import "sync"

// cacheSize is how many bytes of objects each of two generations holds.
const cacheSize = 12 << 20

// A cache holds the objects that were read or written last.
type cache struct {
	mu         sync.Mutex
	young, old map[Hash]*object
	size       int
}

type object struct {
	data     []byte
	boundary int // in a tree, where the entry that changed last starts
}

// Age drops the older generation of cached objects. Each commit replaces large
// trees, which a long-lived writer would otherwise keep until the cache is full.
func (r *Repo) Age() {
	r.cache.mu.Lock()
	defer r.cache.mu.Unlock()
	r.cache.age()
}

func (c *cache) age() { c.old, c.young, c.size = c.young, map[Hash]*object{}, 0 }

func (c *cache) remember(id Hash, data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.young == nil || c.size > cacheSize {
		c.age()
	}
	if c.young[id] == nil {
		c.young[id] = &object{data: data}
		c.size += len(data) + 100
	}
}

func (c *cache) find(id Hash) *object {
	if o := c.young[id]; o != nil {
		return o
	}
	return c.old[id]
}

// get returns an object if it is cached. The zero Hash is an empty one.
func (c *cache) get(id Hash) (object, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if o := c.find(id); o != nil {
		return *o, true
	}
	return object{}, id.IsZero()
}

func (c *cache) noteBoundary(boundary int, trees ...Hash) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, id := range trees {
		if o := c.find(id); o != nil && (o.boundary == 0 || boundary < o.boundary) {
			o.boundary = boundary
		}
	}
}
