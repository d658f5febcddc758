package secret

import "strings"

// table reads the passwords of a markdown table if the cue, text[start:end], ends one of its cells:
// the column below a heading, or else the next cell.
func (s *scan) table(start, end int) bool {
	bar := s.skip(end, 40, " *`:")
	bar = s.skip(bar+parenthesis(s.text[bar:]), 40, " ")
	if s.at(bar) != '|' {
		return false
	}
	before := s.text[s.lineStart(start):start]
	if s.at(s.skip(bar+1, 3, "+-2 ")) < ' ' && !strings.Contains(before, "|") {
		return false // a block of YAML
	}
	after := s.text[bar:min(len(s.text), bar+4*reach)]
	if delimiterRow(secondLine(after, "\n")) {
		s.column(bar, strings.Count(before, "|"))
	} else if delimiterRow(secondLine(strings.ReplaceAll(after, `\r`, ""), `\n`)) {
		return true // a heading in a quoted string
	} else if v := s.valueAt(s.skip(bar+1, 40, " ")); strings.HasPrefix(strings.TrimLeft(before, " \t>-"), "|") {
		s.cell(v)
	}
	return true
}

// column reads the cell after the given number of bars in each row of the table whose heading holds i.
func (s *scan) column(i, bars int) {
	n := 0
	for row := range strings.Lines(s.text[i:]) {
		if n++; n > 2 {
			if !strings.Contains(row, "|") || delimiterRow(row) {
				return
			}
			if cells := strings.SplitN(row, "|", bars+1); len(cells) > bars {
				s.cell(s.valueAt(s.skip(i+len(row)-len(cells[bars]), 80, " ")))
			}
		}
		i += len(row)
	}
}

func (s *scan) cell(v value) {
	if next := s.at(s.skip(v.next, 80, " ")); next == '|' || next < ' ' || mixed(v.text) {
		v.next = s.skip(v.next, 80, " ")
		s.takePassword(v, stated)
	}
}

func delimiterRow(row string) bool {
	return strings.Contains(row, "-") && strings.Contains(row, "|") && only(row, "|-: \t\r\n")
}

func secondLine(s, lineEnd string) string {
	_, rest, _ := strings.Cut(s, lineEnd)
	line, _, _ := strings.Cut(rest, lineEnd)
	return line
}
