package distill

import (
	"testing"

	"git-claw/distill/internal/corpus"
	"git-claw/distill/internal/pick"
	"git-claw/internal/source"
)

// TestQuality scores whole runs on logs that the weights were not fitted to.
func TestQuality(t *testing.T) {
	workspaces, err := corpus.Read("testdata/heldout")
	if err != nil {
		t.Fatal(err)
	}
	var proposals, loops corpus.Tally
	for _, w := range workspaces {
		desk := newDesk()
		for _, day := range w.Days {
			desk.logs[day.Path] = day.Text
		}
		plan := desk.run()
		kept, opened := map[string][]pick.Statement{}, map[string][]pick.Statement{}
		note := func(in map[string][]pick.Statement, ref source.Ref) {
			in[ref.Path] = append(in[ref.Path], pick.Statement{Line: ref.Line, EndLine: ref.EndLine})
		}
		for _, p := range plan.Proposals {
			note(kept, p.Source)
		}
		for _, l := range plan.Opened {
			note(opened, l.Source)
		}
		for _, day := range w.Days {
			proposals.Count(day, "keep", kept[day.Path])
			loops.Count(day, "loop", opened[day.Path])
		}
	}
	for name, tally := range map[string]corpus.Tally{"proposals": proposals, "loops": loops} {
		t.Logf("%s: precision %.2f, recall %.2f of %d", name, tally.Precision(), tally.Recall(), tally.Found+tally.Missed)
		if tally.Precision() < 0.6 || tally.Recall() < 0.7 {
			t.Errorf("%s fell below precision 0.60 or recall 0.70", name)
		}
	}
}

// TestASecondRunFindsNothing has the queue emptied in small steps, by rejection and acceptance in turn.
func TestASecondRunFindsNothing(t *testing.T) {
	workspaces, err := corpus.Read("testdata/train")
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range workspaces {
		d := newDesk()
		d.Queue = 4
		for _, day := range w.Days {
			d.logs[day.Path] = day.Text
		}
		for accept := true; len(d.run().Proposals) > 0; accept = !accept {
			d.decide(t, accept)
		}
		d.Memo = Memo{}
		if plan := d.run(); len(plan.Proposals)+len(plan.Opened)+len(plan.Closed)+len(plan.Evidence) > 0 {
			t.Errorf("%s, without the memo: %+v %+v %+v %+v", w.Name, plan.Proposals, plan.Opened, plan.Closed, plan.Evidence)
		}
	}
}
