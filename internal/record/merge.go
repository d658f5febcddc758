package record

import (
	"cmp"
	"slices"
	"strings"

	"git-claw/internal/merge"
)

// Merge joins two versions of a record, and gives the same text whichever side
// is ours. Empty text is a file that is not there; an edit outlives a removal.
//
// Fields merge one by one, links as a set and the body by line. Where both
// sides changed one field, the later change stands and the other value is kept
// under Conflicts.
func Merge(base, ours, theirs string) string {
	switch {
	case ours == base:
		return theirs
	case theirs == base, theirs == ours:
		return ours
	case ours == "", theirs == "":
		return ours + theirs
	}
	old, _ := Parse(base) // a broken base is as good as none
	early, errOurs := Parse(ours)
	late, errTheirs := Parse(theirs)
	if errOurs != nil || errTheirs != nil || early.blocks == nil && late.blocks == nil {
		return merge.Lines(base, min(ours, theirs), max(ours, theirs))
	}
	if cmp.Or(early.When().Compare(late.When()), strings.Compare(ours, theirs)) > 0 {
		early, late = late, early
	}
	out := late
	out.lead = merge.Lines(old.lead, early.lead, late.lead)
	out.Body = merge.Lines(old.Body, early.Body, late.Body)
	conflicts := mergeSets(old.List(Conflicts), early.List(Conflicts), late.List(Conflicts))
	for _, key := range union(early.Keys(), old.Keys()) {
		was, first, second := old.block(key), early.block(key), late.block(key)
		switch {
		case key == Conflicts, key == Updated, key == UpdatedBy, slices.Equal(first.lines, was.lines):
		case key == Links:
			out.SetList(key, mergeSets(was.values, first.values, second.values))
		case slices.Equal(second.lines, was.lines):
			out.put(first)
		case slices.Equal(first.values, was.values), slices.Equal(first.values, second.values), first.values == nil:
		case slices.Equal(second.values, was.values), second.values == nil:
			out.put(first)
		default:
			conflicts = union(conflicts, []string{key + ": " + early.Get(key)})
		}
	}
	for _, b := range early.blocks {
		same := func(c block) bool { return slices.Equal(c.lines, b.lines) }
		if b.key == "" && !slices.ContainsFunc(old.blocks, same) && !slices.ContainsFunc(out.blocks, same) {
			out.blocks = append(slices.Clip(out.blocks), b)
		}
	}
	out.SetList(Conflicts, conflicts)
	return out.String()
}

func (d Doc) block(key string) block {
	if i := d.find(key); i >= 0 {
		return d.blocks[i]
	}
	return block{key: key}
}

// mergeSets keeps what either side added and drops what either dropped.
func mergeSets(base, a, b []string) []string {
	return slices.DeleteFunc(union(a, b), func(s string) bool {
		return slices.Contains(base, s) && (!slices.Contains(a, s) || !slices.Contains(b, s))
	})
}

func union(a, b []string) []string {
	var all []string
	for _, s := range slices.Concat(a, b) {
		if !slices.Contains(all, s) {
			all = append(all, s)
		}
	}
	return all
}
