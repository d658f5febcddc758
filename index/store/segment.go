package store

import (
	"bytes"
	"crypto/rand"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"time"

	bleve "github.com/blevesearch/bleve_index_api"
	api "github.com/blevesearch/scorch_segment_api/v2"
	zap "github.com/blevesearch/zapx/v17"

	"git-claw/index/chunk"
)

// A segment is one of bleve's immutable index files, with a document for each chunk.
type segment struct {
	name  string // empty while it is only in memory
	stamp stamp
	sum   uint32
	docs  int

	number int // in the manifest
	data   api.Segment
	terms  api.TermDictionary
	parts  []*Part // those that are current, by doc
	live   int     // their chunks
}

const textField = "text"

// A segment of fewer chunks is checked at every use instead of being flushed
// to disk, which would slow down the search after each write.
const unflushed = 512

// open leaves data nil when the file is missing or is not what was written.
func (s *segment) open(dir string) {
	path := filepath.Join(dir, s.name)
	now, err := stampOf(path, time.Now())
	if err != nil {
		return
	}
	if now == 0 || now != s.stamp || s.docs < unflushed {
		if sum, err := checksum(path); err != nil || sum != s.sum {
			return
		}
	}
	if data, err := new(zap.ZapPlugin).Open(path); err == nil {
		s.data, s.stamp = data, now
	}
}

func checksum(path string) (uint32, error) {
	f, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, f)
	return sum.Sum32(), err
}

func (s *segment) close() {
	if s.data != nil {
		_ = s.data.Close() // it was only read
		s.data = nil
	}
}

// A draft is a part that is still to be indexed.
type draft struct {
	part   *Part
	chunks []chunk.Chunk
}

// buildSegment indexes drafts in memory and completes their parts.
func buildSegment(drafts []draft) (*segment, error) {
	s := &segment{}
	// bleve only reads a frequency, so all terms that are equally frequent share one.
	var frequencies [32]bleve.TokenFreq
	for i := range frequencies {
		frequencies[i].SetFrequency(i)
	}
	var docs []bleve.Document
	for _, d := range drafts {
		d.part.segment, d.part.doc = s, len(docs)
		some := make([]document, len(d.chunks))
		for i := range d.chunks {
			c := &d.chunks[i]
			c.Finish()
			some[i].text = field{name: textField, value: c.Append(nil), terms: make(bleve.TokenFrequencies, len(c.Text)/6)}
			docs = append(docs, &some[i])
		}
		d.part.shapes = chunk.Analyze(d.chunks, func(i int, term string) {
			n, terms := 1, some[i].text.terms
			if seen := terms[term]; seen != nil {
				n = min(seen.Frequency()+1, len(frequencies)-1)
			}
			terms[term] = &frequencies[n]
		})
	}
	var err error
	s.docs = len(docs)
	s.data, _, err = new(zap.ZapPlugin).New(docs)
	return s, err
}

// save moves a segment from memory to a new file. On an error it stays in memory.
func (s *segment) save(dir string) error {
	var content bytes.Buffer
	built, _ := s.data.(*zap.SegmentBase)
	if _, err := built.WriteTo(&content); err != nil {
		return err
	}
	name := rand.Text() + ".zap"
	path := filepath.Join(dir, name)
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if _, err = f.Write(content.Bytes()); err == nil && s.docs >= unflushed {
		err = f.Sync()
	}
	if err = errors.Join(err, f.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	data, err := new(zap.ZapPlugin).Open(path)
	if err != nil {
		return err
	}
	s.name, s.sum, s.data = name, crc32.ChecksumIEEE(content.Bytes()), data
	return nil
}

// A document is a chunk that is already analysed. It is known by its number,
// so the ID that bleve asks for is empty.
type document struct{ text field }

var noID = field{name: "_id"}

func (d *document) VisitFields(visit bleve.FieldVisitor)     { visit(&noID); visit(&d.text) }
func (*document) VisitComposite(bleve.CompositeFieldVisitor) {}
func (*document) ID() string                                 { return "" }
func (*document) AddIDField()                                {}
func (*document) HasComposite() bool                         { return false }
func (*document) Indexed() bool                              { return true }
func (*document) Size() int                                  { return 0 }
func (*document) NumPlainTextBytes() uint64                  { return 0 }
func (*document) StoredFieldsBytes() uint64                  { return 0 }

type field struct {
	name  string
	value []byte
	terms bleve.TokenFrequencies
}

func (f *field) Name() string                                     { return f.name }
func (f *field) Value() []byte                                    { return f.value }
func (f *field) AnalyzedTokenFrequencies() bleve.TokenFrequencies { return f.terms }
func (*field) Options() bleve.FieldIndexingOptions                { return bleve.IndexField | bleve.StoreField }
func (*field) Analyze()                                           {}
func (*field) AnalyzedLength() int                                { return 1 }
func (*field) ArrayPositions() []uint64                           { return nil }
func (*field) EncodedFieldType() byte                             { return 't' }
func (*field) NumPlainTextBytes() uint64                          { return 0 }
