package board

import (
	"fmt"
	"html/template"
	"maps"
	"net/url"
	"path"
	"strconv"
	"strings"
	"unicode"

	"git-claw/internal/layout"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// functions are those that the templates call.
func functions() template.FuncMap {
	return template.FuncMap{
		"count": text.Count, "date": layout.DateOf, "lower": strings.ToLower, "kinds": proposal.Kinds, "list": strings.Fields,
		"web": onTheWeb, "base": path.Base, "add": func(a, b int) int { return a + b },
		"inline": inline, "markup": markup, "visible": visible, "number": number, "link": link, "place": place, "diff": diffRows,
		"percent": func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
	}
}

// link returns a URL of the same page, with some parameters changed. An empty value takes one out.
func link(query url.Values, pairs ...string) string {
	changed := url.Values{}
	maps.Copy(changed, query)
	for i := 0; i+1 < len(pairs); i += 2 {
		if changed.Set(pairs[i], pairs[i+1]); pairs[i+1] == "" {
			changed.Del(pairs[i])
		}
	}
	return "?" + changed.Encode()
}

// place returns the URL of the page that shows a line of a file, or "" if it is none of the workspace's.
func place(path string, line int) string {
	query := url.Values{"line": {strconv.Itoa(line)}}
	switch f := layout.Classify(path); f.Class {
	case layout.Foreign:
		return ""
	case layout.Curated:
		return "/memory" + link(query, "project", f.Project)
	}
	return "/file" + link(query, "path", path)
}

// number groups digits in threes.
func number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", number(n/1000), n%1000)
}

// visible spells out the characters that a model reads and a person would not
// see, or that would reorder a line. The joiners stay, since scripts and emoji need them.
func visible(s string) string {
	var out strings.Builder
	for _, r := range s {
		hidden := r > unicode.MaxASCII && (unicode.Is(unicode.Cf, r) && r != '\u200C' && r != '\u200D' || 0xE0000 <= r && r <= 0xE01EF)
		if hidden || unicode.IsControl(r) && r != '\n' && r != '\t' {
			fmt.Fprintf(&out, "‹%U›", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
