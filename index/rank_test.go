package index

import (
	"strings"
	"testing"

	"git-claw/index/when"
	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
	"git-claw/internal/source"
)

func TestAgePartsOnlyEqualMatches(t *testing.T) {
	w := newWorkspace(t,
		"memory/2016-01-01.md", "- the backup runs at one\n- rotate the gateway certificate\n",
		tuesday, "- the backup runs at two\n- rotate the gateway tyres\n")
	w.want("backup", "2026-05-12:1 2016-01-01:1")
	w.wantFirst("rotate gateway certificate", "2016-01-01:2")
}

func TestContextOfAnEntry(t *testing.T) {
	w := newWorkspace(t,
		monday, "## Postgres\n\n- port is 5433\n\n## Redis\n\n- port is 6380\n",
		tuesday, "- Ana: Where did you park the van?\n- Ben: Behind the bakery.\n- Ana: Thanks.\n- Ben: Lunch is at noon.\n")
	w.wantFirst("postgres port", "2026-05-11:3")
	w.want("redis", "2026-05-11:7")
	w.wantFirst("Where is the van parked?", "2026-05-12:2")
	w.want("van", "2026-05-12:1")
}

func TestAQuestionFindsRelatedWords(t *testing.T) {
	w := newWorkspace(t, monday, "- Ana took up the cello\n", tuesday, "- Ana took up the carpet\n")
	w.wantFirst("Which instrument did Ana take up?", "2026-05-11:1")
	w.want("instrument", "")
}

func TestDatesInAQuery(t *testing.T) {
	w := newWorkspace(t,
		"memory/2026-03-10.md", "- deployed the api\n",
		"memory/2026-05-03.md", "- deployed the site\n",
		"memory/2026-05-13.md", "- deployed the app\n")
	w.wantFirst("deployed last March", "2026-03-10:1")
	w.wantFirst("what was deployed on 3 May 2026?", "2026-05-03:1")
	w.want("yesterday", "2026-05-13:1")
	w.want("2026-03-10", "2026-03-10:1")
}

func TestDigestsAndSkeletonsNeverComeFirst(t *testing.T) {
	w := newWorkspace(t,
		monday, "- after a long talk about many other things we chose the harbour office\n",
		"memory/dreaming/2026-05-12.md", "- harbour office, harbour office\n",
		"memory/_TEMPLATES/project/SUMMARY.md", "- harbour office\n",
		"memory/.superseded/2026-05-11.md", "- harbour office\n",
		"memory/SUMMARY.md", "# Summary\n\n## Harbour office\n")
	if hits := w.search("harbour office"); len(hits) != 3 || hits[0].Path != monday {
		t.Errorf("found %s", places(hits))
	}
}

func TestCuratedMemoryStandsForItsSource(t *testing.T) {
	first := proposal.Proposal{
		ID: "a", Status: proposal.Accepted, Scope: proposal.Global, Content: "Staging port: 8080", Untrusted: true,
		Source: source.Ref{Path: monday, Line: 1, Entry: fingerprint("- so the staging port is 8080 now")},
	}
	second := proposal.Proposal{ID: "b", Status: proposal.Accepted, Scope: proposal.Global, Content: "Staging listens on 9090", Replaces: []string{first.Entry()}}
	pending := proposal.Proposal{ID: "c", Status: proposal.Pending, Scope: proposal.Global, Content: "Ben likes mate"}
	rejected := proposal.Proposal{ID: "d", Status: proposal.Rejected, Scope: proposal.Global, Content: "Ben hates mate"}
	w := newWorkspace(t,
		monday, "- so the staging port is 8080 now\n- Ana likes green tea\n",
		tuesday, "- Ana likes green tea\n",
		"MEMORY.md", "- Staging port: 8080\n- Ana likes green tea\n",
		"memory/PROPOSALS.md", proposal.Append("", pending.Render(), rejected.Render(), first.Render()))
	w.want("tea", "MEMORY:2")
	if hits := w.search("staging port"); places(hits) != "MEMORY:1" || !hits[0].Untrusted {
		t.Errorf("a fact from an untrusted source is %+v", hits)
	}
	if got := places(w.query(Query{Text: "staging port", Layer: Daily})); got != "2026-05-11:1" {
		t.Errorf("the daily layer has %q", got)
	}
	if hits := w.search("mate"); len(hits) != 1 || !hits[0].Pending || hits[0].Line != 4 {
		t.Errorf("a pending proposal is %+v", hits)
	}

	w.write("MEMORY.md", "- Staging listens on 9090\n")
	w.write("memory/PROPOSALS.md", proposal.Append("", first.Render(), second.Render()))
	if hits := w.search("staging port 8080"); places(hits) != "MEMORY:1 2026-05-11:1" || !hits[1].Replaced {
		t.Errorf("a replaced fact gives %+v", hits)
	}
}

