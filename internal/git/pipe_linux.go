package git

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// widen lets git write a large tree without waiting for us after each 64 kB.
func widen(pipe io.Reader) {
	if f, ok := pipe.(*os.File); ok {
		_, _ = unix.FcntlInt(f.Fd(), unix.F_SETPIPE_SZ, 1<<20)
	}
}
