package setup

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"git-claw/internal/splice"
	"git-claw/internal/text"
)

// A setting is a key and its value, written as TOML.
type setting struct{ key, value string }

// A statement is a table's header or a key's assignment.
type statement struct {
	key      []string // in full, from the top of the document
	table    int      // how much of the key is the table's name
	from, to int      // its lines, counted from 0, without to
	raw      string
}

func statements(src string) (all []statement, err error) {
	// Only decoding finds a key that is defined twice.
	if err := toml.Unmarshal([]byte(src), &struct{}{}); err != nil {
		if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := bad.Position()
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		return nil, err
	}
	var parser unstable.Parser
	var table []string
	at, line := 0, 0
	for parser.Reset([]byte(src)); parser.NextExpression(); {
		node := parser.Expression()
		var key []string
		span := node.Raw
		for parts := node.Key(); parts.Next(); {
			if key = append(key, string(parts.Node().Data)); node.Kind != unstable.KeyValue {
				span = parts.Node().Raw
			}
		}
		if node.Kind != unstable.KeyValue {
			table, key = key, nil
		}
		line += strings.Count(src[at:span.Offset], "\n")
		at = int(span.Offset)
		raw := string(parser.Raw(span))
		all = append(all, statement{slices.Concat(table, key), len(table), line, line + 1 + strings.Count(raw, "\n"), raw})
	}
	return all, parser.Error()
}

// editTable gives the server's table these settings and keeps its others. With none, it removes the table.
func editTable(src string, settings []setting) (string, error) {
	const header = "[mcp_servers." + server + "]"
	all, err := statements(src)
	if err != nil {
		return "", err
	}
	lines := text.Lines(src)
	var edits []splice.Edit
	missing, after := slices.Clone(settings), -1
	for _, s := range all {
		if len(s.key) < 2 || s.key[0] != "mcp_servers" || s.key[1] != server {
			continue
		}
		isHeader := s.table == len(s.key)
		n := slices.IndexFunc(missing, func(want setting) bool { return len(s.key) == 3 && s.table == 2 && s.key[2] == want.key })
		switch {
		case settings == nil:
			if isHeader && s.from > 0 && text.Blank(lines[s.from-1]) {
				s.from--
			}
			edits = append(edits, splice.Edit{From: s.from, To: s.to})
		case isHeader && s.table == 2:
			after = s.to
		case n >= 0:
			// What surrounds the assignment is its indentation and its comment.
			whole := strings.Replace(text.Join(lines[s.from:s.to]), s.raw, missing[n].key+" = "+missing[n].value, 1)
			edits = append(edits, splice.Edit{From: s.from, To: s.to, Lines: text.Lines(whole)})
			missing = slices.Delete(missing, n, n+1)
		}
	}
	var added []string
	for _, s := range missing {
		added = append(added, s.key+" = "+s.value)
	}
	if after >= 0 {
		edits = append(edits, splice.Edit{From: after, To: after, Lines: added})
	} else if settings != nil {
		edits = append(edits, splice.Block(lines, len(lines), header+"\n"+text.Join(added)))
	}
	new := text.Join(splice.Apply(lines, edits...))
	if src != "" && !strings.HasSuffix(src, "\n") {
		new = strings.TrimSuffix(new, "\n")
	}
	if _, err := statements(new); err != nil {
		return "", errors.New("an inline table or dotted keys leave no room for " + header + "; give each server a [mcp_servers.NAME] table")
	}
	return new, nil
}
