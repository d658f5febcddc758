package record

import (
	"flag"
	"testing"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // a seed on the command line is read later, and wins
	m.Run()
}
