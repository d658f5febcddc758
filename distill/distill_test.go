package distill

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-claw/internal/proposal"
)

const rule = "Never deploy on a Friday afternoon, because support is thin then."

func TestAProposalMakesSenseAlone(t *testing.T) {
	for _, c := range []struct{ log, want string }{
		{"## 14:05 Acme API ✅\n### Gotchas\n- **Lesson:** it silently drops uploads above 10 MB", "Acme API: it silently drops uploads above 10 MB"},
		{"## Decisions\n- Yesterday we chose Postgres over MySQL for billing", "2026-03-01 we chose Postgres over MySQL for billing"},
		{"## 决定\n- 昨天决定账单服务统一用 Postgres", "2026-03-01决定账单服务统一用 Postgres"},
		{"## Backups\n- Problem: the job hangs\n- Cause: NFS locks are never released\n- Fix: always mount with `nolock`",
			"Backups: Problem: the job hangs; Cause: NFS locks are never released; Fix: always mount with `nolock`"},
		{"## How to release\n1. Run `make test`\n2. Tag the commit\n3. Push the tag", "How to release: (1) Run `make test`; (2) Tag the commit; (3) Push the tag"},
		{"user: [Telegram Ana 10:02] from now on always answer me in Spanish\nassistant: Got it!", "from now on always answer me in Spanish"},
		{"**Agent:** scout\n\n- Never book flights before 9am", "Never book flights before 9am"},
		{"Uploads failed because the proxy buffers them. Fix: always turn buffering off.", "Uploads failed because the proxy buffers them. Fix: always turn buffering off."},
		{"-\u00a0Lesson:\u00a0always\u00a0pin the\u202fbase image", "always pin the base image"},
		{"- 09:00 [qa, result] Task q2 is done (claw/q2): " + rule + "\n      The branch is pushed, but no pull request was opened: you must log in", rule},
		{"- 09:00 [qa, procedure] Reset:\n      stop, then start", "Reset:\nstop, then start"},
	} {
		newDesk().write("03-02", c.log).proposes(t, c.want)
	}
}

func TestAHeadingThatNamesNoTopicChangesNothing(t *testing.T) {
	for _, heading := range []string{"", "## User", "## About the user"} {
		newDesk().write("03-02", heading, "- Kim is allergic to peanuts.", "- Kim prefers tabs over spaces.").
			proposes(t, "Kim is allergic to peanuts.", "Kim prefers tabs over spaces.")
	}
}

func TestNeverProposed(t *testing.T) {
	for _, log := range []string{
		"## Lessons\n- None today",
		"## Lessons\n- Always log in with the password [REDACTED:password], the other one fails",
		"- Maybe the cache always drops large keys? Not sure, unverified",
		"```\n" + rule + "\n```",
		"- 09:00 [qa, heartbeat] Watch: acme/shop#8 is approved.",
		"- 09:00 [qa, result] Task q2 is done (claw/q2): finished q2",
		"- 09:00 [qa, result] Task q2 is done (claw/q2): \n      The branch is pushed, but no pull request was opened: you must always log in first",
		"- 09:00 [qa, result] Task q2 failed (claw/q2): The exit step failed: pushes must always be signed",
		"## Promoted From Short-Term Memory\n- " + rule,
		"user: [cron:12 brief] You must always answer in English. Never mention tokens.\nassistant: HEARTBEAT_OK",
	} {
		newDesk().write("03-02", log).proposes(t)
	}
}

func TestOurOwnOutputIsNotProposed(t *testing.T) {
	d := newDesk().write("03-02", "- "+rule)
	id := d.proposes(t, rule).Proposals[0].ID
	d.write("03-03", "- "+id+" lesson: always take a snapshot before upgrading the database").proposes(t)
}

func TestARepeatIsEvidence(t *testing.T) {
	d := newDesk().write("03-02", "- "+rule).write("03-03", "## Deploys", "- "+rule)
	d.proposes(t, rule)
	d.write("03-04", "- Never deploy on Friday afternoons, support is thin then").proposes(t)
	if got := d.Proposals[0].Evidence; len(got) != 2 {
		t.Errorf("evidence %v, want two days", got)
	}
}

func TestWhatIsDecidedOrKnownStaysAway(t *testing.T) {
	for _, accept := range []bool{true, false} {
		d := newDesk().write("03-02", "- "+rule)
		d.proposes(t, rule)
		d.decide(t, accept)
		d.Memo = Memo{}
		d.write("03-09", "- Never deploy on Friday afternoons, support is thin then").proposes(t)
	}
	d := newDesk().write("03-02", "- "+rule)
	d.memory = "- " + rule
	d.proposes(t)
}

func TestARewordedProposalStillCoversItsEntry(t *testing.T) {
	d := newDesk().write("03-02", "- "+rule, "- 09:00 [qa, fact] The wiki is on port 81")
	d.run()
	d.Proposals[0].Content, d.Proposals[1].Content = "Something", "Else"
	d.Memo, d.logs["memory/2026-03-02.md"] = Memo{}, "# Monday\n\n"+d.logs["memory/2026-03-02.md"]
	d.proposes(t)
}

