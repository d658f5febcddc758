package mcp

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"git-claw/internal/fault"
	"git-claw/internal/text"
)

// decode reads a call's arguments as models write them. They fill what they
// do not mean with null or "", so both are absent, and they quote loosely.
func decode[In any](schema *jsonschema.Schema, raw json.RawMessage) (in In, err error) {
	if absent(raw) {
		raw = json.RawMessage("{}")
	}
	if raw, err = conform(schema, "arguments", raw); err == nil {
		err = json.Unmarshal(raw, &in)
	}
	return in, err
}

func absent(raw json.RawMessage) bool {
	word, scalar := wordOf(raw)
	return len(raw) == 0 || scalar && text.Blank(word)
}

// wordOf returns the text of a string, a number or a boolean, and "" for null.
func wordOf(raw json.RawMessage) (word string, scalar bool) {
	if json.Unmarshal(raw, &word) == nil {
		return word, true
	}
	return string(raw), len(raw) > 0 && raw[0] != '[' && raw[0] != '{'
}

// conform returns a value in the type that its schema names.
func conform(schema *jsonschema.Schema, name string, raw json.RawMessage) (json.RawMessage, error) {
	word, scalar := wordOf(raw)
	lower, want := strings.ToLower(strings.TrimSpace(word)), "a "+schema.Type
	switch schema.Type {
	case "object":
		return conformObject(schema, name, raw)
	case "array":
		items := []json.RawMessage{raw}
		if bytes.HasPrefix(raw, []byte("[")) {
			items = nil
			_ = json.Unmarshal(raw, &items) // the message was valid JSON
		}
		items = slices.DeleteFunc(items, absent)
		for i := range items {
			var err error
			if items[i], err = conform(schema.Items, "an item of "+name, items[i]); err != nil {
				return nil, err
			}
		}
		return json.Marshal(items)
	case "string":
		var allowed []string
		for _, option := range schema.Enum {
			allowed = append(allowed, fmt.Sprint(option))
		}
		if allowed != nil {
			word, want = strings.NewReplacer("_", "-", " ", "-").Replace(lower), "one of: "+strings.Join(allowed, ", ")
		}
		if scalar && (allowed == nil || slices.Contains(allowed, word)) {
			return json.Marshal(word)
		}
	case "boolean":
		if lower == "true" || lower == "false" {
			return json.RawMessage(lower), nil
		}
	default:
		if schema.Type == "integer" {
			want = "a whole number"
		}
		if n, err := strconv.ParseFloat(lower, 64); err == nil && json.Valid([]byte(lower)) && (schema.Type == "number" || n == float64(int32(n))) {
			return json.Marshal(n)
		}
	}
	return nil, fault.Usage.New(name+" must be "+want, "")
}

func conformObject(schema *jsonschema.Schema, name string, raw json.RawMessage) (_ json.RawMessage, err error) {
	var members map[string]json.RawMessage
	if json.Unmarshal(raw, &members) != nil {
		return nil, fault.Usage.New(name+" must be an object", "")
	}
	for _, key := range schema.Required {
		if members[key] == nil || string(members[key]) == "null" {
			return nil, fault.Usage.New("the argument "+key+" is missing", "")
		}
	}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		member := cmp.Or(schema.Properties[key], schema.AdditionalProperties)
		if absent(members[key]) && !slices.Contains(schema.Required, key) {
			delete(members, key)
		} else if member == nil || member.Type == "" {
			known := cmp.Or(strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", "), "none")
			return nil, fault.Usage.New(fmt.Sprintf("unknown argument %q", text.Excerpt(key, 40)), "this tool takes: "+known)
		} else if members[key], err = conform(member, key, members[key]); err != nil {
			return nil, err
		}
	}
	return json.Marshal(members)
}
