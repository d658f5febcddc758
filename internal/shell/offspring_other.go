//go:build !unix

package shell

// EndOffspring does nothing here, where no task runs.
func EndOffspring() {}
