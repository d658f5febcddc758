package team

import (
	"strings"
	"testing"
)

func TestAgentsPullRequestsGoToTheIntegrationBranch(t *testing.T) {
	const refused = ""
	for given, want := range map[string]string{
		"pr create --fill":                         "pr create --fill --base dev",
		"pr create -B dev":                         "pr create -B dev",
		"pr create --body --base=main":             "pr create --body --base=main --base dev",
		"pr list --base main":                      "pr list --base main",
		"pr create --base main":                    refused,
		"pr new --base=main":                       refused,
		"pr create -Bmain":                         refused,
		"pr create -fdB main":                      refused,
		"pr create --base dev -B=main":             refused,
		"-R acme/shop pr create -B main":           refused,
		"pr edit 12 --base main":                   refused,
		"pr merge 12":                              refused,
		"api repos/acme/shop/pulls -f base=main":   refused,
		"api repos/acme/shop/pulls -fbase=main":    refused,
		"api repos/a/b/pulls --field=base=release": refused,
	} {
		args, err := guardArgs(strings.Fields(given), "dev")
		if got := strings.Join(args, " "); got != want || (err != nil) != (want == refused) {
			t.Errorf("gh %s: got %q, %v", given, got, err)
		}
	}
}
