// Package json5 edits JSON, JSON with comments and JSON5 in place: whatever an
// edit does not name keeps its bytes.
package json5

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// A Kind is the type of a value.
type Kind uint8

// The kinds. A Literal is a number, true, false or null.
const (
	Literal Kind = iota
	String
	Array
	Object
)

// A Value is a part of a document. The methods of a nil Value treat it as empty.
type Value struct {
	Kind  Kind
	Key   string // its name, in an object
	text  string
	items []*Value
	// Offsets in the document: of the key or else the value, of the value, of its end, and of the comma after it or 0.
	head, start, end, comma int
}

// Text returns what a string says, or how a literal is spelled.
func (v *Value) Text() string {
	if v == nil {
		return ""
	}
	return v.text
}

// Items returns the elements of an array or the members of an object.
func (v *Value) Items() []*Value {
	if v == nil {
		return nil
	}
	return v.items
}

// Get follows keys through objects and numbers through arrays, and returns nil
// where one is missing. Of two equal keys the last counts.
func (v *Value) Get(path ...string) *Value {
	for _, key := range path {
		var found *Value
		for n, item := range v.Items() {
			if v.Kind == Object && item.Key == key || v.Kind == Array && strconv.Itoa(n) == key {
				found = item
			}
		}
		v = found
	}
	return v
}

// Strings returns the texts of an array's elements.
func (v *Value) Strings() (all []string) {
	for _, item := range v.Items() {
		all = append(all, item.text)
	}
	return all
}

const maxDepth = 200

type parser struct {
	src string
	at  int
	err error
}

// fail keeps the first error and moves to the end, which stops every loop.
func (p *parser) fail(expected string) {
	if p.err == nil {
		p.err = fmt.Errorf("line %d: expected %s", 1+strings.Count(p.src[:p.at], "\n"), expected)
	}
	p.at = len(p.src)
}

func (p *parser) eat(s string) bool {
	found := strings.HasPrefix(p.src[p.at:], s)
	if found {
		p.at += len(s)
	}
	return found
}

func (p *parser) while(ok func(rune) bool) string {
	from := p.at
	p.at = len(p.src) - len(strings.TrimLeftFunc(p.src[from:], ok))
	return p.src[from:p.at]
}

// skip passes white space and comments.
func (p *parser) skip() {
	for {
		p.while(func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' })
		switch {
		case p.eat("//"):
			p.while(func(r rune) bool { return !strings.ContainsRune("\n\r\u2028\u2029", r) })
		case p.eat("/*"):
			n := strings.Index(p.src[p.at:], "*/")
			if n < 0 {
				p.fail("*/ to end the comment")
				return
			}
			p.at += n + 2
		default:
			return
		}
	}
}

var literal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(true|false|null|[+-]?(Infinity|NaN|0[xX][0-9a-fA-F]+|((0|[1-9]\d*)(\.\d*)?|\.\d+)([eE][+-]?\d+)?))`)
})

func (p *parser) value(depth int) *Value {
	v := &Value{head: p.at, start: p.at}
	switch {
	case depth > maxDepth:
		p.fail("at most " + strconv.Itoa(maxDepth) + " levels of nesting")
	case p.eat("{"):
		v.Kind, v.items = Object, p.items("}", depth)
	case p.eat("["):
		v.Kind, v.items = Array, p.items("]", depth)
	case p.eat(`"`), p.eat("'"):
		v.Kind, v.text = String, p.quoted()
	default:
		if v.text = literal().FindString(p.src[p.at:]); v.text == "" {
			p.fail("a value")
		}
		p.at += len(v.text)
	}
	v.end = p.at
	return v
}

func (p *parser) items(closer string, depth int) (items []*Value) {
	for p.skip(); p.err == nil && !p.eat(closer); p.skip() {
		head, key := p.at, ""
		if len(items) > 0 && items[len(items)-1].comma == 0 {
			p.fail("a comma or " + closer)
		} else if closer == "}" {
			key = p.key()
		}
		item := p.value(depth + 1)
		item.head, item.Key = head, key
		if p.skip(); p.eat(",") {
			item.comma = p.at - 1
		}
		items = append(items, item)
	}
	return items
}

// key reads a member's name and its colon.
func (p *parser) key() (key string) {
	if p.eat(`"`) || p.eat("'") {
		key = p.quoted()
	} else if key = p.while(func(r rune) bool { return r == '$' || unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.Pc) }); key == "" {
		p.fail("a name or }")
	}
	if p.skip(); !p.eat(":") {
		p.fail("a colon")
	}
	p.skip()
	return key
}

// quoted reads a string whose opening quote was just passed.
func (p *parser) quoted() string {
	quote := p.src[p.at-1 : p.at]
	var units []uint16
	for p.err == nil && !p.eat(quote) {
		escaped := p.eat(`\`)
		r, size := utf8.DecodeRuneInString(p.src[p.at:])
		if size == 0 || !escaped && r == '\n' {
			p.fail(quote + " to end the string")
			break
		}
		p.at += size
		switch n := strings.IndexRune("bfnrtv0", r); {
		case !escaped:
			units = utf16.AppendRune(units, r)
		case n >= 0:
			units = append(units, uint16("\b\f\n\r\t\v\x00"[n]))
		case r == 'u':
			units = append(units, p.hex(4))
		case r == 'x':
			units = append(units, p.hex(2))
		case r != '\n':
			units = utf16.AppendRune(units, r)
		}
	}
	return string(utf16.Decode(units))
}

func (p *parser) hex(digits int) uint16 {
	n, err := strconv.ParseUint(p.src[p.at:min(p.at+digits, len(p.src))], 16, 16)
	if err != nil {
		p.fail("hexadecimal digits")
	}
	p.at = min(p.at+digits, len(p.src))
	return uint16(n)
}
