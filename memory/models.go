package memory

import (
	"cmp"
	"os"
	"strings"
	"time"

	"git-claw/internal/model"
)

// modelCache is the folder, among the caches, that holds all that came from a model.
const modelCache = "models"

// modelServer returns the server that claw.USE.url names. Its URL is "" if the user has set none.
func (w *Workspace) modelServer(use string, limit time.Duration) (s model.Server, err error) {
	s = model.Server{URL: strings.TrimSpace(w.Setting("claw." + use + ".url")), Model: w.Setting("claw." + use + ".model")}
	s.Key = os.Getenv("CLAW_" + strings.ToUpper(use) + "_KEY")
	if strings.HasPrefix(s.URL, "https://") && s.Host() == "api.openai.com" { // no other server is shown that key
		s.Key = cmp.Or(s.Key, os.Getenv("OPENAI_API_KEY"))
	}
	s.Limit, err = w.Span("claw."+use+".timeout", limit)
	return s, err
}

func oneLine(err error) string { return strings.ReplaceAll(err.Error(), "\nhint: ", "; ") }
