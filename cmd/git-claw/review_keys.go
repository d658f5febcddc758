package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"git-claw/internal/console"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
	"git-claw/memory"
)

// A sitting is one person's walk through proposals.
type sitting struct {
	w        *memory.Workspace
	terminal *console.Console
	out      *printer
}

// The outcomes for one proposal.
const accepted, rejected, skipped = "accepted", "rejected", "skipped"

// reviewByKeys asks about each proposal. Unless they were named, those decided elsewhere meanwhile are passed over.
func reviewByKeys(w *memory.Workspace, ids []string, named bool) error {
	if err := w.MayDecide(); err != nil {
		return err
	}
	terminal, err := console.Open()
	if err != nil {
		return err
	}
	defer terminal.Close()
	s := sitting{terminal: terminal, out: newPrinter()}
	s.out.w.Reset(terminal)
	defer s.out.w.Flush()
	s.w = w.Notifying(func(notice string) { s.out.put(yellow, notice).line("") })
	tally := map[string]int{}
	for i := 0; i < len(ids); {
		r, err := s.w.Review(ids[i])
		if err != nil {
			return err
		}
		if !named && r.Proposal.Status != proposal.Pending {
			i++
			continue
		}
		s.out.put(bold, fmt.Sprintf("\n── %d of %d %s\n", i+1, len(ids), strings.Repeat("─", 40))).review(r)
		outcome, decided, err := s.ask(ids[i], r)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			s.out.put(red, err.Error()).line("")
			continue
		}
		s.out.put(bold, outcome).line(" " + decided)
		tally[outcome]++
		i++
	}
	waiting, err := s.w.Queue("")
	s.out.line(fmt.Sprintf("\n%d accepted, %d rejected, %d still waiting", tally[accepted], tally[rejected], len(waiting)))
	return err
}

// ask waits for a key and carries it out. An edit gives the proposal another ID. Quitting is io.EOF.
func (s sitting) ask(id string, r memory.Review) (outcome, decided string, err error) {
	s.out.put(bold, "\n[a]ccept  [r]eject  [e]dit  [s]kip  [q]uit > ")
	if s.out.w.Flush() != nil {
		return "", "", io.EOF
	}
	var key byte
	for err == nil && !strings.ContainsRune("aresq", rune(key)) {
		key, err = s.terminal.Key()
	}
	s.out.line(strings.Trim(string(key), "\x00"))
	_ = s.out.w.Flush() // the next prompt finds out
	request := memory.DecideRequest{IDs: []string{id}, Seen: map[string]memory.Shown{r.Proposal.ID: {Hash: r.Seen, Status: r.Proposal.Status}}}
	verdict, outcome := s.w.Accept, accepted
	switch key {
	case 'a':
	case 's':
		return skipped, r.Proposal.ID, nil
	case 'r':
		verdict, outcome = s.w.Reject, rejected
	case 'e':
		if request.Content, err = s.edit(r.Proposal); err != nil {
			return "", "", err
		}
	default:
		return "", "", io.EOF
	}
	d, err := verdict(request)
	if err != nil && request.Content != "" {
		s.out.put(dim, "Your text, which was not accepted: ").line(request.Content)
	}
	return outcome, append(d.Proposals, r.Proposal)[0].ID, err
}

// edit returns other words for a proposal. Leaving the editor without any is no verdict.
func (s sitting) edit(p memory.Proposal) (string, error) {
	if p.Patch != nil || p.Removes {
		return "", errors.New("this one has no new fact to reword; accept or reject it as it is")
	}
	editor, err := s.w.Editor()
	if err != nil {
		return "", err
	}
	saved, err := s.terminal.Edit(editor, p.Content+"\n")
	content := text.Clean(text.Decode(saved))
	if err == nil && (content == "" || content == p.Content) {
		err = errors.New("no new text was saved, so nothing is decided")
	}
	return content, err
}
