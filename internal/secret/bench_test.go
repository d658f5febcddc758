package secret

import (
	"strings"
	"testing"
)

const entry = "- 14:05 They moved the API to the new host; the deploy key and the password are in the vault (see internal/auth/tokens.go, 3fa9c1d2e4).\n"

// BenchmarkFirstEntry includes what a process pays once.
func BenchmarkFirstEntry(b *testing.B) {
	for b.Loop() {
		keywords.fill()
		Find(entry)
	}
}

// BenchmarkFind has a log, and texts made to be slow. Each must take the same time per byte at both sizes.
func BenchmarkFind(b *testing.B) {
	units := []string{entry, "{a4000}", "password ", "password:", "password=a1", "key=", "key:a1B2", "ey-", "sk-", "sk-{a30}-", "a:b@", "curl -", "|password",
		"Bearer:", "-----BEG¦IN PRIVATE KEY-----", "gh¦p_{a36}", "login:", "facebook ", "pass \"", "密码"}
	for _, unit := range units {
		for name, size := range map[string]int{"64K": 64 << 10, "512K": 512 << 10} {
			piece := expand(unit, seeded(1))
			text := strings.Repeat(piece, size/len(piece))
			b.Run(unit[:min(len(unit), 12)]+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					Find(text)
				}
			})
		}
	}
}
