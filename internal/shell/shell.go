// Package shell writes and runs command lines for a POSIX shell.
package shell

import "strings"

// Join returns a command line that the shell splits into exactly these words.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for n, word := range words {
		if word == "" || strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._:-") != "" {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		quoted[n] = word
	}
	return strings.Join(quoted, " ")
}
