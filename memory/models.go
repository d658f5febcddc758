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

// reportModel has status show a model's failure until it works again, or is no longer used.
func (w *Workspace) reportModel(job string, failure error) {
	if failure != nil {
		w.Report(job, failure)
	} else {
		_ = os.Remove(w.CachePath("jobs/" + job + ".json"))
	}
}
