package secret

import "strings"

// passwordOptions lists programs with the options that take a password. An option that ends in a space takes the next word.
var passwordOptions = [...]struct{ programs, options string }{
	{"mysql mariadb 7z 7za", "-p"},
	{"sshpass", "-p,-p "},
	{"mongo login", "-p "},
	{"redis-cli valkey-cli", "-a "},
	{"zip unzip sqlcmd mosquitto_ ipmitool", "-P "},
	{"ldapsearch ldapadd ldapmodify", "-w "},
	{"curl", "-u,-u ,--user ,--user=,--proxy-user "},
}

// command returns the reader of a command line whose program takes a password after one of options.
func command(options string) reader {
	return func(s *scan, start, end int) {
		if !s.startsWord(start) {
			return
		}
		for i := end; i < min(len(s.text), end+2*reach); i++ {
			switch c := s.text[i]; {
			case c == '\\':
				if s.escapeAt(i) {
					return
				}
				i = s.skip(i+1, 2, "\r\n") - 1
			case c == '\n' || c == '`' || c == '|' || c == ';' || c == '&' && s.at(i+1) == '&':
				return
			case c == '-' && s.at(i-1) <= ' ':
				if s.option(i, options) {
					return
				}
			}
		}
	}
}

// option reports the password if one of options is at i. The first one ends the command: in "sshpass -p x ssh -p 22" the second is a port.
func (s *scan) option(i int, options string) bool {
	for option := range strings.SplitSeq(options, ",") {
		if !strings.HasPrefix(s.text[i:], option) || s.at(i+len(option)) <= ' ' {
			continue
		}
		v := s.valueAt(i + len(option))
		if option == "-p" {
			s.attached = v
		}
		if strings.HasPrefix(options, "-u") {
			user, password, _ := strings.Cut(v.text, ":")
			switch {
			case strings.Contains(v.text, markStart) || user == v.text && s.at(v.next) != ':':
				return true
			case password == "" && random(user): // a key in place of the user
				v.text = user
			case password == "" && !v.quoted:
				v = s.valueAt(v.next + 1)
			default:
				v.text, v.start = password, v.start+len(user)+1
			}
		}
		if ports := strings.Contains(v.text, ":") && only(v.text, digits+":."); !ports {
			s.takePassword(v, certain)
		}
		return true
	}
	return false
}

// identifiedBy reads SQL's IDENTIFIED BY 'x'.
func (s *scan) identifiedBy(_, end int) {
	if s.at(end) != ' ' {
		return
	}
	if hasPrefixFold(s.text[end:], " with ") {
		end = s.valueAt(end + len(" with ")).next
	}
	if hasPrefixFold(s.text[end:], " by ") && (s.at(end+4) == '\'' || s.at(end+1) == 'B') {
		s.takePassword(s.valueAt(end+len(" by ")), certain)
	}
}
