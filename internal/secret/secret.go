// Package secret finds and masks keys, tokens and passwords in text.
package secret

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"sort"
	"strings"
)

//go:generate go run -C gen .

// Finding is one secret. It never holds the secret's text, so it is safe to print.
type Finding struct {
	Rule       string
	Line       int    // of Start, from 1
	Start, End int    // byte offsets
	ID         string // a short hash of the secret's text
}

const markStart = "[REDACTED:"

// Find returns the secrets in text, in order and not overlapping. It leaves out those whose ID is
// in allowed and those on a line that holds "gitleaks:allow" or "claw:allow".
func Find(text string, allowed ...string) []Finding {
	_, found := Mask(text, allowed...)
	return found
}

// Mask replaces each secret that Find returns by [REDACTED:rule]. Every line keeps its number,
// and the result has no findings. The findings' offsets refer to text, not to masked.
func Mask(text string, allowed ...string) (masked string, found []Finding) {
	// A mark changes what stands beside it, which can bring another secret to light. The bound keeps the time linear.
	masked = text
	var marks []Finding
	for range 8 {
		more := describe(masked, merge(candidates(masked)), allowed)
		if len(more) == 0 {
			break
		}
		for i, f := range more {
			more[i].Start, more[i].End = unmasked(f.Start, marks, found), unmasked(f.End, marks, found)
		}
		found = describe(text, merge(append(found, more...)), nil)
		masked, marks = replace(text, found)
	}
	return masked, found
}

// describe gives findings their line and ID, and drops the allowed ones.
func describe(text string, all []Finding, allowed []string) (found []Finding) {
	line, lineEnd, exempt := 0, 0, false
	for _, f := range all {
		for lineEnd <= f.Start {
			current, _, _ := strings.Cut(text[lineEnd:], "\n")
			line, lineEnd = line+1, lineEnd+len(current)+1
			exempt = lineEnd > f.Start && (strings.Contains(current, "gitleaks:allow") || strings.Contains(current, "claw:allow"))
		}
		f.Line, f.ID = line, identify(text[f.Start:f.End])
		if !exempt && !slices.Contains(allowed, f.ID) {
			found = append(found, f)
		}
	}
	return found
}

// replace masks the findings, and says where each mark is in the result.
func replace(text string, found []Finding) (masked string, marks []Finding) {
	var out strings.Builder
	out.Grow(len(text) + 32*len(found))
	done := 0
	for _, f := range found {
		out.WriteString(text[done:f.Start])
		start := out.Len()
		out.WriteString(markStart + f.Rule + "]")
		for _, c := range []byte(text[f.Start:f.End]) {
			if c == '\r' || c == '\n' {
				out.WriteByte(c)
			}
		}
		marks, done = append(marks, Finding{Start: start, End: out.Len()}), f.End
	}
	out.WriteString(text[done:])
	return out.String(), marks
}

// unmasked turns an offset in masked text into one in the original. One inside a mark stays inside its secret.
func unmasked(i int, marks, found []Finding) int {
	n := sort.Search(len(marks), func(n int) bool { return marks[n].Start > i }) - 1
	if n < 0 {
		return i
	}
	return max(found[n].Start, found[n].End+i-marks[n].End)
}

// merge joins findings that overlap, under the name of the most specific rule.
func merge(found []Finding) []Finding {
	slices.SortStableFunc(found, func(a, b Finding) int { return cmp.Compare(a.Start, b.Start) })
	merged := found[:0]
	for _, f := range found {
		if len(merged) == 0 || f.Start >= merged[len(merged)-1].End {
			merged = append(merged, f)
			continue
		}
		last := &merged[len(merged)-1]
		last.End = max(last.End, f.End)
		if vagueness(f.Rule) < vagueness(last.Rule) {
			last.Rule = f.Rule
		}
	}
	return merged
}

func vagueness(rule string) int {
	return slices.Index([]string{"bearer-token", "url-password", "password", "api-key", genericRule}, rule)
}

// identify ignores white space, so that an allowed private key stays allowed when it is re-indented.
func identify(secret string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(secret), "")))
	return hex.EncodeToString(sum[:4])
}
