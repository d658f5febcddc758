package board

import (
	"bytes"
	"html/template"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"git-claw/internal/fault"
	"git-claw/internal/secret"
	"git-claw/memory"
)

// templates parses a page when it is first shown. Each defines "main" for the frame.
var templates sync.Map

func templateOf(name string) *template.Template {
	t, known := templates.Load(name)
	if !known {
		t = template.Must(template.New("frame.html").Funcs(functions()).ParseFS(files, "pages/frame.html", "pages/parts.html", "pages/"+name+".html"))
		templates.Store(name, t)
	}
	return t.(*template.Template)
}

// A frame is what surrounds the body of a page.
type frame[Body any] struct {
	pulse
	Title, Name string
	Token       string // only for a request that had it, so that forms work without the script
	Query       url.Values
	Notices     []string
	Problem     problem
	Body        Body
}

// A problem is an error, as a page shows it.
type problem struct{ Cause, Hint string }

func problemOf(err error) (p problem) {
	if err != nil {
		message, _ := secret.Mask(err.Error())
		p.Cause, p.Hint, _ = strings.Cut(message, "\nhint: ")
	}
	return p
}

func statusOf(err error) int {
	switch {
	case err == nil:
		return http.StatusOK
	case fault.KindOf(err) == fault.Usage:
		return http.StatusBadRequest
	case fault.KindOf(err) == fault.Refused:
		return http.StatusForbidden
	}
	return http.StatusConflict
}

// A request is what a page or an action works from.
type request struct {
	url.Values
	workspace *memory.Workspace
	notices   []string
}

func (b *Board) request(r *http.Request) *request {
	req := &request{Values: r.Form}
	req.workspace = b.workspace.Notifying(func(notice string) { req.notices = append(req.notices, notice) })
	return req
}

// page serves the template that is named like its title, with what load returns.
func page[Body any](b *Board, title string, load func(*request, *memory.View) (Body, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		req := b.request(r)
		f := frame[Body]{pulse: b.lastPulse(), Title: title, Name: filepath.Base(b.workspace.Root), Token: req.Get("token"), Query: req.Values}
		req.Del("token")
		v, err := req.workspace.View()
		if err == nil {
			f.Body, err = load(req, v)
		}
		f.Problem, f.Notices = problemOf(err), req.notices
		var html bytes.Buffer
		if err := templateOf(strings.ToLower(title)).Execute(&html, f); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(statusOf(err))
		_, _ = html.WriteTo(w)
	})
}

// action serves a form. The script gets the outcome in words, and a browser without it goes back to the inbox.
func (b *Board) action(do func(*request) (outcome string, err error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		b.writing.Lock()
		defer b.writing.Unlock()
		req := b.request(r)
		outcome, err := do(req)
		switch p := problemOf(err); {
		case err != nil:
			http.Error(w, p.Cause+"\n"+p.Hint, statusOf(err))
		case strings.Contains(r.Header.Get("Accept"), "text/html"):
			http.Redirect(w, r, "/?token="+b.token, http.StatusSeeOther)
		default:
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
			_, _ = io.WriteString(w, strings.Join(append([]string{outcome}, req.notices...), "\n"))
		}
	})
}

// note shows an error beside a page that is still worth seeing.
func (r *request) note(err error) {
	if p := problemOf(err); err != nil {
		r.notices = append(r.notices, p.Cause)
	}
}