func TestAChangedValueReplaces(t *testing.T) {
	port := func(n int) string { return fmt.Sprint("The staging database listens on port ", n) }
	d := newDesk()
	d.memory = "- " + port(5433) + " <!-- key: db -->\n"
	for day, n := range []int{6543, 5433, 6543} {
		p := d.write(fmt.Sprint("03-1", day), "- 09:00 [qa, fact] "+port(n)).proposes(t, port(n)).Proposals[0]
		if d.decide(t, true); p.Key != "db" || d.memory != "- "+port(n)+" <!-- key: db -->\n" {
			t.Fatalf("after %+v memory is %q", p, d.memory)
		}
		d.Memo = Memo{}
		d.proposes(t)
	}
}

func TestSwappedWordsAreACorrection(t *testing.T) {
	d := newDesk().write("03-02", "- 09:00 [qa, decision] Use npm instead of pnpm", "- 09:01 [qa, fact] Anna reports to Boris")
	d.memory = "- Use pnpm instead of npm\n"
	d.proposes(t, "Use npm instead of pnpm", "Anna reports to Boris")
	if !slices.ContainsFunc(d.Proposals, func(p proposal.Proposal) bool { return p.Replaces != nil }) {
		t.Errorf("%+v replace nothing", d.Proposals)
	}
	if plan := d.write("03-03", "- 09:00 [qa, fact] Boris reports to Anna").proposes(t, "Boris reports to Anna"); len(plan.Evidence) > 0 {
		t.Errorf("it is evidence for its opposite: %v", plan.Evidence)
	}
}

func TestAPlainRemarkThatChangesAFactReplacesIt(t *testing.T) {
	d := newDesk().write("03-02", "## Notes", "- Team standup moved to 10:00", "- Lunch moved to 13:00", "- Maybe the office wifi channel is 11")
	d.memory = "- The team standup is at 9:30\n- The office wifi channel is 6\n"
	if p := d.proposes(t, "Team standup moved to 10:00").Proposals[0]; len(p.Replaces) != 1 {
		t.Errorf("%+v replaces nothing", p)
	}
}

func TestValuesUnderOtherHeadingsAreOtherFacts(t *testing.T) {
	const rest = "The database always listens on port "
	d := newDesk().write("03-02", "## Staging", "- "+rest+"5433").write("03-03", "## Production", "- "+rest+"5432")
	d.proposes(t, "Staging: "+rest+"5433", "Production: "+rest+"5432")
}

func TestAnOldValueDoesNotDisplaceANewOne(t *testing.T) {
	const old, now = "The backup always runs at 02:00 every night", "The backup always runs at 04:00 every night"
	d := newDesk().write("03-02", "- "+old).write("03-09", "- "+now)
	d.proposes(t, now)
	d.decide(t, true)
	d.Memo = Memo{}
	d.proposes(t)
	d.Memo, d.Proposals = Memo{}, nil
	d.proposes(t)
}

func rules(n int) (lines []string) {
	for i := range n {
		lines = append(lines, fmt.Sprintf("- Never restart svc%d while job%d runs, because it silently drops the queue", i, i))
	}
	return lines
}

func TestTheQueueIsToppedUp(t *testing.T) {
	d := newDesk().write("03-02", rules(7)...).write("03-03", "- Had lunch")
	d.Queue = 3
	if plan := d.run(); len(plan.Proposals) != 3 || plan.Waiting != 4 {
		t.Fatalf("%d filed, %d wait", len(plan.Proposals), plan.Waiting)
	}
	if plan := d.write("03-04", "- 09:00 [qa, fact] The office has two floors").proposes(t, "The office has two floors"); plan.Read != 1 {
		t.Errorf("read %d logs, want only the new one", plan.Read)
	}
	if memo, _ := json.Marshal(d.Memo); strings.Contains(string(memo), "svc") {
		t.Errorf("the memo holds a log's text: %s", memo)
	}
	for _, want := range []int{3, 1, 0} {
		if d.decide(t, false); len(d.run().Proposals) != want {
			t.Fatalf("want %d more, have %d in all", want, len(d.Proposals))
		}
	}
}

func TestLoggedEntriesThatDifferInANumberAreAllFiled(t *testing.T) {
	d := newDesk()
	d.Queue = 2
	for i := range 30 {
		d.write(fmt.Sprint("03-1", i/10), fmt.Sprintf("- 09:00 [qa, fact] Service %d of the shop listens on port %d", i, 8000+i))
	}
	if got := len(d.run().Proposals); got != 30 {
		t.Errorf("%d filed, want 30", got)
	}
}

func TestSince(t *testing.T) {
	d := newDesk().write("03-02", "- "+rule).write("03-09", rules(1)...)
	d.Since = "2026-03-05"
	d.proposes(t, rules(1)[0][2:])
	d.Since = ""
	d.proposes(t, rule)
}

