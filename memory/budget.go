package memory

import (
	"fmt"
	"slices"
	"strings"

	"git-claw/internal/text"
)

// A part is a titled run of entries that competes for a context's budget.
type part struct {
	title       string
	share       float64 // of the budget, which it gets before the parts are filled in order
	newestFirst bool    // its last entries matter most
	units       []*unit
}

// A unit is an entry or a heading. It is shown whole or not at all.
type unit struct {
	text     string
	headings []*unit
	tight    bool // a list item, which needs no blank line before it
	chosen   bool
}

func (p part) header() string { return "==> " + text.Excerpt(p.title, 200) + " <==\n" }

// choose takes entries while there is room, and returns how much it used.
func (p part) choose(room int) (used int) {
	started := slices.ContainsFunc(p.units, func(u *unit) bool { return u.chosen })
	for i := range p.units {
		if p.newestFirst {
			i = len(p.units) - 1 - i
		}
		u, cost := p.units[i], 0
		if u.chosen {
			continue
		}
		if !started {
			cost = Length(p.header()) + 1
		}
		needed := append(slices.Clip(u.headings), u)
		for _, n := range needed {
			if !n.chosen && n.text != "" {
				cost += Length(n.text) + n.spacing()
			}
		}
		if used+cost > room {
			if cost > room/2 {
				continue // one long entry does not keep out the rest
			}
			break
		}
		for _, n := range needed {
			n.chosen = true
		}
		used, started = used+cost, true
	}
	return used
}

func (u *unit) spacing() int {
	if u.tight {
		return 1
	}
	return 2
}

func (p part) render(out *strings.Builder) Section {
	s := Section{Title: p.title}
	written := map[*unit]bool{}
	for _, u := range p.units {
		if !u.chosen {
			s.LeftOut++
			continue
		}
		first := s.Entries == 0
		if s.Entries++; first {
			out.WriteString("\n" + p.header())
		}
		for _, n := range append(slices.Clip(u.headings), u) {
			if !written[n] && n.text != "" {
				if !first && !n.tight {
					out.WriteString("\n")
				}
				out.WriteString(n.text + "\n")
				written[n], first = true, false
			}
		}
	}
	return s
}

// fit chooses whole entries from the parts, and says what it left out, all within a budget.
func fit(parts []part, attention []Concern, budget int) Context {
	notes := part{title: "Needs attention", share: 0.3}
	for _, c := range attention {
		notes.units = append(notes.units, &unit{text: "- " + c.Message + " (" + c.Hint + ")", tight: true})
	}
	parts = append(parts, notes)
	c, missing := fill(parts, budget, budget)
	if missing > 0 {
		c, missing = fill(parts, budget, budget-max(minBudget-10, min(budget/6, 400)))
		var names []string
		for _, s := range c.Sections {
			if s.LeftOut > 0 {
				names = append(names, fmt.Sprintf("%d of %s", s.LeftOut, text.Excerpt(s.Title, 60)))
			}
		}
		footer := fmt.Sprintf("\n[Left out: %d entries.]\n", missing)
		for shown := 1; shown <= len(names); shown++ {
			if long := "\n[Entries left out: " + text.List(names, shown) + ". Use search.]\n"; Length(c.Text+long) <= budget {
				footer = long
			}
		}
		c.Text += footer
	}
	c.Text, c.Attention = strings.TrimPrefix(c.Text, "\n"), attention
	return c
}

func fill(parts []part, budget, room int) (c Context, missing int) {
	for _, p := range parts {
		for _, u := range p.units {
			for _, n := range append(slices.Clip(u.headings), u) {
				n.chosen = false
			}
		}
	}
	for _, p := range slices.Backward(parts) {
		room -= p.choose(min(room, int(p.share*float64(budget))))
	}
	for _, p := range parts {
		room -= p.choose(room)
	}
	var out strings.Builder
	c.Sections = []Section{}
	for _, p := range parts {
		if len(p.units) > 0 {
			s := p.render(&out)
			c.Sections, missing = append(c.Sections, s), missing+s.LeftOut
		}
	}
	c.Text = text.Printable(out.String())
	return c, missing
}
