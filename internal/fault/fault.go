// Package fault makes the errors that users read: a cause, a next step, and what kind of failure it is.
package fault

import "errors"

// A Kind is the exit code of a failure.
type Kind int

// The kinds of failure.
const (
	Failed  Kind = 1
	Usage   Kind = 2 // the request is malformed, whatever the workspace holds
	Refused Kind = 3 // by the gate, or by role
)

type fault struct {
	kind  Kind
	cause error
	hint  string
}

func (f *fault) Unwrap() error { return f.cause }

func (f *fault) Error() string {
	if f.hint == "" {
		return f.cause.Error()
	}
	return f.cause.Error() + "\nhint: " + f.hint
}

// New returns an error of this kind. The hint says what to do next.
func (k Kind) New(cause, hint string) error { return k.Wrap(errors.New(cause), hint) }

// Wrap gives an error a kind and a hint. It returns nil for nil.
func (k Kind) Wrap(cause error, hint string) error {
	if cause == nil {
		return nil
	}
	return &fault{k, cause, hint}
}

// KindOf returns the kind of any error.
func KindOf(err error) Kind {
	if f, ok := errors.AsType[*fault](err); ok {
		return f.kind
	}
	return Failed
}
