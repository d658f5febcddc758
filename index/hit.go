package index

import (
	"cmp"
	"math"
	"strconv"
	"time"

	"git-claw/index/chunk"
	"git-claw/internal/layout"
)

// A Hit is an entry, or a piece of a large one.
type Hit struct {
	Path      string  `json:"path"`
	Line      int     `json:"line"`
	EndLine   int     `json:"end_line"`
	Text      string  `json:"text"`
	Heading   string  `json:"heading"`
	Date      string  `json:"date"`
	Layer     Layer   `json:"layer"`
	Score     float64 `json:"score"`
	Project   string  `json:"project,omitempty"`
	Kind      string  `json:"kind,omitempty"`
	Role      string  `json:"role,omitempty"`
	Untrusted bool    `json:"untrusted,omitempty"`
	Pending   bool    `json:"pending,omitempty"`  // a proposal or a skill that nobody has accepted
	Replaced  bool    `json:"replaced,omitempty"` // the source of a fact that was since replaced or removed
	// Matches are the byte ranges of Text that the query matched, in order and apart.
	Matches [][2]int `json:"-"`
}

// Place gives "path:line".
func (h Hit) Place() string { return h.Path + ":" + strconv.Itoa(h.Line) }

// Warnings returns the words for what keeps the hit from being taken as true.
func (h Hit) Warnings() (words []string) {
	if h.Pending {
		words = append(words, "pending")
	}
	if h.Replaced {
		words = append(words, "replaced")
	}
	if h.Untrusted {
		words = append(words, "untrusted")
	}
	return words
}

func (r *result) hit() Hit {
	file := layout.Classify(r.file.Path)
	h := Hit{
		Path: file.Path, Line: r.Line, EndLine: r.EndLine, Text: r.Text, Heading: r.Heading,
		Layer: layerOf(file.Class, r.Flags&chunk.Digest != 0), Score: math.Round(float64(r.score)*1e4) / 1e4,
		Project: cmp.Or(r.Stamp.Project, file.Project), Kind: r.Stamp.Kind, Role: cmp.Or(r.Stamp.Role, file.Role),
		Untrusted: r.Stamp.Untrusted, Pending: pending(r.file), Replaced: r.replaced, Matches: r.matches,
	}
	if r.file.Day != 0 {
		h.Date = r.file.Day.Time().Format(time.DateOnly)
	}
	return h
}
