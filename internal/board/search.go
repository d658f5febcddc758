package board

import (
	"net/http"
	"strings"

	"git-claw/internal/text"
	"git-claw/memory"
)

const hitsPerPage = 30

type searchPage struct {
	Projects, Layers []string
	Asked            bool
	Hits             []hit
	Problem          problem // shown below the form, since half a date is no reason to lose it
}

// A hit has its text in pieces, with the matches marked.
type hit struct {
	memory.Hit
	Pieces []piece
}

// inTurn serves one request at a time, and drops those that typing has overtaken. A search of the past may have to index it.
func inTurn(next http.Handler) http.Handler {
	turn := make(chan struct{}, 1)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case turn <- struct{}{}:
			defer func() { <-turn }()
			next.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	})
}

func loadSearch(r *request, v *memory.View) (searchPage, error) {
	p := searchPage{Projects: v.Projects(), Layers: strings.Split(memory.LayerNames(), ", "), Asked: !text.Blank(r.Get("q"))}
	if !p.Asked {
		return p, nil
	}
	hits, err := r.workspace.Search(memory.SearchRequest{
		Query: r.Get("q"), Limit: hitsPerPage, Project: r.Get("project"), Layer: r.Get("layer"), Kind: r.Get("kind"), Role: r.Get("role"),
		Since: r.Get("since"), Until: r.Get("until"), AsOf: r.Get("as-of"),
	})
	p.Problem = problemOf(err)
	for _, h := range hits {
		shown, at := hit{Hit: h}, 0
		for _, m := range h.Matches {
			shown.Pieces, at = append(shown.Pieces, piece{h.Text[at:m[0]], false}, piece{h.Text[m[0]:m[1]], true}), m[1]
		}
		shown.Pieces = append(shown.Pieces, piece{h.Text[at:], false})
		p.Hits = append(p.Hits, shown)
	}
	return p, nil
}
