// Package board serves a workspace to a browser on the same machine. It
// renders what package memory returns, and holds no rules.
package board

import (
	"context"
	"crypto/rand"
	"embed"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"sync"
	"time"

	"git-claw/internal/fault"
	"git-claw/memory"
)

//go:embed pages static
var files embed.FS

// A Board is a server that listens.
type Board struct {
	URL string `json:"url"` // of the inbox, with the token

	workspace *memory.Workspace
	listener  net.Listener
	token     string      // allows everything
	cookie    http.Cookie // allows reading
	writing   sync.Mutex

	mu   sync.Mutex
	last pulse
}

// Listen binds a loopback address. The caller must go on to Serve.
func Listen(w *memory.Workspace, addr string) (*Board, error) {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, fault.Usage.New(fmt.Sprintf("%q is no address", addr), "write it as HOST:PORT, such as 127.0.0.1:7420")
	}
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	if !loopback(host) {
		return nil, fault.Usage.New("the board listens on this machine only, and "+host+" is no loopback address",
			"use 127.0.0.1:PORT, and from another machine `ssh -L PORT:127.0.0.1:PORT HOST`")
	}
	b := &Board{workspace: w, token: rand.Text()}
	if _, err := b.takePulse(); err != nil {
		return nil, err
	}
	if b.listener, err = net.Listen("tcp", net.JoinHostPort(host, port)); err != nil {
		return nil, fault.Failed.Wrap(err, "choose another port, or leave out --addr for a free one")
	}
	_, port, _ = net.SplitHostPort(b.listener.Addr().String())
	b.cookie = http.Cookie{Name: "claw-board-" + port, Value: rand.Text(), Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode}
	b.URL = "http://" + b.listener.Addr().String() + "/?token=" + b.token
	return b, nil
}

// Serve answers until the context ends, and lets a write that has begun finish.
func (b *Board) Serve(ctx context.Context) error {
	server := &http.Server{Handler: b.guard(b.routes()), ReadHeaderTimeout: 10 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(b.listener) }()
	go b.warm()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	b.writing.Lock()
	defer b.writing.Unlock()
	return server.Close()
}

// warm fills the caches while the user opens a browser. What fails here, a page reports.
func (b *Board) warm() {
	quiet := b.workspace.Notifying(nil)
	if v, err := quiet.View(); err == nil {
		v.Timeline()
		_, _ = quiet.Search(memory.SearchRequest{Query: "memory"})
	}
}

func (b *Board) routes() http.Handler {
	mux := http.NewServeMux()
	static, _ := fs.Sub(files, "static")
	mux.Handle("GET /static/{file}", http.StripPrefix("/static/", http.FileServerFS(static)))
	mux.HandleFunc("GET /pulse", b.servePulse)
	mux.Handle("GET /{$}", page(b, "Inbox", loadInbox))
	mux.Handle("GET /memory", page(b, "Memory", loadMemory))
	mux.Handle("GET /search", inTurn(page(b, "Search", loadSearch)))
	mux.Handle("GET /timeline", page(b, "Timeline", loadTimeline))
	mux.Handle("GET /tasks", page(b, "Tasks", loadTasks))
	mux.Handle("GET /file", page(b, "File", loadFile))
	mux.Handle("POST /decide", b.action(decide))
	mux.Handle("POST /tasks/move", b.action(moveTask))
	mux.Handle("POST /tasks/tell", b.action(tellTask))
	return mux
}
