package memory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// File adds pending proposals to their scopes' files, and returns them as they are written there.
// It fills in the ID, proposer and date that are missing. The text must have been through Clean.
//
// A proposal whose ID is taken is not filed again: the earlier one is returned, whatever its status.
func (tx *Tx) File(proposals ...Proposal) ([]Proposal, error) {
	filed, raws := slices.Clone(proposals), map[string][]string{}
	known, unread := map[string]map[string]proposal.Item{}, map[string]string{}
	for i, p := range filed {
		p = tx.complete(p)
		file, archive := tx.ledgerOf(p.Project(), false), tx.ledgerOf(p.Project(), true)
		if known[file] == nil {
			known[file] = map[string]proposal.Item{}
			_, err := tx.proposalsIn(file)
			if err == nil {
				unread[file], err = tx.Text(file)
			}
			if err == nil {
				unread[archive], err = tx.Text(archive)
			}
			if err != nil {
				return nil, err
			}
		}
		for _, path := range []string{file, archive} {
			if source := unread[path]; len(filed) > 8 || strings.Contains(source, p.ID) {
				indexItems(known[file], path, source)
				delete(unread, path)
			}
		}
		if _, taken := known[file][p.ID]; !taken {
			raws[file] = append(raws[file], p.Render())
			known[file][p.ID] = proposal.Item{}
		}
		filed[i], filed[i].File = p, file
	}
	for file, items := range raws {
		err := tx.Edit(file, func(source string) (string, error) {
			source = proposal.Append(source, items...)
			indexItems(known[file], file, source)
			return source, nil
		})
		if err != nil {
			return nil, err
		}
	}
	for i, p := range filed {
		var err error
		if filed[i], err = known[p.File][p.ID].Parse(); err != nil {
			return nil, err
		}
	}
	return filed, nil
}

func indexItems(items map[string]proposal.Item, file, source string) {
	for _, it := range proposal.Scan(file, source) {
		if items[it.ID].File == "" || items[it.ID].File == file {
			items[it.ID] = it
		}
	}
}

func (tx *Tx) complete(p Proposal) Proposal {
	p.Status, p.Kind, p.Scope = proposal.Pending, cmp.Or(p.Kind, proposal.Fact), cmp.Or(p.Scope, proposal.Global)
	if spelled := tx.spelled(p.Target()); spelled != p.Target() {
		p.Path, p.ID = spelled, ""
	}
	p.ID, p.ProposedBy = cmp.Or(p.ID, p.Hash("")), cmp.Or(p.ProposedBy, string(tx.w.Role))
	p.CreatedAt = cmp.Or(p.CreatedAt, tx.Now().Format(time.RFC3339))
	return p
}

// refile files a proposal, anew if its change was asked for before and has lapsed or been undone since.
func (tx *Tx) refile(p Proposal) (Proposal, error) {
	if err := withinLimits(p); err != nil {
		return p, err
	}
	for p = tx.complete(p); ; p.ID = p.Hash(p.ID) {
		filed, err := tx.File(p)
		if err != nil {
			return p, err
		}
		if status := filed[0].Status; status == proposal.Pending || status == proposal.Rejected {
			return filed[0], nil
		}
	}
}

// withinLimits refuses a proposal that would put into memory what could not be read there.
// What it takes out has no limit, so that such text can go.
func withinLimits(p Proposal) error {
	_, added := p.Lines()
	source := text.Join(added)
	if p.Patch != nil && len(source) > MaxEntry {
		return fault.Failed.New("the edit adds more than the limit of 1 MB", "keep the text in a file of its own, and note where that is")
	}
	if _, err := markdown.Parse(source); err != nil {
		return fmt.Errorf("the new text: %w", err)
	}
	return nil
}

// Update writes changed proposals back to where they were read from.
func (tx *Tx) Update(proposals ...Proposal) error {
	files := map[string]map[string]Proposal{}
	for _, p := range proposals {
		if files[p.File] == nil {
			files[p.File] = map[string]Proposal{}
		}
		files[p.File][p.ID] = p
	}
	for file, changed := range files {
		err := tx.Edit(file, func(source string) (string, error) {
			source = proposal.Edit(file, source, func(it proposal.Item) string {
				p, ok := changed[it.ID]
				if delete(changed, it.ID); !ok {
					return it.Raw
				}
				return it.With(p)
			})
			for id := range changed {
				return "", fault.Failed.New(id+" is in edits to "+file+" that cannot be committed as they are", "see `git claw status`")
			}
			return source, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
