//go:build !unix

package store

import (
	"os"
	"path/filepath"
	"time"
)

// stampIn returns the stamp and the size of a file in an open folder.
func stampIn(dir *os.File, name string, now time.Time) (stamp, int64, error) {
	return stampAt(filepath.Join(dir.Name(), name), now)
}

func stampOf(path string, now time.Time) (stamp, error) {
	s, _, err := stampAt(path, now)
	return s, err
}

func stampAt(path string, now time.Time) (stamp, int64, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return 0, 0, err
	}
	modified := info.ModTime().UnixNano()
	return newStamp(info.Size(), modified, modified, 0, now), info.Size(), nil
}

// Under Windows, a FAT folder's time does not follow its files.
const foldersHaveStamps = false
