package erase

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-claw/internal/proposal"
	"git-claw/internal/testgit"
	"git-claw/internal/text"
)

const log, ledger = "memory/daily/2026-03-02.md", "memory/PROPOSALS.md"

func TestSpellings(t *testing.T) {
	for _, c := range []struct{ text, path, in, want string }{
		{"Jane Doe", log, "JANE  doe, jane-doe, Jane_Doe\r\n", "FORGOTTEN, FORGOTTEN, FORGOTTEN\r\n"},
		{"Jane Doe", log, "- Jane\n  Doe\n- Jane\n- Doe\n\nJane\n\nDoe", "- FORGOTTEN\n- Jane\n- Doe\n\nJane\n\nDoe"},
		{"tom", log, `C:\Users\tom`, `C:\Users\FORGOTTEN`},
		{"tom", ledger, `  content: "a\tom C:\\tom"`, `  content: "a\tom C:\\FORGOTTEN"`},
		{`C:\new "x"`, ledger, `  content: "in C:\\new \"x\""`, `  content: "in FORGOTTEN"`},
		{"Улица Вязов", log, "улица вязов 12 \xff", "FORGOTTEN 12 \xff"},
		{"榆树街", log, "她住在榆树街12号", "她住在FORGOTTEN12号"},
		{"Jane", log, "\xff\xfeJ\x00a\x00n\x00e\x00!\x00", string(text.Rewrite([]byte("\xff\xfe"), "FORGOTTEN!"))},
		{"abc", "a.png", "\x00abc", "\x00abc"},
		{"long secret", "a.db", "\x00long secret\x01", "\x00XXXXXXXXXXX\x01"},
		{"owner", Message, "For the owner\n\nClaw-Role: owner\n", "For the FORGOTTEN\n\nClaw-Role: owner\n"},
	} {
		e, err := New(c.text, 1)
		if err != nil {
			t.Fatal(err)
		}
		if got := string(e.File(c.path, []byte(c.in))); got != c.want {
			t.Errorf("%q in %q: got %q, want %q", c.text, c.in, got, c.want)
		}
	}
}

// Whatever a text is made of, a proposal stays readable without it, and a clone can read the text back from its place.
func TestAnyTextInAProposal(t *testing.T) {
	testgit.Seeded(t, 500)
	pieces := rapid.SampledFrom([]string{"q", "Z", "n", "t", `\`, `"`, " ", "-", "\n", "\t", "#", ": ", "é", "İ", "ß", "街", "\u200d"})
	rapid.Check(t, func(t *rapid.T) {
		secret := strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "start"), "") + "qzq" + strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "end"), "")
		if strings.Count(secret, "\n") > 1 || strings.Contains(secret, "\n") && strings.Contains(secret, "-") {
			t.Skip("a text does not span paragraphs or list items")
		}
		p := proposal.Proposal{Status: proposal.Pending, Kind: proposal.Fact, Scope: proposal.Global, Content: "before " + secret + " after"}
		p.ID = p.Hash("")
		source := proposal.Append("", p.Render())
		e, _ := New(secret, 1)
		e.Learn(ledger, []byte(source))
		erased := string(e.File(ledger, []byte(source)))
		all, err := proposal.Parse(ledger, erased)
		if err != nil || len(all) != 1 || strings.Contains(erased, "qzq") || all[0].ID != all[0].Hash("") || !strings.HasSuffix(all[0].Content, " after") {
			t.Fatalf("%v:\n%s", err, erased)
		}
		again, err := New(At(ledger, source, e.Find(ledger, source)[0]), 1)
		if err != nil || string(again.text) != string(e.text) {
			t.Fatalf("read back as %q, not %q: %v", string(again.text), string(e.text), err)
		}
	})
}