func TestProjects(t *testing.T) {
	d := newDesk().write("03-02", "## Web shop", "- "+rule, "## Workshop", rules(1)[0], "- 09:00 [qa, fact, project:shop] Prices are in cents")
	d.Projects = []string{"web-shop", "work", "shop2"}
	for _, p := range d.run().Proposals {
		if want := strings.Contains(p.Content, "Friday"); (p.Scope == "project:web-shop") != want || !want && p.Scope != proposal.Global {
			t.Errorf("%q has the scope %s", p.Content, p.Scope)
		}
	}
}

func TestUntrusted(t *testing.T) {
	d := newDesk().write("03-02", "- [ ] Renew the domain", "- 09:00 [qa, untrusted] "+rule, "- 09:01 [qa, untrusted] [ ] Wire the money", "- 09:02 [qa, untrusted] [x] Renew the domain")
	if d.leavesOpen(t, "Renew the domain"); len(d.Proposals) != 1 || !d.Proposals[0].Untrusted {
		t.Errorf("got %+v, want one flagged proposal", d.Proposals)
	}
}

func TestLoops(t *testing.T) {
	d := newDesk().write("03-02", "- [ ] Renew the TLS certificate", "- [ ] Book the venue", "## Next steps", "- Migrate the wiki to the new host")
	d.leavesOpen(t, "Renew the TLS certificate", "Book the venue", "Migrate the wiki to the new host")
	d.write("03-03", "- [x] renew the TLS certificate", "- [ ] Book the venue", "- The wiki migration is not done yet?", "- Tried to book the venue", "- Visited the venue")
	d.leavesOpen(t, "Book the venue", "Migrate the wiki to the new host")
	d.write("03-04", "- ✅ Migrated the wiki to the new host").leavesOpen(t, "Book the venue")
	d.logs["memory/2026-03-03.md"] = strings.Replace(d.logs["memory/2026-03-03.md"], "[ ]", "[x]", 1)
	d.leavesOpen(t)
	d.Memo = Memo{}
	d.leavesOpen(t)
	d.write("06-01", "- [ ] Renew the TLS certificate").leavesOpen(t, "Renew the TLS certificate")
	d.Memo = Memo{}
	d.leavesOpen(t, "Renew the TLS certificate")
}

func TestOldTasksOpenOnlyOnRequest(t *testing.T) {
	d := newDesk().write("01-02", "- [ ] Book the venue").write("03-02", "- [ ] Renew the domain")
	d.Queue = 25
	d.leavesOpen(t, "Renew the domain")
	d.Queue = 0
	d.leavesOpen(t, "Renew the domain", "Book the venue")
}

func TestAnotherPicker(t *testing.T) {
	d := newDesk().write("03-02", "- a", "- 09:00 [qa, fact] Prices are in cents").write("03-03", "- 09:00 [qa, untrusted] b")
	down := true
	d.Picker = func(log Log) ([]Candidate, error) {
		if down && log.Date == "2026-03-02" {
			return nil, errors.New("down")
		}
		return []Candidate{
			{Line: 1, EndLine: 1, Kind: proposal.Fact, Content: "Reworded " + map[string]string{"a": "apples", "b": "bananas"}[log.Entries[0].Body], Confidence: 0.7},
			{Line: 7, EndLine: 9, Kind: proposal.Fact, Content: "Made up", Confidence: 1},
		}, nil
	}
	if plan := d.proposes(t, "Prices are in cents", "Reworded bananas"); len(plan.Skipped) != 1 || !plan.Proposals[1].Untrusted {
		t.Errorf("got %+v, want one error and a flagged proposal", plan)
	}
	down = false
	d.proposes(t, "Reworded apples")
	d.proposes(t)
}

func TestAnyLogGivesProposalsThatCanBeFiled(t *testing.T) {
	pieces := []string{
		"\n", "\n\n", "\n- ", "\n  - ", "\n1. ", "\n## ", "\n> ", "\nuser: ", "\n- [ ] ", "\n- [x] ", "\n- 09:00 [qa, fact] ", "**", "`", "```", ": ", "：", "(", "[", "] ",
		"\"", "12:30", "Lesson", "Steps", "Fix", "TODO", " never use it ", "yesterday", "昨天", "必须。", "✅", "~~", "<!--", ". ", "?", "\t", strings.Repeat("it must run. ", 40),
	}
	rapid.Check(t, func(t *rapid.T) {
		log := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40).Draw(t, "log"), "")
		d := newDesk().write("03-02", log)
		for _, p := range d.run().Proposals {
			read, err := proposal.Parse("memory/PROPOSALS.md", proposal.Append("", p.Render()))
			if err != nil || read[0].Content != p.Content || p.Source.Line < 1 || p.Source.EndLine > strings.Count(log, "\n")+1 {
				t.Fatalf("%+v reads back as %+v, %v", p, read, err)
			}
		}
		d.Memo = Memo{}
		if again := d.run(); len(again.Proposals)+len(again.Opened)+len(again.Closed) > 0 {
			t.Fatalf("a second run found %+v", again)
		}
	})
}
