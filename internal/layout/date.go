package layout

import (
	"strings"
	"time"
	"unicode/utf8"
)

// DateOf returns the day that a file's path names, as YYYY-MM-DD, or "".
// It reads 2026-03-02.md, 2026-03-02-slug.md, 2026_3_2.md, 20260302.md,
// 2026/03/02.md, 2026年3月2日.md and their like. A date that does not start with
// the year is not read, since 01-02 may be either of two days.
func DateOf(p string) string {
	name := strings.LastIndexByte(p, '/') + 1
	for _, start := range [2]int{name, 0} {
		for i := start; i < len(p); i++ {
			if isDigit(p[i]) && (i == 0 || !isDigit(p[i-1])) {
				if date := dateAt(p[i:]); date != "" {
					return date
				}
			}
		}
	}
	return ""
}

// dateAt reads a date at the start of s. It runs for every file at every
// search, which a regular expression is too slow for.
func dateAt(s string) string {
	var parts [3]int
	compact := len(s) > 4 && isDigit(s[4])
	at := 0
	for n, width := range [3]int{4, 2, 2} {
		if n > 0 && !compact {
			mark, size := utf8.DecodeRuneInString(s[at:])
			if !strings.ContainsRune("-_./年月", mark) {
				return ""
			}
			at += size
		}
		start := at
		for ; at < len(s) && at-start < width && isDigit(s[at]); at++ {
			parts[n] = parts[n]*10 + int(s[at]-'0')
		}
		if at == start || (compact || n == 0) && at-start < width {
			return ""
		}
	}
	day := time.Date(parts[0], time.Month(parts[1]), parts[2], 0, 0, 0, 0, time.UTC)
	if at < len(s) && isDigit(s[at]) || parts[0] < 1900 || parts[0] > 2999 || int(day.Month()) != parts[1] || day.Day() != parts[2] {
		return ""
	}
	if at == len(time.DateOnly) && s[4] == '-' && s[7] == '-' {
		return s[:at]
	}
	return day.Format(time.DateOnly)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
