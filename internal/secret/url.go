package secret

import "strings"

// userinfo reads the password of user:password@host, given the place of the @.
func (s *scan) userinfo(at int) {
	if host := s.at(at + 1); !isAlnum(host) && strings.IndexByte("[/$<{", host) < 0 {
		return
	}
	start := at
	for start > at-reach && s.at(start-1) > ' ' && s.at(start-1) < 0x80 && strings.IndexByte("\"`", s.at(start-1)) < 0 && !s.escapeAt(start-2) {
		start--
	}
	info := s.text[start:at]
	scheme := strings.LastIndex(info, "://")
	if scheme >= 0 {
		info = info[scheme+len("://"):]
	}
	user, password, ok := strings.Cut(info, ":")
	if !ok || password == "" || strings.ContainsAny(user, "/?[") {
		return
	}
	// An @ in a path or a query follows a port, or the @ that ended the password.
	if i := strings.IndexAny(password, "/?,"); i >= 0 && (only(password[:i], digits) || endsInHost(password[:i])) {
		return
	}
	if scheme < 0 {
		name := strings.ToLower(user[strings.LastIndexAny(user, "=('<")+1:])
		dsn := hasAnyPrefix(s.text[at:], "@tcp( @unix(")
		if name == "" || !only(name, small+digits+"_.-") || strings.ContainsAny(password, "/:") || s.at(at-1) == '@' || hasPrefixFold(s.text[at:], "@sha256") ||
			!dsn && (!mixed(password) || slug(password) || quantity(password) || listed(notUsers, name) && name != "user") {
			return
		}
	}
	if !sample(password) && !reference(password) && !listed(" pass password passwd pwd pw secret token key x xxx x-oauth-basic ", strings.ToLower(password)) {
		s.report("url-password", at-len(password), at)
	}
}

func endsInHost(s string) bool {
	_, host, ok := strings.Cut(s, "@")
	return ok && (strings.ContainsAny(host, ".:") || host == "localhost")
}
