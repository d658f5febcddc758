package index

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"git-claw/index/chunk"
	"git-claw/index/words"
	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
	"git-claw/internal/record"
	"git-claw/internal/secret"
	"git-claw/internal/text"
	"git-claw/templates"
)

// cut masks before it parses, since a secret can span entries.
func (src Source) cut(file layout.File, content []byte) ([]chunk.Chunk, error) {
	masked, _ := secret.Mask(text.Decode(content), src.NoSecrets...)
	if file.Class == layout.Proposals {
		return cutProposals(file, masked), nil
	}
	entries, err := markdown.Parse(masked)
	chunks := chunk.Cut(file, entries)
	if file.Class == layout.Record {
		doc, _ := record.Parse(masked)
		for i := range chunks {
			chunks[i].Stamp.Project = cmp.Or(chunks[i].Stamp.Project, doc.Get("project"))
		}
	}
	if skeleton := skeletonOf(file); skeleton != "" {
		for i, c := range chunks {
			if strings.Contains(skeleton, "\n"+c.Text+"\n") {
				chunks[i].Flags |= chunk.Filler
			}
		}
	}
	return chunks, err
}

// skeletonOf returns the text that a file started with, which says nothing about this workspace.
func skeletonOf(file layout.File) string {
	switch {
	case file.Class == layout.Log:
		return ""
	case file.Project != "":
		return templates.Project(file.Project)[path.Base(file.Path)]
	}
	return templates.File(file.Path)
}

// cutProposals makes a hit of each pending proposal. An accepted one only links
// its sources and the facts that it replaced to its own fact, and a rejected one names its sources.
func cutProposals(file layout.File, source string) (chunks []chunk.Chunk) {
	// As a heading, this keeps each proposal from being the context of the next.
	divider := chunk.Chunk{Level: 1, Flags: chunk.Hidden}
	for _, item := range proposal.Scan(file.Path, source) {
		switch p, err := item.Parse(); {
		case err != nil:
		case p.Status == proposal.Pending:
			chunks = append(chunks, divider, chunk.Chunk{
				Line: p.Line, EndLine: p.EndLine, Text: p.Content, Heading: "Proposal " + p.ID, Fingerprint: markdown.Entry{Body: p.Content}.Fingerprint(),
				Stamp: markdown.Stamp{Role: p.ProposedBy, Kind: string(p.Kind), Project: p.Project(), Untrusted: p.Untrusted},
			})
		default:
			for _, keys := range linksOf(p) {
				link := divider
				link.Keys = keys
				chunks = append(chunks, link)
			}
		}
	}
	return chunks
}

// linksOf returns the keys of each change that a decided proposal made.
func linksOf(p proposal.Proposal) [][]string {
	var keys []string
	for _, ref := range append(p.Evidence, p.Source) {
		if ref.Entry != "" {
			keys = append(keys, chunk.Source+ref.Entry)
		}
	}
	switch {
	case p.Status == proposal.Rejected && keys != nil:
		return [][]string{keys}
	case p.Status != proposal.Accepted:
		return nil
	case p.Patch != nil:
		return patchLinks(p)
	}
	fact := fingerprint(p.Entry())
	if keys = append(keys, chunk.Adds+fact); p.Untrusted {
		keys = append(keys, chunk.Untrusted+fact)
	}
	for _, old := range p.Replaces {
		keys = append(keys, chunk.Replaces+fingerprint(old))
	}
	return [][]string{keys}
}

// patchLinks ties each line that an edit took out to the added line that has the most of its words, if one has half.
func patchLinks(p proposal.Proposal) (links [][]string) {
	const most = 20_000 // bytes, beyond which an edit is a rewrite, and comparing all lines would be slow
	removed, added := p.Lines()
	if max(len(text.Join(removed)), len(text.Join(added))) > most {
		added = nil
	}
	terms := func(line string) (all []string) {
		for t := range words.Split(line) {
			all = append(all, t.Term)
		}
		return all
	}
	candidates := make([][]string, len(added))
	for i, line := range added {
		candidates[i] = terms(line)
	}
	for _, line := range slices.DeleteFunc(removed, text.Blank) {
		old, best, key, successor := terms(line), 0, chunk.Replaces, ""
		for i, now := range candidates {
			shared := len(slices.DeleteFunc(slices.Clone(old), func(term string) bool { return !slices.Contains(now, term) }))
			if slices.Equal(old, now) { // only its markup has changed
				key, successor = chunk.Source, added[i]
				break
			} else if shared > best && 2*shared >= len(old) {
				best, successor = shared, added[i]
			}
		}
		links = append(links, []string{key + fingerprint(line), chunk.Adds + fingerprint(successor)})
	}
	return links
}

// fingerprint is that of the entry that a text starts with, or "".
func fingerprint(entry string) string {
	if entries, _ := markdown.Parse(entry); len(entries) > 0 {
		return chunk.Fingerprint(entries[0])
	}
	return ""
}
