package secret

import "strings"

// privateKey reads an armoured private key from its BEGIN line to its END line or, without one, to the end of its base64.
// Lines may be indented, quoted, joined by spaces or joined by a literal \n.
func (s *scan) privateKey(start, end int) {
	kind, i := s.armourLine(end)
	if !strings.Contains(strings.ToUpper(kind), "PRIVATE KEY") {
		return
	}
	body, last, width := 0, i, 0
	for short := 0; short < 3; {
		gap := i
		for s.escapeAt(i) || strings.IndexByte(" \t\r\n>#\"'`,\\", s.at(i)) >= 0 {
			if s.escapeAt(i) {
				i++
			}
			i++
		}
		rest := s.text[i:]
		if hasPrefixFold(rest, "-----end") || hasPrefixFold(rest, "---- end") {
			_, last = s.armourLine(i + len("-----end"))
			break
		}
		if body == 0 && hasAnyPrefix(rest, "proc-type: dek-info: version: comment: hash: charset:") {
			for limit := i + reach; i < limit && i < len(s.text) && s.at(i) != '\n' && !s.escapeAt(i) && !s.base64Line(i); {
				i++
			}
			continue
		}
		word := i
		for isBase64(s.at(i)) {
			i++
		}
		switch n := i - word; {
		case n >= 20 && entropy(s.text[word:i]) > 0 && (body == 0 || !hashOrUUID(s.text[word:i])):
			body, last, width, short = body+n, i, n, 0
		case n > 0 && short == 0 && width >= 40 && s.endsKey(gap, word, i):
			body, last, width = body+n, i, n
		default: // An END line may still follow a few stray pieces, such as an ellipsis or a checksum.
			i = s.skip(i, 3, ".+")
			short++
		}
	}
	if body >= 20 {
		s.report("private-key", start, last)
	}
}

// armourLine reads the rest of a BEGIN or END line.
func (s *scan) armourLine(i int) (kind string, end int) {
	for end = i; end < i+100 && (isAlnum(s.at(end)) || s.at(end) == ' ' || s.at(end) == '_'); {
		end++
	}
	return s.text[i:end], s.skip(end, 5, "-")
}

// base64Line reports whether a full line of a key starts after the space at i.
func (s *scan) base64Line(i int) bool {
	n := 0
	for s.at(i) == ' ' && n < 60 && isBase64(s.at(i+1+n)) {
		n++
	}
	return n == 60
}

// endsKey tells a key's short last line, text[start:end], from the first word of the prose after it.
func (s *scan) endsKey(gap, start, end int) bool {
	word := s.text[start:end]
	alone := s.at(end) == 0 || strings.IndexByte("\r\n\\\"'`", s.at(end)) >= 0
	return strings.Count(s.text[gap:start], "\n") < 2 && (strings.HasSuffix(word, "=") || alone && switches(word) > 1)
}

func isBase64(c byte) bool { return isAlnum(c) || c == '+' || c == '/' || c == '=' }
