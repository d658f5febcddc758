//go:build unix

package git

import (
	"os"
	"os/exec"
	"syscall"
	"time"
)

// outlive shields cmd from signals to our group, and has it hold a lock on
// token for as long as it runs. It reports false if another child holds it.
func outlive(cmd *exec.Cmd, token *os.File) bool {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.ExtraFiles = []*os.File{token}
	return syscall.Flock(int(token.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}

// awaitChild returns once no child holds token. It gives up after a while,
// since a daemon that git started may have inherited the lock.
func awaitChild(token *os.File) {
	for start := time.Now(); time.Since(start) < 2*patience; time.Sleep(2 * time.Millisecond) {
		if syscall.Flock(int(token.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil {
			return
		}
	}
}

// detach takes the terminal from cmd, so that ssh cannot ask a question there.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
