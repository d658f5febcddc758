//go:build !unix

package git

import (
	"os"
	"os/exec"
)

// outlive has nothing to do where a child is not killed with its parent.
func outlive(*exec.Cmd, *os.File) bool { return true }

func awaitChild(*os.File) {}

func detach(*exec.Cmd) {}
