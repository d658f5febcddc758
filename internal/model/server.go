// Package model talks to the models that a user has set up, over the OpenAI-compatible protocol.
package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"git-claw/internal/text"
)

// A Server is one model behind a URL such as http://localhost:11434/v1.
type Server struct {
	URL, Model, Key string
	Limit           time.Duration // for one request, with its retries
	Retries         int           // when the server is busy
}

// Host names the server, without any password or path.
func (s Server) Host() string {
	if u, err := url.Parse(s.URL); err == nil {
		return u.Host
	}
	return ""
}

// A refusal is an answer other than success.
type refusal struct {
	status int
	said   string
	after  time.Duration
}

func (r *refusal) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("%d %s: %s", r.status, http.StatusText(r.status), r.said), ": ")
}

func (r *refusal) busy() bool {
	return r.status == http.StatusTooManyRequests || r.status >= http.StatusBadGateway
}

// tooLong reports a refusal of the input's size. Servers agree on no status for it.
func tooLong(err error) bool {
	r, ok := errors.AsType[*refusal](err)
	if !ok || r.busy() {
		return false
	}
	for _, sign := range []string{"too large", "too long", "context", "maximum", "exceed", "less than", "batch size"} {
		if strings.Contains(strings.ToLower(r.Error()), sign) {
			return true
		}
	}
	return false
}

// ErrJunk is an answer that is not what was asked for.
var ErrJunk = errors.New("the answer makes no sense")

// ErrSlow is a request that reached its limit.
var ErrSlow = errors.New("no answer")

const maxAnswer = 32 << 20

// post makes a request. Its error is one line that names the server.
func post[Answer, Request any](s Server, path string, request Request) (answer Answer, err error) {
	u, err := url.Parse(s.URL)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return answer, errors.New("the URL is not like http://localhost:11434/v1")
	}
	// People also give the bare host, or the whole endpoint.
	u.Path = cmp.Or(strings.TrimSuffix(strings.TrimRight(u.Path, "/"), path), "/v1") + path
	body, _ := json.Marshal(request)
	ctx, cancel := context.WithTimeout(context.Background(), s.Limit)
	defer cancel()
	end, _ := ctx.Deadline()
	for try := 0; ; try++ {
		data, err := s.send(ctx, u.String(), body)
		if r, ok := errors.AsType[*refusal](err); ok && r.busy() && try < s.Retries {
			if wait := cmp.Or(r.after, time.Second<<try); wait < time.Until(end) {
				time.Sleep(wait)
				continue
			}
		}
		if failed, ok := errors.AsType[*url.Error](err); ok {
			err = failed.Err // without the URL, which can hold a key
		}
		switch {
		case err != nil && ctx.Err() != nil:
			err = fmt.Errorf("%w within %s", ErrSlow, s.Limit)
		case err == nil && json.Unmarshal(data, &answer) != nil:
			err = ErrJunk
		}
		return answer, s.blame(err)
	}
}

func (s Server) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s.Host(), err)
}

func (s Server) send(ctx context.Context, to string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, to, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if request.Header.Set("Content-Type", "application/json"); s.Key != "" {
		request.Header.Set("Authorization", "Bearer "+s.Key)
	}
	// Memory goes to the place that the user named, and to no other.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	if err != nil || response.StatusCode == http.StatusOK {
		return data, err
	}
	var told struct{ Error struct{ Message string } }
	_ = json.Unmarshal(data, &told)
	said := cmp.Or(told.Error.Message, string(data[:min(len(data), 2000)]))
	if s.Key != "" {
		said = strings.ReplaceAll(said, s.Key, "…")
	}
	seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16)
	return nil, &refusal{response.StatusCode, text.Excerpt(said, 200), time.Duration(seconds) * time.Second}
}
