package json5

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Doc is a document whose top is an object. After an error, edits do nothing.
type Doc struct {
	src  string
	root *Value
	err  error
}

// Parse reads a document with LF line ends. One without a value counts as an empty object.
func Parse(src string) *Doc {
	d := &Doc{}
	p := parser{src: src}
	if p.skip(); p.at == len(src) && p.err == nil {
		if src != "" && !strings.HasSuffix(src, "\n") {
			src += "\n"
		}
		src += "{}\n"
	}
	d.load(src)
	return d
}

// load replaces the text, which makes every earlier Value stale.
func (d *Doc) load(src string) {
	p := parser{src: src}
	p.skip()
	root := p.value(0)
	if p.skip(); p.at < len(src) {
		p.fail("the end of the file")
	}
	if p.err == nil && root.Kind != Object {
		p.err = errors.New("expected an object at the top")
	}
	if d.src, d.root, d.err = src, root, p.err; d.err != nil {
		d.root = nil
	}
}

// Result returns the text, or the first error.
func (d *Doc) Result() (string, error) { return d.src, d.err }

// Get returns the value at a path of keys, or nil. It is valid until the next edit.
func (d *Doc) Get(path ...string) *Value { return d.root.Get(path...) }

// Set gives path a value, written as JSON, and makes the objects that lead to it. An equal value keeps its spelling.
func (d *Doc) Set(path []string, value string) {
	if d.err != nil {
		return
	}
	if old := d.Get(path...); old != nil {
		if !old.equal((&parser{src: value}).value(0)) {
			d.load(d.src[:old.start] + d.format(value, old.head, !d.startsLine(old.head)) + d.src[old.end:])
		}
		return
	}
	last := len(path) - 1
	key, _ := json.Marshal(path[last])
	switch parent := d.Get(path[:last]...); {
	case parent == nil:
		d.Set(path[:last], "{"+string(key)+":"+value+"}")
	case parent.Kind != Object:
		d.err = fmt.Errorf("expected %s to be an object", strings.Join(path[:last], "."))
	default:
		d.insert(parent, string(key)+": ", value)
	}
}

// Append adds a value to the array at path, making the array if need be.
func (d *Doc) Append(path []string, value string) {
	switch list := d.Get(path...); {
	case list == nil:
		d.Set(path, "["+value+"]")
	case list.Kind != Array:
		d.err, d.root = fmt.Errorf("expected %s to be an array", strings.Join(path, ".")), nil
	default:
		d.insert(list, "", value)
	}
}

// Delete removes the member at path, and the objects that this leaves empty.
func (d *Doc) Delete(path ...string) {
	last := len(path) - 1
	d.DeleteItems(path[:last], func(v *Value) bool { return v.Key == path[last] })
}

// DeleteItems removes the chosen elements or members at path, and the arrays and objects that this leaves empty.
func (d *Doc) DeleteItems(path []string, chosen func(*Value) bool) {
	for {
		parent := d.Get(path...)
		n := slices.IndexFunc(parent.Items(), chosen)
		if n < 0 {
			return
		}
		d.remove(parent, n)
		if parent = d.Get(path...); len(path) > 0 && parent != nil && d.hollow(parent) {
			d.Delete(path...)
		}
	}
}

func (v *Value) equal(w *Value) bool {
	return v.Kind == w.Kind && v.text == w.text &&
		slices.EqualFunc(v.items, w.items, func(a, b *Value) bool { return a.Key == b.Key && a.equal(b) })
}

// hollow reports whether an array or object holds nothing, not even a comment.
func (d *Doc) hollow(v *Value) bool { return strings.TrimSpace(d.src[v.start+1:v.end-1]) == "" }

func (d *Doc) lineStart(at int) int { return strings.LastIndexByte(d.src[:at], '\n') + 1 }

// indent returns the white space that begins the line of an offset.
func (d *Doc) indent(at int) string {
	line := d.src[d.lineStart(at):at]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (d *Doc) startsLine(at int) bool { return d.lineStart(at)+len(d.indent(at)) == at }

// step returns one level of the document's indentation.
func (d *Doc) step() string {
	if items := d.root.items; len(items) > 0 && d.indent(items[0].head) != "" {
		return d.indent(items[0].head)
	}
	return "  "
}

// format lays out JSON for the line of an offset.
func (d *Doc) format(value string, at int, inline bool) string {
	var out bytes.Buffer
	if inline || json.Indent(&out, []byte(value), d.indent(at), d.step()) != nil {
		return value
	}
	return out.String()
}

// insert adds a last item, in the manner of those before it.
func (d *Doc) insert(parent *Value, key, value string) {
	src, closer := d.src, parent.end-1
	// Going after the last comment leaves each comment beside what it describes.
	at := len(strings.TrimRight(src[:closer], " \t\n"))
	if len(parent.items) == 0 {
		outer := "\n" + d.indent(parent.start)
		item := strings.ReplaceAll("\n"+key+d.format(value, 0, false), "\n", outer+d.step())
		if !strings.Contains(src[at:closer], "\n") {
			item += outer
		}
		d.load(src[:at] + item + src[at:])
		return
	}
	last := parent.items[len(parent.items)-1]
	item := " " + key + value
	if d.startsLine(last.head) && d.startsLine(closer) {
		item = "\n" + d.indent(last.head) + key + d.format(value, last.head, false)
	} else {
		at = max(last.end, last.comma+1)
	}
	if last.comma != 0 {
		d.load(src[:at] + item + "," + src[at:])
	} else {
		d.load(src[:last.end] + "," + src[last.end:at] + item + src[at:])
	}
}

// remove is the inverse of insert, for any item.
func (d *Doc) remove(parent *Value, n int) {
	src, item := d.src, parent.items[n]
	from, after := len(strings.TrimRight(src[:item.head], " \t")), src[item.end:]
	if item.comma != 0 {
		after = src[item.end:item.comma] + src[item.comma+1:]
	}
	if d.startsLine(item.head) {
		// The line end before the item may close a comment, so it goes only if another follows.
		if from = item.head; strings.HasPrefix(strings.TrimLeft(after, " \t"), "\n") {
			from = d.lineStart(item.head) - 1
		}
	}
	before := src[:from]
	if n > 0 && item.comma == 0 {
		comma := parent.items[n-1].comma
		before = src[:comma] + src[comma+1:from]
	}
	if rest := strings.TrimLeft(after, " \t\n"); len(parent.items) == 1 && len(rest) == len(src)-parent.end+1 && strings.TrimSpace(before[parent.start+1:]) == "" {
		before, after = before[:parent.start+1], rest
	}
	d.load(before + after)
}
