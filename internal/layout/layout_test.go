package layout

import "testing"

func TestClassify(t *testing.T) {
	for _, want := range []File{
		{Path: "MEMORY.md", Class: Curated},
		{Path: "memory.MD", Class: Curated},
		{Path: "ſOUL.md", Class: Soul},
		{Path: "Memory/Projects/Shop/Memory.md", Class: Curated, Project: "Shop"},
		{Path: "memory/projects/_example/MEMORY.md", Class: Skeleton, Project: "_example"},
		{Path: "memory/projects/shop/agents/qa/LOOPS.md", Class: State, Project: "shop", Role: "qa"},
		{Path: "memory/PROPOSALS_ARCHIVE.md", Class: Proposals},
		{Path: "memory/daily/2026-03-02.md", Class: Log, Date: "2026-03-02"},
		{Path: "memory/2026-03-02-1430.md", Class: Log, Date: "2026-03-02"},
		{Path: "memory/archive/2025/2026_3_2-trip.md", Class: Log, Date: "2026-03-02"},
		{Path: "memory/2026/03/02.md", Class: Log, Date: "2026-03-02"},
		{Path: "memory/20260302.md", Class: Log, Date: "2026-03-02"},
		{Path: "memory/2026-02-30.md", Class: Note},
		{Path: "memory/dreaming/light/2026-03-02.md", Class: Digest, Date: "2026-03-02"},
		{Path: "memory/.superseded/2026-03-02.md", Class: Superseded},
		{Path: "memory/2027年1月1日.md", Class: Log, Date: "2027-01-01"},
		{Path: "2026-03-02-trip.md", Class: Log, Date: "2026-03-02"},
		{Path: "RELEASE-2026-03-02.md"},
		{Path: "memory/MEMORY.md", Class: Curated},
		{Path: "memory/state.json"},
		{Path: "src/MEMORY.md"},
	} {
		if got := Classify(want.Path); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestValidName(t *testing.T) {
	for name, want := range map[string]bool{"shop": true, "v2.1_x-y": true, "商店": true, "": false, "../x": false, "a/b": false, "-x": false, "_x": false, "a b": false} {
		if ValidName(name) != want {
			t.Errorf("ValidName(%q) = %t", name, !want)
		}
	}
}
