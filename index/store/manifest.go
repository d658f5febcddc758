package store

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"time"
	"unsafe"

	"git-claw/index/chunk"
	"git-claw/index/when"
	"git-claw/internal/layout"
)

// format changes whenever the same file would be indexed differently.
const format = "git-claw index 5\n"

const manifestName = "manifest"

// A File is what the index holds of one file.
type File struct {
	Path    string
	Class   layout.Class
	Day     when.Day
	Parts   []Part
	stamp   stamp
	pin     string
	version string
	problem string // why it has no parts
}

// A Part is a run of one file's chunks. A file that grows keeps its earlier parts.
type Part struct {
	Key     string // a hash of the chunks, their places included
	First   int    // the number of its first chunk in the store
	shapes  string
	segment *segment
	doc     int // the number of its first chunk in the segment
}

// Len returns the number of the part's chunks.
func (p *Part) Len() int { return len(p.shapes) / chunk.ShapeSize }

// A manifest says which segments hold which files. It is replaced as a whole,
// after the segments that it names were written, so a reader needs no lock.
type manifest struct {
	stamp    stamp // of its own file
	rules    string
	folders  Folders
	segments []*segment
	files    []File // by path
}

func (m *manifest) write(dir string) error {
	b := make([]byte, 0, 320*len(m.files))
	number := func(n int) { b = binary.AppendUvarint(b, uint64(n)) }
	text := func(s string) { number(len(s)); b = append(b, s...) }
	fixed := func(n uint64) { b = binary.LittleEndian.AppendUint64(b, n) }
	text(format)
	text(m.rules)
	number(len(m.segments))
	for i, s := range m.segments {
		s.number = i
		text(s.name)
		fixed(uint64(s.stamp))
		fixed(uint64(s.sum))
		number(s.docs)
	}
	number(len(m.files))
	for _, f := range m.files {
		text(f.Path)
		text(f.pin)
		text(f.version)
		text(f.problem)
		fixed(uint64(f.stamp))
		number(int(f.Class))
		number(int(f.Day))
		number(len(f.Parts))
		for _, p := range f.Parts {
			text(p.Key)
			text(p.shapes)
			number(p.segment.number)
			number(p.doc)
		}
	}
	number(len(m.folders))
	for path, l := range m.folders {
		text(path)
		fixed(uint64(l.stamp))
		for _, names := range [...][]string{l.files, l.folders} {
			number(len(names))
			for _, name := range names {
				text(name)
			}
		}
	}
	b = binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
	// Only the holder of the lock writes, and the checksum finds a write that a crash cut short.
	next := filepath.Join(dir, manifestName+".new")
	if err := os.WriteFile(next, b, 0o600); err != nil {
		return err
	}
	return os.Rename(next, filepath.Join(dir, manifestName))
}

// readManifest returns an empty manifest for one that is missing, damaged or of another format.
func readManifest(dir string) *manifest {
	m := &manifest{stamp: manifestStamp(dir)}
	b, err := os.ReadFile(filepath.Join(dir, manifestName))
	end := len(b) - crc32.Size
	if err != nil || end <= len(format) || string(b[1:1+len(format)]) != format || crc32.ChecksumIEEE(b[:end]) != binary.LittleEndian.Uint32(b[end:]) {
		return m
	}
	all, at := unsafe.String(&b[0], len(b)), 1+len(format) // b is never written, and a copy would take a twentieth of a search
	number := func() int {
		n, size := binary.Uvarint(b[at:])
		at += size
		return int(n)
	}
	text := func() string {
		n := number()
		at += n
		return all[at-n : at]
	}
	fixed := func() uint64 {
		at += 8
		return binary.LittleEndian.Uint64(b[at-8:])
	}
	m.rules = text()
	m.segments = make([]*segment, number())
	for i := range m.segments {
		m.segments[i] = &segment{name: text(), stamp: stamp(fixed()), sum: uint32(fixed()), docs: number()}
	}
	m.files = make([]File, number())
	parts := make([]Part, 0, len(m.files)+len(m.files)/8)
	for i := range m.files {
		f := &m.files[i]
		*f = File{Path: text(), pin: text(), version: text(), problem: text(), stamp: stamp(fixed()), Class: layout.Class(number()), Day: when.Day(number())}
		first := len(parts)
		for range number() {
			parts = append(parts, Part{Key: text(), shapes: text(), segment: m.segments[number()], doc: number()})
		}
		f.Parts = parts[first:len(parts):len(parts)]
	}
	texts := func() []string {
		list := make([]string, number())
		for i := range list {
			list[i] = text()
		}
		return list
	}
	m.folders = Folders{}
	for range number() {
		path := text()
		m.folders[path] = listing{stamp: stamp(fixed()), files: texts(), folders: texts()}
	}
	return m
}

func manifestStamp(dir string) stamp {
	s, _ := stampOf(filepath.Join(dir, manifestName), time.Now())
	return s
}

// outrun reports whether another process may have written since m was read.
func (m *manifest) outrun(dir string) bool { return m.stamp == 0 || m.stamp != manifestStamp(dir) }
