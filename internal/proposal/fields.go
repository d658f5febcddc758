package proposal

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"git-claw/internal/source"
	"git-claw/internal/text"
)

// A field is one key of a proposal's YAML. An empty one is not written.
type field struct {
	name   string
	values []string
	list   bool
}

// fields returns the proposal as it is written.
func (p Proposal) fields() []field {
	one := func(name, value string) field {
		if value == "" || value == "false" && (name == "removes" || name == "untrusted") {
			return field{name: name}
		}
		return field{name: name, values: []string{value}}
	}
	evidence := make([]string, len(p.Evidence))
	for i, ref := range p.Evidence {
		evidence[i] = ref.String()
	}
	return []field{
		one("id", p.ID), one("status", string(p.Status)), one("kind", string(p.Kind)), one("scope", p.Scope),
		one("key", p.Key), one("content", p.Content), {"replaces", p.Replaces, true}, one("removes", strconv.FormatBool(p.Removes)),
		one("path", p.Path), {"patch", p.Patch, true}, one("rationale", p.Rationale),
		one("confidence", strconv.FormatFloat(p.Confidence, 'f', -1, 64)), one("untrusted", strconv.FormatBool(p.Untrusted)),
		one("source", p.Source.String()), {"evidence", evidence, true}, {"links", p.Links, true},
		one("proposed_by", p.ProposedBy), one("created_at", p.CreatedAt),
		one("decided_by", p.DecidedBy), one("decided_at", p.DecidedAt), one("reason", p.Reason),
	}
}

// set is the inverse of fields. It passes over keys that it does not know.
func (p *Proposal) set(f field) {
	value := strings.TrimSpace(strings.Join(f.values, "\n"))
	switch strings.ToLower(f.name) {
	case "id":
		p.ID = value
	case "status":
		p.Status = Status(strings.ToLower(value))
	case "kind":
		p.Kind = Kind(strings.ToLower(value))
	case "scope":
		scope, name, isProject := strings.Cut(value, ":")
		if p.Scope = strings.ToLower(scope); isProject {
			p.Scope += ":" + strings.TrimSpace(name)
		}
	case "key":
		p.Key = value
	case "content":
		p.Content = text.Clean(value)
	case "replaces":
		p.Replaces = f.values
	case "removes":
		p.Removes = strings.EqualFold(value, "true")
	case "path":
		p.Path = value
	case "patch":
		p.Patch = f.values
	case "rationale":
		p.Rationale = value
	case "confidence":
		p.Confidence = confidence(value)
	case "untrusted":
		p.Untrusted = strings.EqualFold(value, "true")
	case "source":
		p.Source = source.Parse(value)
	case "evidence":
		for _, v := range f.values {
			p.Evidence = append(p.Evidence, source.Parse(v))
		}
	case "links":
		p.Links = f.values
	case "proposed_by":
		p.ProposedBy = value
	case "created_at":
		p.CreatedAt = value
	case "decided_by":
		p.DecidedBy = value
	case "decided_at":
		p.DecidedAt = value
	case "reason":
		p.Reason = value
	}
}

// confidence reads a share, a percentage or a word. It only orders the queue.
func confidence(s string) float64 {
	n, err := strconv.ParseFloat(strings.Replace(strings.TrimRight(s, " %"), ",", ".", 1), 64)
	switch {
	case err == nil && 0 <= n && n <= 1:
		return n
	case err == nil && 1 < n && n <= 100:
		return n / 100
	case strings.EqualFold(s, "high"):
		return 0.9
	case strings.EqualFold(s, "low"):
		return 0.3
	}
	return 0.5
}

// lines writes the field below a list item whose keys are at indent.
// Every value is one line, so none can end the item or its fence.
func (f field) lines(indent string) []string {
	if len(f.values) == 0 {
		return nil
	}
	if !f.list {
		value := f.values[0]
		if !f.bare() {
			value = strconv.QuoteToGraphic(value) // Go's escapes are all YAML's too
		}
		return []string{indent + f.name + ": " + value}
	}
	lines := []string{indent + f.name + ":"}
	for _, v := range f.values {
		lines = append(lines, indent+"  - "+strconv.QuoteToGraphic(v))
	}
	return lines
}

// bare reports whether the value means the same to any YAML reader without quotes.
func (f field) bare() bool {
	value := f.values[0]
	switch f.name {
	case "status", "confidence", "removes", "untrusted":
		return true
	case "id": // not one that reads as a number
		return plain(value) && strings.ContainsAny(value[min(2, len(value)):], "abcdf")
	case "kind", "scope", "proposed_by", "decided_by":
		return plain(value) && len(value) > 1 && value[0] > '9' && !slices.Contains([]string{"true", "false", "yes", "no", "on", "off"}, strings.ToLower(value))
	}
	return false
}

// plain reports a word that YAML reads as the characters that it has.
func plain(s string) bool {
	for i := range len(s) {
		c := s[i]
		if alnum := 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9'; !alnum && (i == 0 || i == len(s)-1 || !strings.ContainsRune("._:-", rune(c))) {
			return false
		}
	}
	return s != "" && !strings.EqualFold(s, "null")
}

// ownFields reads an item that is exactly as lines writes it. The YAML library
// gives the same fields, but takes half a second over a few thousand items.
func ownFields(raw string) (fields []field, ok bool) {
	fields = make([]field, 0, 16)
	for line := range strings.SplitSeq(raw, "\n") {
		if len(line) < 3 || line[:2] != "  " && (line[:2] != "- " || len(fields) > 0) {
			return nil, false
		}
		value, element := strings.CutPrefix(line, "    - ")
		if !element {
			name, rest, found := strings.Cut(line[2:], ":")
			if !found || !plain(name) || rest != "" && rest[0] != ' ' {
				return nil, false
			}
			if fields = append(fields, field{name: name, list: rest == ""}); rest == "" {
				continue
			}
			value = rest[1:]
		}
		if !plain(value) {
			unquoted, err := strconv.Unquote(value)
			if err != nil || value[0] != '"' || strings.Contains(value, `\`) && strconv.QuoteToGraphic(unquoted) != value {
				return nil, false
			}
			value = unquoted
		}
		if len(fields) == 0 || fields[len(fields)-1].list != element {
			return nil, false
		}
		last := &fields[len(fields)-1]
		last.values = append(last.values, value)
	}
	return fields, true
}

// yamlFields reads any item. It also returns the line of the item that is wrong.
func yamlFields(raw string) (fields []field, line int, err error) {
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(raw), &doc); err != nil {
		cause := strings.TrimPrefix(err.Error(), "yaml: ")
		if _, err := fmt.Sscanf(cause, "line %d:", &line); err == nil {
			_, cause, _ = strings.Cut(cause, ": ")
		}
		return nil, cmp.Or(line, 1), fmt.Errorf("broken YAML (%s); quote a value that holds a colon", cause)
	}
	if len(doc.Content) == 0 || len(doc.Content[0].Content) != 1 || doc.Content[0].Content[0].Kind != yaml.MappingNode {
		return nil, 1, errors.New("a proposal is a list item of `key: value` lines")
	}
	for pairs := doc.Content[0].Content[0].Content; len(pairs) >= 2; pairs = pairs[2:] {
		f, values := field{name: pairs[0].Value}, pairs[1:2]
		if pairs[1].Kind == yaml.SequenceNode {
			f.list, values = true, pairs[1].Content
		}
		for _, v := range values {
			if v.Kind == yaml.ScalarNode && v.Tag != "!!null" {
				f.values = append(f.values, v.Value)
			}
		}
		fields = append(fields, f)
	}
	return fields, 0, nil
}
