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
		{"Jürgen Müller", log, "J\xfcrgen M\xdcLLER caf\xe9", "FORGOTTEN caf\xe9"},
		{"Šimon", log, "\x8aimon Êimon", "FORGOTTEN Êimon"},
		{"Jürgen Müller", log, "Ju\u0308rgen Mu\u0308ller, Jurgen Muller", "FORGOTTEN, Jurgen Muller"},
		{"E\u0301mile", log, "Émile \xc9mile", "FORGOTTEN FORGOTTEN"},
		{"김민수", log, "\u1100\u1175\u11b7민수 김민수", "FORGOTTEN FORGOTTEN"},
		{"Jürgen Müller", log, "> Jürgen\r\n> Müller\r\n> Jürgen\n>\n> Müller", "> FORGOTTEN\r\n> Jürgen\n>\n> Müller"},
		{"Jürgen Müller", log, "**Jürgen** Müller, Jürgen `Müller`, *Jürgen* *Müller*", "**FORGOTTEN**, `FORGOTTEN`, *FORGOTTEN*"},
		{"榆树街", log, "**榆树**街", "**FORGOTTEN**"},
		{"Jane Doe", log, "* Jane\n* Doe", "* Jane\n* Doe"},
		{"Jane Doe", log, "jane.doe@example.com met Jane. Doe left", "FORGOTTEN@example.com met Jane. Doe left"},
		{"Jane Doe", log, "## About Jane\nDoe is a deer", "## About Jane\nDoe is a deer"},
		{"O'Brien", log, "O’Brien", "FORGOTTEN"},
		{`Robert "Bob" Miller`, "memory/records/contact/z.md", `name: "Robert \"Bob\" Miller: CFO"`, `name: "FORGOTTEN: CFO"`},
		{"10.0.0.1", log, "10.0.0.1 10-0-0-1", "FORGOTTEN 10-0-0-1"},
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
		source := Plain([]byte(c.in))
		for _, span := range e.Find(c.path, source) {
			if again := normal(At(c.path, source, span)); string(again) != string(e.text) {
				t.Errorf("%q in %q is read back as %q", c.text, c.in, string(again))
			}
		}
	}
}

// Whatever a text is made of, a proposal stays readable without it, and a clone can read the text back from its place.
func TestAnyTextInAProposal(t *testing.T) {
	testgit.Seeded(t, 500)
	pieces := rapid.SampledFrom([]string{"q", "Z", "n", "t", `\`, `"`, " ", "-", "\n", "\t", "#", ": ", "*", ".", ">", "é", "İ", "ß", "街", "\u200d"})
	rapid.Check(t, func(t *rapid.T) {
		secret := strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "start"), "") + "qzq" + strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "end"), "")
		if strings.Count(secret, "\n") > 1 || strings.Contains(secret, "\n") && strings.ContainsAny(secret, "-*") {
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
