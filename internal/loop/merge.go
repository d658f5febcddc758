package loop

import (
	"slices"
	"strings"

	"git-claw/internal/splice"
	"git-claw/internal/text"
)

// Merge joins two versions of a file of loops that both come from base. It never conflicts.
//
// A loop goes only if one side removed it and the other left it alone. Where both changed one field, closing
// wins, the earlier date or source stands, and two texts are both kept. So are two versions of any other text.
func Merge(base, ours, theirs string) string {
	switch {
	case base == ours:
		return theirs
	case base == theirs, ours == theirs:
		return ours
	}
	b, o, t := split(base), split(ours), split(theirs)
	followTitles(b, o, t)
	parts := merge(b, o, t)
	// An open fence or comment would swallow the loops that the other side added below it.
	var closed, open []part
	for _, p := range parts {
		if p.loop == nil && splice.Unclosed(p.text) {
			open = append(open, p)
		} else {
			closed = append(closed, p)
		}
	}
	return join(append(closed, open...), "\n\n") + "\n"
}

// A part is a loop, one of its fields, or a block of other text.
type part struct {
	key   string // equal in two versions of the same part; for other text, the text
	text  string
	gap   string // the line ends and blank lines before the next part; empty for the last
	loop  *placed
	parts []part // of a loop
	field span
}

// named starts the key of a loop or a field, which no text does.
const named = "\n"

func split(source string) []part {
	doc, _ := parse(source) // a file that cannot be parsed is one block of text
	var spans []span
	loops, end := map[int]*placed{}, 0
	for i := range doc.loops {
		loops[doc.loops[i].Line-1] = &doc.loops[i]
	}
	for _, e := range doc.entries {
		if e.Line <= end {
			continue
		}
		if end = e.EndLine; loops[e.Line-1] != nil {
			end = loops[e.Line-1].EndLine
		}
		spans = append(spans, span{from: e.Line - 1, to: end})
	}
	parts, taken := cover(doc.lines, spans, 0, len(doc.lines)), map[string]bool{}
	for i := range parts {
		p := &parts[i]
		if p.loop = loops[p.field.from]; p.loop == nil {
			continue
		}
		for p.key = named + p.loop.written + ID(p.loop.Title); taken[p.key]; {
			p.key += "+"
		}
		taken[p.key] = true
		p.parts = cover(doc.lines, p.loop.spans, p.field.from, p.field.to)
	}
	return parts
}

// cover returns a part for each span, and for the text that lies between them, such as rules.
func cover(lines []string, spans []span, from, to int) []part {
	var parts []part
	add := func(s span) {
		p := part{text: strings.Join(lines[s.from:s.to], "\n"), field: s}
		if p.key = p.text; s.label != "" {
			p.key = named + s.label
		}
		if n := len(parts) - 1; n >= 0 {
			parts[n].gap = "\n" + text.Join(lines[parts[n].field.to:s.from])
		}
		parts = append(parts, p)
	}
	for _, s := range append(slices.Clip(spans), span{from: to, to: to}) {
		for ; from < s.from; from++ {
			if !text.Blank(lines[from]) {
				add(span{from: from, to: from + 1})
			}
		}
		if from = s.to; s.from < s.to {
			add(s)
		}
	}
	return parts
}

// followTitles gives a loop that one side retitled the key that it has in base. A number that both sides gave
// to different titles names two loops.
func followTitles(base, ours, theirs []part) {
	old := byKey(base)
	retitled := func(side []part) map[string]*part {
		kept, fresh, found := byKey(side), map[string]*part{}, map[string]*part{}
		for i, p := range slices.Backward(side) {
			if p.loop != nil && p.loop.written != "" && old[p.key] == nil {
				fresh[p.loop.written] = &side[i]
			}
		}
		for _, b := range base {
			if b.loop != nil && kept[b.key] == nil && fresh[b.loop.written] != nil {
				found[b.key] = fresh[b.loop.written]
				delete(fresh, b.loop.written)
			}
		}
		return found
	}
	o, t := retitled(ours), retitled(theirs)
	for _, b := range base {
		if o[b.key] != nil && t[b.key] != nil && o[b.key].key != t[b.key].key && strings.HasPrefix(b.loop.written, "LOOP") {
			continue
		}
		for _, p := range []*part{o[b.key], t[b.key]} {
			if p != nil {
				p.key = b.key
			}
		}
	}
}

