//go:build !unix

package shell

import "os/exec"

func group(*exec.Cmd) {}
