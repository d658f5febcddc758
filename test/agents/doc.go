// Package agents tests git-claw against the real agent programs, with a scripted model on loopback. run.sh installs and runs them.
package agents
