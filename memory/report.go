package memory

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

	"git-claw/internal/disk"
	"git-claw/internal/secret"
	"git-claw/internal/text"
)

// A Job is the last run of something that runs unwatched, such as sync.
type Job struct {
	Name  string    `json:"name"`
	At    time.Time `json:"at"`
	Error string    `json:"error,omitempty"`
}

// Report records how a job ended. A failure shows in status and context until the job succeeds.
func (w *Workspace) Report(name string, result error) {
	job := Job{Name: name, At: w.now().Truncate(time.Second)}
	if result != nil {
		masked, _ := secret.Mask(result.Error())
		cause, _, _ := strings.Cut(masked, "\nhint: ")
		job.Error = text.Excerpt(cause, 300)
	}
	data, _ := json.Marshal(job)
	_ = disk.Cache(w.CachePath("jobs/"+name+".json"), data) // the job's own result matters more
}

// Jobs returns the last run of each job, by name.
func (w *Workspace) Jobs() []Job {
	jobs := []Job{}
	entries, _ := os.ReadDir(w.CachePath("jobs"))
	for _, e := range entries {
		var job Job
		if data, err := os.ReadFile(filepath.Join(w.CachePath("jobs"), e.Name())); err == nil && json.Unmarshal(data, &job) == nil {
			jobs = append(jobs, job)
		}
	}
	return jobs
}
