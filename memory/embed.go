package memory

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"time"

	"git-claw/index"
	"git-claw/index/vector"
	"git-claw/internal/fault"
	"git-claw/internal/model"
	"git-claw/internal/secret"
	"git-claw/internal/text"
)

// batch is how many texts go into one request, and the most that a search embeds before it answers.
const batch = 32

// An embedder is the user's embedding model, and the folder of its vectors.
type embedder struct {
	model.Server
	dir                     string
	queryPrefix, textPrefix string
	notice                  func(string)
}

// embedder returns nil if the user has set up no model.
func (w *Workspace) embedder() (*embedder, error) {
	server, err := w.modelServer("embed", 5*time.Second)
	if server.URL == "" {
		return nil, nil
	}
	e := &embedder{Server: server, queryPrefix: w.Setting("claw.embed.queryprefix"), textPrefix: w.Setting("claw.embed.textprefix")}
	e.notice = func(s string) { // a server's error can repeat anything
		masked, _ := secret.Mask(s)
		w.Notice(masked)
	}
	e.dir = w.CachePath(fmt.Sprintf("%s/%.8x", modelCache, sha256.Sum256([]byte(cmp.Or(e.Model, e.URL)+"\n"+e.textPrefix))))
	return e, err
}

func (e *embedder) prefixed(texts []string) (all []string) {
	for _, s := range texts {
		all = append(all, e.textPrefix+s)
	}
	return all
}

// add embeds texts that are masked, and stores their vectors. One that the server refuses is not sent again.
func (e *embedder) add(cache *vector.Cache, texts []string) error {
	vectors, err := e.EmbedMost(e.prefixed(texts))
	if err != nil {
		return err
	}
	for i, v := range vectors {
		if model.Dot(v, v) == 0 {
			e.notice("the embedding model refuses this text, so it is found by words alone: " + text.Excerpt(texts[i], 60))
		}
	}
	return cache.Add(texts, vectors)
}

// An EmbedRequest says how to embed what has no vector yet.
type EmbedRequest struct {
	Rebuild    bool // first drop the vectors that there are
	Background bool // do nothing if another process is at it
	Progress   func(done, total int)
}

// Embedded counts the texts that were sent, the few that the model refused included.
type Embedded struct {
	Embedded int `json:"embedded"`
}

// Embed gives a vector to each entry that has none. What it has done is kept, however it ends.
func (w *Workspace) Embed(r EmbedRequest) (done Embedded, err error) {
	e, err := w.embedder()
	if e == nil || err != nil {
		return done, cmp.Or(err, fault.Failed.New("no embedding model is set up", "name one with git config: claw.embed.url and claw.embed.model"))
	}
	e.Limit, e.Retries = 24*e.Limit, 4 // nobody waits for this, and a batch is slower than a query
	if r.Rebuild {
		if err := os.RemoveAll(e.dir); err != nil {
			return done, err
		}
	}
	cache := vector.Open(e.dir)
	defer cache.Close()
	if err := cache.Lock(!r.Background); errors.Is(err, vector.ErrBusy) {
		return done, nil
	} else if err != nil {
		return done, err
	}
	missing, err := w.unembedded(cache)
	if err != nil {
		return done, err
	}
	saved := time.Now()
	for texts := range slices.Chunk(missing, batch) {
		if err = e.add(cache, texts); err == nil && time.Since(saved) > 2*time.Second {
			saved, err = time.Now(), cache.Save()
		}
		if err != nil {
			break
		}
		if done.Embedded += len(texts); r.Progress != nil {
			r.Progress(done.Embedded, len(missing))
		}
	}
	if err = cmp.Or(err, cache.Save()); !errors.Is(err, vector.ErrDeleted) {
		w.reportEmbed(err)
	}
	return done, fault.Failed.Wrap(err, "run `git claw embed` again; it goes on where it stopped")
}

func (w *Workspace) unembedded(cache *vector.Cache) (missing []string, err error) {
	v, err := w.View()
	if err != nil {
		return nil, err
	}
	src, err := v.searchedNow()
	if err == nil {
		err = w.searcher.read(src, func(ix *index.Index) error {
			missing, _, _ = cache.Match(ix, math.MaxInt)
			return nil
		})
	}
	return missing, err
}

// reportEmbed has status show a failure until vectors are complete again.
func (w *Workspace) reportEmbed(failure error) {
	if failure != nil {
		w.Report("embed", failure)
	} else {
		_ = os.Remove(w.CachePath("jobs/embed.json"))
	}
}

// hybrid returns the search of an index: by words, and by meaning too if a model is set up and works.
func (v *View) hybrid(q index.Query, present bool) func(*index.Index) []Hit {
	var query [][]float32
	e, err := v.w.embedder()
	if e != nil && err == nil && present {
		query, err = e.Embed([]string{e.queryPrefix + v.masked(q.Text)})
	}
	return func(ix *index.Index) []Hit {
		q, err := q, err
		if query != nil {
			cache := vector.Open(e.dir)
			defer cache.Close()
			var backlog bool
			if backlog, err = e.catchUp(cache, ix, query[0]); backlog {
				v.w.embedLater()
			}
			if err == nil {
				q.Second = func(admits func(int) bool) []index.Ranked { return cache.Rank(query[0], admits) }
			}
		}
		if err != nil {
			v.w.Notice(v.masked("searched by words alone: " + oneLine(err)))
		}
		return ix.Search(q)
	}
}

// catchUp matches the vectors with an index, and adds the few that are new. A backlog is for another process to embed.
func (e *embedder) catchUp(cache *vector.Cache, ix *index.Index, query []float32) (backlog bool, err error) {
	const maxRead = 1000 // chunks
	if err := cache.Fits(query); err != nil {
		return false, err
	}
	missing, read, all := cache.Match(ix, maxRead)
	if !read || cache.Lock(false) != nil { // busy, or read-only
		return false, nil
	}
	defer cache.Unlock()
	if backlog = !all || len(missing) > batch; len(missing) > 0 && !backlog {
		if err := e.add(cache, missing); errors.Is(err, model.ErrSlow) {
			backlog = true
		} else if err != nil && cache.Fits(query) == nil { // the vectors that there are still serve
			e.notice("new entries are found by words alone: " + oneLine(err))
		}
	}
	_ = cache.Save() // or the next search reads these runs again
	return backlog, cache.Fits(query)
}

func (w *Workspace) embedLater() {
	if w.background == nil || w.Setting("claw.embed.background") != "" && !w.repo.Config.Bool("claw.embed.background") || w.background(w.Root) != nil {
		w.Notice("some entries have no vector yet, and are found by words alone until `git claw embed` has run")
	} else {
		w.Notice("some entries have no vector yet, and are found by words alone while they are embedded in the background")
	}
}
