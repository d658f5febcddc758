// Package disk replaces files so that a reader, or a crash, sees the old content or the new.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Cache replaces a file that can be made again, and so need not survive a loss of power.
func Cache(path string, data []byte) error {
	return replace(filepath.Dir(path), path, data, 0o666, false)
}

// Replace replaces a file durably. The temporary file is made in tempDir if
// it can be renamed from there, so that a crash leaves nothing beside path.
func Replace(tempDir, path string, data []byte, perm fs.FileMode) error {
	err := replace(tempDir, path, data, perm, true)
	if _, otherDevice := errors.AsType[*os.LinkError](err); otherDevice {
		return replace(filepath.Dir(path), path, data, perm, true)
	}
	return err
}

func replace(tempDir, path string, data []byte, perm fs.FileMode, durable bool) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	temp := filepath.Join(tempDir, fmt.Sprintf(".tmp-%x", rand.Uint64()))
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	if _, err = f.Write(data); err == nil && durable {
		err = f.Sync()
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return err
}

// Append adds to the end of a file in one durable write, beside any other appender.
func Append(path string, data []byte, perm fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, perm)
	if err != nil {
		return err
	}
	n, err := f.Write(data)
	if info, statErr := f.Stat(); err != nil && n > 0 && statErr == nil {
		_ = f.Truncate(info.Size() - int64(n)) // a full disk must not leave half a line
	}
	return errors.Join(err, f.Sync(), f.Close())
}
