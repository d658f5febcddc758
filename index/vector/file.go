// Package vector keeps a vector for each text of an index, and ranks the texts by them.
//
// A cache is a folder for one model, with three files:
//
//	signs    the vectors' size, then for each a hash of its text and a bit for the sign of each number
//	values   for each vector a scale and a byte for each number
//	runs     for each run of the index, where the vectors of its chunks are
//
// The first two only grow, values first, so a reader needs no lock and a writer
// can be killed at any moment. The third is a shortcut, and checked against the first.
package vector

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
)

var le = binary.LittleEndian

const (
	word    = 8 // bytes
	maxSize = 1 << 14
)

// A Cache is the vectors of one model, as they were when it was opened. It is not safe for concurrent use.
type Cache struct {
	dir    string
	size   int    // of a vector; 0 while there is none
	signs  []byte // without the size
	values *os.File
	runs   map[string]run
	placed []placed
	// Only a writer has these.
	lock      *flock.Flock
	signsFile *os.File
}

// Open reads a cache. One that is missing or damaged is empty.
func Open(dir string) *Cache {
	c := &Cache{dir: dir}
	c.load()
	return c
}

func (c *Cache) path(name string) string { return filepath.Join(c.dir, name) }

func (c *Cache) load() {
	_ = c.values.Close()
	c.size, c.signs, c.runs = 0, nil, readRuns(c.path("runs"))
	data, _ := os.ReadFile(c.path("signs"))
	c.values, _ = os.Open(c.path("values"))
	info, err := c.values.Stat()
	if err != nil || len(data) < word || le.Uint64(data) == 0 || le.Uint64(data) > maxSize {
		return
	}
	c.size = int(le.Uint64(data))
	count := min((len(data)-word)/c.signsSize(), int(info.Size()/int64(c.valuesSize())))
	c.signs = data[word:][:count*c.signsSize()]
}

func (c *Cache) signsSize() int  { return word + (c.size+63)/64*word }
func (c *Cache) valuesSize() int { return 4 + c.size }
func (c *Cache) count() int32    { return int32(len(c.signs) / c.signsSize()) }

func (c *Cache) hashAt(slot int32) uint64 { return le.Uint64(c.signs[int(slot)*c.signsSize():]) }

func hashOf(text string) uint64 {
	sum := sha256.Sum256([]byte(text))
	return le.Uint64(sum[:])
}

// Close releases the cache.
func (c *Cache) Close() {
	c.Unlock()
	_ = c.values.Close()
}

// ErrBusy says that another process is writing.
var ErrBusy = errors.New("another process is embedding")

// Lock makes this the one process that may Add and Save. Unless it is to wait for that, it can fail with ErrBusy.
func (c *Cache) Lock(wait bool) error {
	c.lock = flock.New(c.path("lock"))
	err := os.MkdirAll(c.dir, 0o777)
	if err == nil && wait {
		err = c.lock.Lock()
	} else if err == nil {
		var free bool
		if free, err = c.lock.TryLock(); err == nil && !free {
			err = ErrBusy
		}
	}
	if err == nil {
		c.signsFile, err = os.OpenFile(c.path("signs"), os.O_RDWR|os.O_CREATE, 0o666)
	}
	if err != nil {
		c.Unlock()
		return err
	}
	// Another writer may have come and gone since Open.
	opened, _ := c.values.Stat()
	now, _ := os.Stat(c.path("values"))
	if info, err := c.signsFile.Stat(); err != nil || info.Size() != int64(word+len(c.signs)) || !os.SameFile(opened, now) {
		c.load()
		c.placed = slices.DeleteFunc(c.placed, func(p placed) bool { return p.hashes == nil && !c.holds(p.run) })
		c.resolve()
	}
	return nil
}

// Unlock lets the next writer in.
func (c *Cache) Unlock() {
	if _ = c.signsFile.Close(); c.lock != nil {
		_ = c.lock.Close()
	}
}

// Fits refuses a vector of another size than those in the cache.
func (c *Cache) Fits(v []float32) error {
	if c.size != 0 && len(v) != c.size || len(v) > maxSize {
		return fmt.Errorf("the model gives vectors of %d numbers, and those in the cache have %d (`git claw embed --rebuild` starts over)", len(v), c.size)
	}
	return nil
}

// Add stores vectors of length 1, all of one size. One of zeros stands for a text that can have none, and is near nothing.
func (c *Cache) Add(texts []string, vectors [][]float32) error {
	if err := cmp.Or(c.Fits(vectors[0]), c.stillThere()); err != nil {
		return err
	}
	c.size = len(vectors[0])
	var signs, values []byte
	for i, v := range vectors {
		signs = appendSigns(le.AppendUint64(signs, hashOf(texts[i])), v)
		var largest float32
		for _, x := range v {
			largest = max(largest, x, -x)
		}
		values = le.AppendUint32(values, math.Float32bits(largest/127))
		for _, x := range v {
			values = append(values, byte(int8(math.Round(float64(x/cmp.Or(largest, 1)*127)))))
		}
	}
	f, err := os.OpenFile(c.path("values"), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, c.values = c.values.Close(), f
	if _, err = f.WriteAt(values, int64(c.count())*int64(c.valuesSize())); err != nil {
		return err
	}
	// What a killed writer left beyond the last whole vector must not be taken for more.
	end := int64(word + len(c.signs))
	err = c.signsFile.Truncate(end)
	if err == nil {
		_, err = c.signsFile.WriteAt(le.AppendUint64(nil, uint64(c.size)), 0)
	}
	if err == nil {
		_, err = c.signsFile.WriteAt(signs, end)
	}
	if err == nil {
		c.signs = append(c.signs, signs...)
	}
	return err
}

// stillThere keeps a writer from bringing back what `forget` has just erased.
func (c *Cache) stillThere() error {
	ours, _ := c.signsFile.Stat()
	if there, err := os.Stat(c.path("signs")); err != nil || !os.SameFile(ours, there) {
		return ErrDeleted
	}
	return nil
}

// ErrDeleted says that the cache was deleted while it was open.
var ErrDeleted = errors.New("the vectors were deleted meanwhile")

func appendSigns(b []byte, v []float32) []byte {
	start := len(b)
	b = append(b, make([]byte, (len(v)+63)/64*word)...)
	for i, x := range v {
		if x > 0 {
			b[start+i/8] |= 1 << (i % 8)
		}
	}
	return b
}
