package board

import (
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strings"

	"git-claw/memory"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// maxForm leaves room for the longest entry, percent-encoded.
const maxForm = 4 * memory.MaxEntry

func loopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

// guard lets through the requests of the board's own pages, and of whoever has its URL.
//
// A browser sends a cookie to every port of a host, so also to a server that
// an agent has started. The cookie therefore only reads. A write needs the
// token, which the script keeps in storage that belongs to this port alone.
func (b *Board) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": contentPolicy, "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY",
			"Referrer-Policy": "same-origin", "Cache-Control": "no-store",
			"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin",
		} {
			w.Header().Set(name, value)
		}
		r.Body = http.MaxBytesReader(w, r.Body, maxForm)
		cookie, err := r.Cookie(b.cookie.Name)
		reads := err == nil && same(cookie.Value, b.cookie.Value) && (r.Method == http.MethodGet || r.Method == http.MethodHead)
		switch origin := r.Header.Get("Origin"); {
		case !loopback((&url.URL{Host: r.Host}).Hostname()): // any port, since a tunnel may change it
			http.Error(w, "The board answers only at localhost or a loopback address.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "The board takes no request from another site.", http.StatusForbidden)
		case r.ParseForm() != nil:
			http.Error(w, "The request is malformed, or too large.", http.StatusBadRequest)
		case same(r.Form.Get("token"), b.token):
			http.SetCookie(w, &b.cookie)
			next.ServeHTTP(w, r)
		case reads:
			r.Form.Del("token")
			next.ServeHTTP(w, r)
		default:
			http.Error(w, "Open the whole URL that `git claw board` printed. Its token is new at every start.", http.StatusForbidden)
		}
	})
}
