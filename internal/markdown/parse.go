package markdown

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// MaxNesting is how many lists and quotes may open on one line.
const MaxNesting = 100

// MaxLines bounds the memory that parsing takes, which is far more for each line than the line itself.
const MaxLines = 500_000

// blockParser leaves out inline markup, which entries do not depend on.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
})

// Parse returns the entries of decoded text, in order. Every line that is
// neither blank nor a rule belongs to exactly one of them.
//
// A stamped line always starts an entry, even after a fence or comment that
// another writer left open.
func Parse(source string) ([]Entry, error) {
	if len(source) > MaxLines && strings.Count(source, "\n") > MaxLines {
		return nil, fmt.Errorf("it has more than the limit of %d lines; split it into smaller files", MaxLines)
	}
	p := splitter{source: source, starts: lineStarts(source)}
	count := len(p.starts) - 1
	p.entries = slices.Grow(p.entries, strings.Count(source, "\n- "))
	from := p.frontMatter()
	for n := from; n < count; {
		line := p.lines(n, n)
		if _, _, stamped := cutStamp(line); !stamped {
			if tooDeep(line) {
				return nil, fmt.Errorf("line %d is nested deeper than the limit of %d levels; flatten it", n+1, MaxNesting)
			}
			n++
			continue
		}
		p.blocks(from, n)
		from = n + 1
		for from < count && strings.ContainsRune(" \t\n", rune(source[p.starts[from]])) {
			from++
		}
		p.add(Entry{Block: Item, List: n + 1}, n, from)
		n = from
	}
	p.blocks(from, count)
	return p.entries, nil
}

// A splitter cuts a file into entries. It counts lines from 0.
type splitter struct {
	source   string
	starts   []int // the offset of each line, and of the end
	entries  []Entry
	headings []string
	levels   []int
	dreaming bool // between OpenClaw's digest markers
	digest   int  // the level of the digest heading that is open, or 0
}

func lineStarts(s string) []int {
	starts := make([]int, 1, strings.Count(s, "\n")+2)
	for line := range strings.Lines(s) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return starts
}

func (p *splitter) lines(first, last int) string {
	return strings.TrimSuffix(p.source[p.starts[first]:p.starts[last+1]], "\n")
}

// tooDeep guards goldmark, whose time is quadratic in the depth.
func tooDeep(line string) bool {
	if len(line) < MaxNesting {
		return false
	}
	prefix := line[:len(line)-len(strings.TrimLeft(line, " \t>-+*0123456789.)"))]
	if prefix == line && !strings.ContainsAny(line, ">+.)") {
		return false // a long rule
	}
	depth := strings.Count(prefix, ">")
	for field := range strings.FieldsSeq(prefix) {
		if !strings.ContainsAny(field[len(field)-1:], "-+*.)>") {
			return depth > MaxNesting
		}
		depth++
	}
	indent := len(prefix) - len(strings.TrimLeft(prefix, " \t"))
	return depth > MaxNesting || depth > 0 && indent > 4*MaxNesting
}

// frontMatter adds the file's front matter and returns the line after it.
func (p *splitter) frontMatter() int {
	if !strings.HasPrefix(p.source, "---\n") || len(p.starts) < 4 {
		return 0
	}
	if key, _, ok := strings.Cut(p.lines(1, 1), ":"); !ok || strings.ContainsAny(key, " #*") {
		return 0
	}
	for n := 2; n < len(p.starts)-1; n++ {
		if p.lines(n, n) == "---" {
			p.add(Entry{Block: FrontMatter, Body: p.lines(1, n-1)}, 0, n+1)
			return n + 1
		}
	}
	return 0
}

// blocks adds the entries of the lines from up to, but without, to.
func (p *splitter) blocks(from, to int) {
	if from == to {
		return
	}
	source := []byte(p.source[p.starts[from]:p.starts[to]])
	lineOf := func(node ast.Node) int {
		n, exact := slices.BinarySearch(p.starts, p.starts[from]+max(node.Pos(), 0))
		if !exact {
			n--
		}
		return min(n, to-1)
	}
	var nodes []ast.Node
	for node := blockParser().Parse(text.NewReader(source)).FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() != ast.KindList {
			nodes = append(nodes, node)
			continue
		}
		for item := node.FirstChild(); item != nil; item = item.NextSibling() {
			nodes = append(nodes, item)
		}
	}
	for i, node := range nodes {
		first, end := lineOf(node), to
		if i+1 < len(nodes) {
			end = lineOf(nodes[i+1])
		}
		var e Entry
		switch node := node.(type) {
		case *ast.ThematicBreak:
			continue
		case *ast.Heading:
			e = Entry{Block: Heading, Level: node.Level, Body: strings.TrimSpace(string(node.Lines().Value(source)))}
		case *ast.ListItem:
			list, _ := node.Parent().(*ast.List)
			e = Entry{Block: Item, List: lineOf(list) + 1, Ordered: list.IsOrdered()}
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			e.Block = Code
		case *ast.Blockquote:
			e.Block = Quote
		case *ast.HTMLBlock:
			e.Block = HTML
		}
		if first < end {
			p.add(e, first, end)
		}
	}
}

// add completes e from the lines from up to, but without, to.
func (p *splitter) add(e Entry, from, to int) {
	for to > from+1 && strings.TrimSpace(p.lines(to-1, to-1)) == "" {
		to--
	}
	e.Line, e.EndLine, e.Text = from+1, to, p.lines(from, to-1)
	switch e.Block {
	case Heading:
		p.closeHeadings(e.Level)
	case FrontMatter:
	case Item:
		var stamped bool
		if e.Stamp, e.Body, stamped = cutStamp(e.Text); !stamped {
			marker := strings.TrimLeft(e.Text, " \t0123456789")
			e.Body = strings.TrimLeft(marker[min(1, len(marker)):], " \t")
		}
		e.Body = dedent(e.Body)
	default:
		e.Body = strings.TrimSpace(e.Text)
		if e.Block == Paragraph && strings.HasPrefix(e.Body, "|") {
			e.Block = Table
		}
	}
	e.Headings = p.headings
	if e.Block == Heading {
		p.openHeading(e)
	}
	marker := e.Block == HTML && strings.HasPrefix(e.Body, "<!-- openclaw:dreaming:")
	if marker {
		p.dreaming = !strings.Contains(e.Body, ":end")
	}
	e.Digest = e.Stamp.Time == "" && (marker || p.dreaming || p.digest > 0)
	p.entries = append(p.entries, e)
}

func (p *splitter) closeHeadings(level int) {
	n := len(p.levels)
	for n > 0 && p.levels[n-1] >= level {
		n--
	}
	p.headings, p.levels = p.headings[:n:n], p.levels[:n]
	if p.digest >= level {
		p.digest = 0
	}
}

func (p *splitter) openHeading(e Entry) {
	p.headings, p.levels = append(p.headings, e.Body), append(p.levels, e.Level)
	if p.digest == 0 && strings.HasPrefix(strings.ToLower(e.Body), "promoted from short-term memory") {
		p.digest = e.Level
	}
}
