package memory

import (
	"hash/fnv"
	"os"
	"strconv"
)

// Stamp returns a word that changes with every commit, every write to one of
// the workspace's files and every job that fails. It opens none of those files.
func (v *View) Stamp() string {
	sum := fnv.New64a()
	sum.Write(v.at.ID[:])
	for _, job := range v.w.Jobs() {
		sum.Write([]byte(job.Name + job.Error))
	}
	for _, f := range v.Files() {
		sum.Write([]byte(f.Path + v.w.fileStamp(f.Path)))
	}
	return strconv.FormatUint(sum.Sum64(), 36)
}

// fileStamp returns a file's size and time, or "" if it is gone.
func (w *Workspace) fileStamp(path string) string {
	info, err := os.Lstat(w.abs(path))
	if err != nil {
		return ""
	}
	return strconv.FormatInt(info.Size(), 36) + " " + strconv.FormatInt(info.ModTime().UnixNano(), 36)
}