func TestARepeatedEntryIsOneHit(t *testing.T) {
	const entry = "- flushed the same note about invoices twice over\n"
	newWorkspace(t, monday, entry+entry).want("invoices", "2026-05-11:2")
}

func TestFilters(t *testing.T) {
	stamped := markdown.Stamp{Time: "09:00", Role: "qa", Kind: "lesson", Project: "shop", Untrusted: true}
	w := newWorkspace(t,
		monday, stamped.Entry("kiwi one")+"\n",
		tuesday, "- Decision: kiwi two\n",
		"memory/projects/shop/agents/dev/SUMMARY.md", "- kiwi three\n",
		"USER.md", "- kiwi four\n")
	for _, c := range []struct {
		q    Query
		want []string
	}{
		{Query{Project: "shop"}, []string{"one", "three"}},
		{Query{Role: "qa"}, []string{"one"}},
		{Query{Role: "dev"}, []string{"three"}},
		{Query{Kind: "lesson"}, []string{"one"}},
		{Query{Kind: "decision"}, []string{"two"}},
		{Query{Layer: State}, []string{"three"}},
		{Query{Since: when.ParseDay("2026-05-12")}, []string{"two"}},
		{Query{Until: when.ParseDay("2026-05-11")}, []string{"one"}},
		{Query{Within: &Selection{Roles: []string{"qa"}, Files: func(f layout.File) bool { return f.Class == layout.Personal }}}, []string{"one", "four"}},
	} {
		c.q.Text = "kiwi"
		hits := w.query(c.q)
		for _, h := range hits {
			if word := h.Text[strings.LastIndex(h.Text, " ")+1:]; !strings.Contains(strings.Join(c.want, " "), word) || h.Untrusted != (word == "one") {
				t.Errorf("%+v finds %+v", c.q, h)
			}
		}
		if len(hits) != len(c.want) {
			t.Errorf("%+v finds %s, want %v", c.q, places(hits), c.want)
		}
	}
}

func TestASecondRankingIsMixedInAndFiltered(t *testing.T) {
	w := newWorkspace(t, monday, "- the automobile is red\n", tuesday, "- a car park\n")
	var automobile int
	second := func(admits func(int) bool) []Ranked {
		if !admits(automobile) {
			return nil
		}
		return []Ranked{{automobile, 1}}
	}
	w.check(Read(w.Source, func(ix *Index) error {
		for run := range ix.Runs() {
			for n := run.First; n < run.End; n++ {
				if ix.Says(n) == "the automobile is red" {
					automobile = n
				}
			}
		}
		return nil
	}))
	if got := places(w.query(Query{Text: "car", Second: second})); got != "2026-05-12:1 2026-05-11:1" {
		t.Errorf("found %s", got)
	}
	if got := places(w.query(Query{Text: "car", Second: second, Since: when.ParseDay("2026-05-12")})); got != "2026-05-12:1" {
		t.Errorf("found %s", got)
	}
}
