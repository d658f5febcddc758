package cue

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Files holds one file of cues for each language. docs/distillation.md gives the format.
//
//go:embed languages/*.txt
var Files embed.FS

// A term is a word, a stem ("prefer*") or an ending ("*ed") that some cue uses.
type term int32

// An edge leads from a node of the phrase tree to the next, by one term.
type edge struct {
	from int32
	by   term
}

// A sense is what a phrase means in one language.
type sense struct {
	class       Class
	language    uint8
	first, last bool // only at the start, or the end, of a clause
	native      bool // only in a text that is mainly in this language
	loose       bool // a phrase with an ending in it, which hides only bare endings
	ending      bool // a bare ending, which yields to any other cue
}

type node struct {
	senses []sense
	inner  bool // longer phrases go through it
}

// A lexicon holds every cue, as a tree of phrases. A term's own number is its node below the root.
type lexicon struct {
	terms map[string]term
	edges map[edge]int32
	nodes []node
}

const maxLanguages = 64

var loaded = sync.OnceValue(func() *lexicon {
	lex, err := load(Files)
	if err != nil {
		panic(err) // the files are embedded, and a test loads them
	}
	return lex
})

func load(files fs.FS) (*lexicon, error) {
	lex := &lexicon{terms: make(map[string]term, 1<<13), edges: make(map[edge]int32, 1<<13)}
	classes := Names()
	paths, err := fs.Glob(files, "languages/*.txt")
	if err != nil {
		return nil, err
	}
	for language, path := range paths {
		data, err := fs.ReadFile(files, path)
		if err != nil {
			return nil, err
		}
		class := -1
		for n, line := range strings.Split(string(data), "\n") {
			line = strings.TrimSpace(line)
			if line == "" || strings.HasPrefix(line, "//") {
				continue
			}
			if line[0] == '[' {
				var name string
				name, line, _ = strings.Cut(line[1:], "]")
				class = slices.Index(classes, name)
			}
			if class < 0 {
				return nil, fmt.Errorf("%s:%d: not under a known [class]", path, n+1)
			}
			for phrase := range strings.SplitSeq(line, ",") {
				lex.add(strings.TrimSpace(phrase), sense{class: Class(class), language: uint8(language)})
			}
		}
	}
	return lex, nil
}

func (lex *lexicon) add(phrase string, s sense) {
	phrase, s.native = strings.CutPrefix(phrase, "~")
	phrase, s.first = strings.CutPrefix(phrase, "^")
	phrase, s.last = strings.CutSuffix(phrase, "$")
	at, length := int32(-1), 0
	for word := range strings.FieldsSeq(fold(phrase)) {
		for word != "" {
			size := strings.IndexFunc(word, unspaced)
			if size == 0 {
				_, size = utf8.DecodeRuneInString(word)
			} else if size < 0 {
				size = len(word)
			}
			at, word = lex.step(at, word[:size]), word[size:]
			length++
		}
	}
	if at >= 0 {
		s.ending = length == 1 && phrase[0] == '*'
		s.loose = strings.Contains(phrase, " *")
		s.native = s.native || s.ending
		lex.nodes[at].senses = append(lex.nodes[at].senses, s)
	}
}

// step returns the node that follows from by word, and makes it if need be.
func (lex *lexicon) step(from int32, word string) int32 {
	t, ok := lex.terms[word]
	if !ok {
		t = term(len(lex.nodes))
		lex.terms[word], lex.nodes = t, append(lex.nodes, node{})
	}
	if from < 0 {
		return int32(t)
	}
	to, ok := lex.edges[edge{from, t}]
	if !ok {
		to = int32(len(lex.nodes))
		lex.edges[edge{from, t}], lex.nodes = to, append(lex.nodes, node{})
		lex.nodes[from].inner = true
	}
	return to
}

// termsOf returns the terms that a folded word matches.
func (lex *lexicon) termsOf(word string) []term {
	const longest, shortestStem = 32, 3 // bytes of a stem or ending; letters before an ending
	var terms []term
	try := func(key string) {
		if t, ok := lex.terms[key]; ok {
			terms = append(terms, t)
		}
	}
	try(word)
	if len(word) > 2*longest {
		return terms
	}
	try(word + "*")
	letters := 0
	for i := range word {
		try(word[:i] + "*")
		if letters++; letters > shortestStem {
			try("*" + word[i:])
		}
	}
	return terms
}

func fold(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(s), "’", "'"), "ё", "е")
}
