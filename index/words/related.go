package words

import (
	_ "embed"
	"slices"
	"strings"
)

//go:embed related-en.txt
var related string

// Related returns the words that an answer may use in place of an English term,
// other than its kin.
func Related(term string, kin map[string]Kinship) map[string]Kinship {
	var forms []string
	for form, k := range kin {
		if k >= Form {
			forms = append(forms, form)
		}
	}
	found := map[string]Kinship{}
	add := func(list []string, k Kinship) {
		for _, word := range list {
			root := strings.TrimSuffix(word, "e")
			for _, form := range append(family(word, englishFamilies), word+"s", root+"ed", root+"ing") {
				if kin[form] == 0 {
					found[form] = max(found[form], k)
				}
			}
		}
	}
	// What a word starts with may be its short form or its root: prod, plumb.
	for n := minCognate - 1; n < len(term)-2; n++ {
		if !IsStop(term[:n], English) && kin[term[:n]] == 0 {
			found[term[:n]] = Cognate
		}
	}
	if deed, ok := strings.CutSuffix(englishStem(term), "er"); ok && len(deed) >= minCognate {
		add([]string{deed}, Cognate)
	}
	for line := range strings.Lines(related) {
		names, examples, hasExamples := strings.Cut(strings.TrimSpace(line), ":")
		if !slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(names, form) }) {
			continue
		}
		switch list := strings.Split(names, ", "); {
		case !slices.ContainsFunc(list, func(name string) bool { return slices.Contains(forms, name) }):
		case hasExamples:
			add(strings.Fields(examples), Example)
		default:
			add(list, Synonym)
		}
	}
	return found
}
