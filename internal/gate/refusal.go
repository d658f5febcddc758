package gate

import (
	"fmt"
	"slices"
	"strings"

	"git-claw/internal/fault"
)

// Refusal returns the error that names violations and the way on, or nil if there are none.
func Refusal(what string, found []Violation) error {
	if len(found) == 0 {
		return nil
	}
	const shown = 10
	var hints []string
	for i, v := range found {
		if i < shown {
			what += "\n  " + v.String()
		} else if i == shown {
			what += fmt.Sprintf("\n  and %d more", len(found)-shown)
		}
		if hint := v.Rule.hint(); !slices.Contains(hints, hint) {
			hints = append(hints, hint)
		}
	}
	return fault.Refused.New(what, strings.Join(hints, "\nhint: "))
}

func (r Rule) hint() string {
	switch r {
	case CuratedRule:
		return "`git claw save` turns an edit of memory into a proposal; `git claw propose` files one directly"
	case ProposalsRule:
		return "decide with `git claw accept` or `git claw reject`; the owner commits other edits with `git claw save --accept`"
	case LogRule:
		return "`git claw save` keeps both the old lines of a log and the new, and mends what a refused reset left"
	case RoleRule:
		return "leave the edit in place, and ask the owner to run `git claw save --accept`"
	case MergeRule:
		return "`git claw save` mends files that git has already changed; `git claw sync` merges what `git pull` cannot"
	case SecretRule:
		return "`git claw save --mask` masks it; for a false alarm, put claw:allow on its line, or its ID under allow_secrets in .claw/config.yml"
	case ForgottenRule:
		return "run `git merge --abort` if a pull has stopped, and then `git claw sync`, which erases the text here too"
	case BaselineRule:
		return "if both histories are yours, run `git claw save --accept` as the owner"
	}
	return "put the file back as it was; `git claw save` does so for a change that is already in history"
}