func byKey(parts []part) map[string]*part {
	m := make(map[string]*part, len(parts))
	for i, p := range parts {
		m[p.key] = &parts[i]
	}
	return m
}

// merge keeps what either side inserted, and drops what either side dropped and the other did not change.
func merge(base, ours, theirs []part) []part {
	b, o, t := byKey(base), byKey(ours), byKey(theirs)
	inserted, dropped := make([][]part, len(base)+1), make([]bool, len(base))
	for _, side := range [][]part{ours, theirs} {
		for _, e := range text.Diff(keys(base), keys(side)) {
			inserted[e.From] = union(inserted[e.From], side[e.NewFrom:e.NewTo])
			for i := e.From; i < e.To; i++ {
				dropped[i] = true
			}
		}
	}
	var out []part
	placed := map[string]bool{}
	add := func(p part) {
		if !strings.HasPrefix(p.key, named) {
			out = append(out, p)
		} else if p, ok := resolve(b[p.key], o[p.key], t[p.key]); ok && !placed[p.key] {
			out, placed[p.key] = append(out, p), true
		}
	}
	for i, parts := range inserted {
		for _, p := range parts {
			add(p)
		}
		// A dropped part that the other side changed comes back here, unless it has only moved.
		if i < len(base) && (!dropped[i] || strings.HasPrefix(base[i].key, named) && (o[base[i].key] == nil || t[base[i].key] == nil)) {
			add(base[i])
		}
	}
	return out
}

// union joins two insertions at one place. Text that leads theirs goes before our first loop, since below a
// loop it would be that loop's note.
func union(ours, theirs []part) []part {
	has := byKey(ours)
	theirs = slices.DeleteFunc(slices.Clone(theirs), func(p part) bool { return has[p.key] != nil })
	lead := func(parts []part) int {
		return slices.IndexFunc(append(slices.Clip(parts), part{loop: &placed{}}), func(p part) bool { return p.loop != nil })
	}
	i, j := lead(ours), lead(theirs)
	return slices.Concat(ours[:i], theirs[:j], ours[i:], theirs[j:])
}

func keys(parts []part) []string {
	keys := make([]string, len(parts))
	for i, p := range parts {
		keys[i] = p.key
	}
	return keys
}

// resolve returns what becomes of a loop or field, each version of which may be missing.
func resolve(base, ours, theirs *part) (part, bool) {
	same := func(a, b *part) bool { return a == b || a != nil && b != nil && a.text == b.text }
	p := ours
	switch {
	case same(base, theirs), same(ours, theirs):
	case same(base, ours), ours == nil:
		p = theirs
	case theirs != nil:
		return clash(base, *ours, *theirs), true
	}
	if p == nil {
		return part{}, false
	}
	return *p, true
}

// clash settles a loop or field that both sides changed.
func clash(base *part, ours, theirs part) part {
	o, t := ours.field.value, theirs.field.value
	switch label := ours.field.label; {
	case ours.loop != nil:
		var old []part
		if base != nil {
			old = base.parts
		}
		ours.text = join(merge(old, ours.parts, theirs.parts), "\n")
	case base != nil && t == base.field.value:
	case base != nil && o == base.field.value:
		return theirs
	case label == "Status":
		if !done(o) && (done(t) || strings.EqualFold(o, Open)) {
			return theirs
		}
	case label == "Source", label == "Opened", label == "Closed":
		if t < o {
			return theirs
		}
	case strings.Contains(o, t):
	case strings.Contains(t, o):
		return theirs
	case label == headingLabel:
		first, rest, nested := strings.Cut(ours.text, "\n")
		if ours.text = strings.TrimSuffix(first, " #") + "; " + t; nested {
			ours.text += "\n" + rest
		}
	default:
		ours.text = ours.field.with(o + "; " + t)
	}
	return ours
}

// join puts parts together with the gaps that they had, and with gap after one that used to be last.
func join(parts []part, gap string) string {
	var b strings.Builder
	for i, p := range parts {
		b.WriteString(p.text)
		switch {
		case i == len(parts)-1:
		case p.gap == "":
			b.WriteString(gap)
		default:
			b.WriteString(p.gap)
		}
	}
	return b.String()
}
