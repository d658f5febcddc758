package words

import (
	_ "embed"
	"slices"
	"strings"
)

//go:embed related-en.txt
var related string

// Related returns the words that an answer may use in place of an English word
// whose kin are given. None of those is among them.
func Related(kin map[string]Kinship) map[string]Kinship {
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
