package summary

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"git-claw/internal/markdown"
	"git-claw/internal/splice"
	"git-claw/internal/text"
)

// MaxDecisions is how many accepted decisions a summary follows. Curated memory keeps them all.
const MaxDecisions = 10

// A followed decision is a bullet that ends in a hash of its own text. Once a person rewords it the hash no
// longer fits, and the line is theirs.
const markStart, markEnd = "<!-- accepted:", " -->"

func mark(decision string) string {
	sum := sha256.Sum256([]byte(decision))
	return hex.EncodeToString(sum[:3])
}

// cutMark returns an entry's text without a mark, and whether the mark still fits it.
func cutMark(e markdown.Entry) (line string, followed bool) {
	line, hash, marked := strings.Cut(e.Text, " "+markStart)
	hash, closed := strings.CutSuffix(hash, markEnd)
	if e.Block != markdown.Item || !marked || !closed {
		return e.Text, false
	}
	return line, hash == mark(line)
}

// Follow updates Key Decisions: the added decisions go last, and the dropped ones and the oldest past
// MaxDecisions go. It removes only lines that it wrote itself.
func Follow(source string, added, dropped []string) (string, error) {
	lines, head, body, err := open(source, KeyDecisions)
	if err != nil {
		return "", err
	}
	gone, said := map[string]bool{}, map[string]bool{}
	for _, d := range dropped {
		gone[bullet(d)] = true
	}
	var edits, followed []splice.Edit
	last := head
	for _, e := range body {
		line, ours := cutMark(e)
		switch remove := (splice.Edit{From: e.Line - 1, To: e.EndLine}); {
		case ours && gone[line]:
			edits = append(edits, remove)
		case ours:
			followed = append(followed, remove)
			fallthrough
		default:
			said[line] = true
		}
		if !splice.Unclosed(e.Text) {
			last = e
		}
	}
	var fresh []string
	for _, d := range added {
		if line := bullet(d); !said[line] {
			fresh, said[line] = append(fresh, line+" "+markStart+mark(line)+markEnd), true
		}
	}
	fresh = fresh[max(0, len(fresh)-MaxDecisions):]
	if len(fresh) > 0 {
		insert := splice.Block(lines, last.EndLine, text.Join(fresh))
		if last.Block == markdown.Item {
			insert.Lines = fresh
		}
		edits = slices.Concat(edits, followed[:max(0, len(followed)+len(fresh)-MaxDecisions)], []splice.Edit{insert})
	}
	if len(edits) == 0 {
		return source, nil
	}
	return text.Join(splice.Apply(lines, edits...)), nil
}

func bullet(decision string) string {
	return markdown.Bullet(strings.Join(strings.Fields(strings.ReplaceAll(text.Clean(decision), markStart, "")), " "))
}

// Marks returns the mark that ends an entry, if it has one, and the mark that would fit its text.
func Marks(entry string) (found, fits string) {
	line, hash, _ := strings.Cut(entry, " "+markStart)
	return strings.TrimSuffix(hash, markEnd), mark(line)
}
