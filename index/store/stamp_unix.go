//go:build unix

package store

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// stampIn returns the stamp and the size of a file in an open folder.
func stampIn(dir *os.File, name string, now time.Time) (stamp, int64, error) {
	return stampAt(int(dir.Fd()), name, now)
}

func stampOf(path string, now time.Time) (stamp, error) {
	s, _, err := stampAt(unix.AT_FDCWD, path, now)
	return s, err
}

func stampAt(dir int, name string, now time.Time) (stamp, int64, error) {
	var st unix.Stat_t
	if err := unix.Fstatat(dir, name, &st, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		return 0, 0, err
	}
	return newStamp(st.Size, st.Mtim.Nano(), st.Ctim.Nano(), st.Ino, now), st.Size, nil
}

const foldersHaveStamps = true
