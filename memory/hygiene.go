package memory

import (
	"fmt"
	"path"
	"slices"
	"time"

	"git-claw/internal/layout"
	"git-claw/internal/loop"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// A HygieneRequest asks for a round of tidying.
type HygieneRequest struct {
	DryRun bool // only say what would be done
}

// Tidied is what a round of hygiene did, or would do.
type Tidied struct {
	Commit            string     `json:"commit"`
	ArchivedLoops     []Loop     `json:"archived_loops"`
	ArchivedProposals []Proposal `json:"archived_proposals"`
	Stale             []Proposal `json:"stale"`
	Proposals         []Proposal `json:"proposals"`   // new merges and cuts
	MemorySize        int        `json:"memory_size"` // of MEMORY.md, to compare with ReaderLimit
}

// staleShown is how long a stale proposal stays in sight, so that the next weekly round archives it.
const staleShown = 6 * 24 * time.Hour

// Hygiene archives what is finished, marks old proposals stale, and proposes merges and cuts, in one commit.
// It decides nothing, so it needs no rank.
func (w *Workspace) Hygiene(r HygieneRequest) (t Tidied, err error) {
	if r.DryRun {
		v, err := w.View()
		if err != nil {
			return t, err
		}
		return newTx(v).hygiene()
	}
	commit, err := w.Write(func(tx *Tx) error {
		t, err = tx.hygiene()
		return err
	})
	if t.Commit = commit; err == nil {
		w.Report("hygiene", nil)
	}
	return t, err
}

func (tx *Tx) hygiene() (Tidied, error) {
	t := Tidied{ArchivedLoops: []Loop{}, ArchivedProposals: []Proposal{}, Stale: []Proposal{}, Proposals: []Proposal{}}
	for _, file := range tx.loopFiles("", loop.File) {
		if err := tx.archiveLoops(file, &t); err != nil {
			return t, err
		}
	}
	for _, project := range tx.within("") {
		ledger, err := tx.tidyLedger(project, &t)
		if err == nil {
			err = tx.shorten(project, ledger, &t)
		}
		if err != nil {
			return t, err
		}
	}
	tx.Subject = fmt.Sprintf("Tidy up: %d archived, %d stale, %d proposed", len(t.ArchivedLoops)+len(t.ArchivedProposals), len(t.Stale), len(t.Proposals))
	return t, nil
}

func (tx *Tx) archiveLoops(file string, t *Tidied) error {
	loops, err := tx.loopsIn(file)
	if loops = slices.DeleteFunc(loops, func(l Loop) bool { return !l.Done() }); len(loops) == 0 {
		return err
	}
	archive := tx.spelled(path.Dir(file) + "/" + loop.ArchiveFile)
	source, err := tx.Text(file)
	if err != nil {
		return err
	}
	archived, err := tx.Text(archive)
	if err != nil {
		return err
	}
	var ids []string
	for _, l := range loops {
		ids = append(ids, l.ID)
	}
	rest, archived, err := loop.Move(source, archived, ids...)
	if err != nil || rest == source {
		return err
	}
	if len(tx.try(tx.w.Role, file, []byte(rest)).New)+len(tx.try(tx.w.Role, archive, []byte(archived)).New) > 0 {
		tx.Notice(fmt.Sprintf("left %s in %s, which %s may not change", text.Count(len(ids), "closed loop"), file, tx.w.Role))
		return nil
	}
	t.ArchivedLoops = append(t.ArchivedLoops, loops...)
	if err := tx.Put(file, rest); err != nil {
		return err
	}
	return tx.Put(archive, archived)
}

// tidyLedger marks and archives a scope's proposals, and returns all that its file had, as they stand now.
func (tx *Tx) tidyLedger(project string, t *Tidied) (all []Proposal, err error) {
	file, archive := tx.ledgerOf(project, false), tx.ledgerOf(project, true)
	if _, err := tx.proposalsIn(file); err != nil {
		return nil, err
	}
	archived, err := tx.Text(archive)
	if err != nil {
		return nil, err
	}
	taken := map[string]proposal.Item{}
	indexItems(taken, archive, archived)
	var moved []string
	err = tx.Edit(file, func(source string) (string, error) {
		return proposal.Edit(file, source, func(it proposal.Item) string {
			p, err := it.Parse()
			raw := it.Raw
			switch {
			case err != nil:
				return raw
			case p.Status == proposal.Pending:
				if layout.DateOf(p.CreatedAt) != "" && p.Old(tx.Now()) {
					p = tx.decided(p, proposal.Stale, "")
					raw, t.Stale = it.With(p), append(t.Stale, p)
				}
			case p.Status == proposal.Stale && tx.Now().Sub(decidedAt(p)) < staleShown:
			case taken[p.ID].File != "":
				tx.Notice(fmt.Sprintf("%s:%d stays, since the archive has another %s; give one of them a new ID", file, it.Line, p.ID))
			default:
				raw, moved, t.ArchivedProposals = "", append(moved, raw), append(t.ArchivedProposals, p)
			}
			all = append(all, p)
			return raw
		}), nil
	})
	if err != nil || moved == nil {
		return all, err
	}
	if text.Blank(archived) {
		archived = "# Decided proposals\n"
	}
	return all, tx.Put(archive, proposal.Append(archived, moved...))
}
