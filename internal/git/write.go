package git

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
)

func header(kind plumbing.ObjectType, data []byte) []byte {
	return fmt.Appendf(nil, "%s %d\x00", kind, len(data))
}

func hashOf(kind plumbing.ObjectType, data []byte) (id Hash) {
	h := sha1.New()
	h.Write(header(kind, data))
	h.Write(data)
	h.Sum(id[:0])
	return id
}

// BlobID returns the name that data has as a blob.
func BlobID(data []byte) Hash { return hashOf(plumbing.BlobObject, data) }

// WriteBlob stores data exactly as it is.
func (r *Repo) WriteBlob(data []byte) (Hash, error) { return r.write(plumbing.BlobObject, data) }

// WriteFile stores the content of the file at path as `git add` would.
func (r *Repo) WriteFile(path string, data []byte) (Hash, error) {
	if !bytes.Contains(data, []byte("\r\n")) {
		return r.WriteBlob(data)
	}
	// Only git knows whether config or attributes convert these line ends.
	out, err := r.feed(string(data), "-c", "core.safecrlf=false", "hash-object", "-w", "--stdin", "--path", path)
	return ParseHash(strings.TrimSpace(out)), err
}

// Loose objects are stored as they are, and compressed when they are packed:
// compressing the tree of the logs, or a long day, would cost more than all else that `log` does.
var compressors = sync.Pool{New: func() any {
	w, _ := zlib.NewWriterLevel(nil, zlib.NoCompression)
	return w
}}

// write stores a loose object. It appears whole or not at all.
func (r *Repo) write(kind plumbing.ObjectType, data []byte) (Hash, error) {
	id := hashOf(kind, data)
	r.cache.remember(id, data)
	if r.Config.Get("core.sharedrepository") != "" || r.Config.Get("core.fsync") != "" || r.Config.Bool("core.fsyncobjectfiles") {
		_, err := r.feed(string(data), "hash-object", "-w", "--stdin", "-t", kind.String())
		return id, err
	}
	r.loose.Add(1 + int64(len(data))/looseUnit)
	var packed bytes.Buffer
	packed.Grow(len(data) + len(data)/1000 + 100)
	z, _ := compressors.Get().(*zlib.Writer)
	defer compressors.Put(z)
	z.Reset(&packed)
	_, _ = z.Write(header(kind, data))
	_, _ = z.Write(data)
	_ = z.Close() // a buffer takes every write

	objects, name := filepath.Join(r.Common, "objects"), id.String()
	temp := filepath.Join(objects, fmt.Sprintf("tmp_obj_%d_%s", os.Getpid(), name))
	err := os.WriteFile(temp, packed.Bytes(), 0o644)
	// Packing removes empty folders, and may do so between these two steps.
	for try := 0; err == nil; try++ {
		_ = os.Mkdir(filepath.Join(objects, name[:2]), 0o777)
		if err = os.Rename(temp, filepath.Join(objects, name[:2], name[2:])); err == nil {
			return id, nil
		}
		if errors.Is(err, os.ErrNotExist) && try < 3 {
			err = nil
		}
	}
	_ = os.Remove(temp)
	if _, statErr := os.Stat(filepath.Join(objects, name[:2], name[2:])); statErr == nil {
		return id, nil
	}
	return id, err
}
