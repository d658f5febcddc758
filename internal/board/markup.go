package board

import (
	"fmt"
	"html"
	"html/template"
	"net/url"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// maxMarkup is the size past which an entry is shown as it is written. Some markdown takes quadratic time.
const maxMarkup = 8 << 10

var markdownParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...), parser.WithInlineParsers(parser.DefaultInlineParsers()...))
})

// A writer turns markdown into HTML. Every tag that it writes is its own, and
// all of the note is text: HTML is shown as written, and an image as a link.
type writer struct {
	strings.Builder
	source []byte
}

// markup renders markdown blocks.
func markup(source string) template.HTML {
	if len(source) > maxMarkup {
		return template.HTML("<pre>" + html.EscapeString(visible(source)) + "</pre>")
	}
	w := &writer{source: []byte(source)}
	w.node(markdownParser().Parse(text.NewReader(w.source)))
	return template.HTML(w.String())
}

// inline renders a line that stands inside another element.
func inline(source string) template.HTML {
	rendered := string(markup(source))
	if inner, ok := strings.CutPrefix(rendered, "<p>"); ok && strings.Index(inner, "</p>") == len(inner)-len("</p>") {
		return template.HTML(strings.TrimSuffix(inner, "</p>"))
	}
	return template.HTML(html.EscapeString(visible(source)))
}

func (w *writer) text(s string) { w.WriteString(html.EscapeString(visible(s))) }

func (w *writer) children(n ast.Node) {
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		w.node(child)
	}
}

func (w *writer) wrap(tag, attributes string, inside func()) {
	w.WriteString("<" + tag + attributes + ">")
	inside()
	w.WriteString("</" + tag + ">")
}

func onTheWeb(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

// link makes a link only of an address on the web, which opens apart from the board.
func (w *writer) link(address string, label func()) {
	if onTheWeb(address) {
		w.wrap("a", ` href="`+html.EscapeString(address)+`" target="_blank" rel="noopener noreferrer"`, label)
		return
	}
	label()
	w.wrap("span", ` class="raw"`, func() { w.text(" (" + address + ")") })
}

func (w *writer) node(n ast.Node) {
	inside := func() { w.children(n) }
	switch n := n.(type) {
	case *ast.Text:
		if value := n.Value(w.source); n.IsRaw() {
			w.text(string(value))
		} else {
			w.text(html.UnescapeString(string(util.UnescapePunctuations(value))))
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			w.WriteString("<br>")
		}
	case *ast.Emphasis:
		w.wrap([]string{"em", "strong"}[n.Level-1], "", inside)
	case *ast.CodeSpan:
		w.wrap("code", "", inside)
	case *ast.Link:
		w.link(string(n.Destination), inside)
	case *ast.Image:
		w.link(string(n.Destination), func() { w.text("image: "); inside() })
	case *ast.AutoLink:
		w.link(string(n.URL(w.source)), func() { w.text(string(n.Label(w.source))) })
	case *ast.RawHTML:
		w.wrap("span", ` class="raw"`, func() { w.text(string(n.Segments.Value(w.source))) })
	case *ast.HTMLBlock:
		lines := n.Lines().Value(w.source)
		if n.HasClosure() {
			lines = append(lines, n.ClosureLine.Value(w.source)...)
		}
		w.wrap("p", ` class="raw"`, func() { w.text(string(lines)) })
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		w.wrap("pre", "", func() { w.text(string(n.Lines().Value(w.source))) })
	case *ast.Paragraph, *ast.TextBlock:
		w.wrap("p", "", inside)
	case *ast.Heading:
		w.wrap("h4", "", inside)
	case *ast.Blockquote:
		w.wrap("blockquote", "", inside)
	case *ast.List:
		if n.IsOrdered() {
			w.wrap("ol", fmt.Sprintf(` start="%d"`, n.Start), inside)
		} else {
			w.wrap("ul", "", inside)
		}
	case *ast.ListItem:
		w.wrap("li", "", inside)
	case *ast.ThematicBreak:
		w.WriteString("<hr>")
	default:
		inside()
	}
}

// table renders rows that start with a bar.
func table(source string) template.HTML {
	var w writer
	w.wrap("table", "", func() {
		cell := "th"
		for n, line := range strings.Split(source, "\n") {
			if n == 1 && strings.Trim(line, "|:- \t") == "" {
				continue
			}
			line = strings.ReplaceAll(strings.TrimSpace(line), `\|`, "\x00")
			w.wrap("tr", "", func() {
				for content := range strings.SplitSeq(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|") {
					w.wrap(cell, "", func() { w.WriteString(string(inline(strings.TrimSpace(strings.ReplaceAll(content, "\x00", "|"))))) })
				}
			})
			cell = "td"
		}
	})
	return template.HTML(w.String())
}
