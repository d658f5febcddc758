package memory

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/schedule"
)

// A Schedule is the jobs of one clone, and the scheduler that runs them.
type Schedule struct {
	Scheduler string         `json:"scheduler"` // empty if none is installed
	Jobs      []ScheduledJob `json:"jobs"`
	Entry     string         `json:"entry,omitempty"` // of an install: what the scheduler is given
}

// A ScheduledJob says when a job runs, and how it last ended.
type ScheduledJob struct {
	Name string    `json:"name"`
	When string    `json:"when"`
	Next time.Time `json:"next,omitzero"` // in the past if it is overdue
	Last *Job      `json:"last,omitempty"`

	when schedule.When
	due  bool
}

// ScheduledJobs returns the names of the jobs in the order in which they run: sync comes last, and so carries
// what the others wrote.
func ScheduledJobs() []string { return []string{"watch", "distill", "hygiene", "sync"} }

// The schedule belongs to a clone, so it is kept in git's config: one name for each job, and when it began.
const scheduleKey, sinceKey = "claw.schedule.", "claw.schedule.since"

// retryAfter is how soon a job that failed is tried again, at the first wake after that.
const retryAfter = 45 * time.Minute

// A ScheduleRequest says how to install a schedule. A job that it leaves out keeps its time.
type ScheduleRequest struct {
	Scheduler string            // cron, systemd or launchd; empty for the one in use, or the best one
	Times     map[string]string // by job: "22:00", "Mon 10:00", "30m" or "off"
	DryRun    bool
}

// plan returns the jobs with their times: those given, else those configured, else the defaults.
func (v *View) plan(given map[string]string) ([]ScheduledJob, error) {
	defaults := map[string]string{"watch": "off", "distill": "22:00", "hygiene": "Mon 10:00", "sync": "30m"}
	since, _ := time.Parse(time.RFC3339, v.w.Setting(sinceKey))
	runs, now := v.w.Jobs(), v.Now()
	var jobs []ScheduledJob
	for _, name := range ScheduledJobs() {
		when, err := schedule.ParseWhen(cmp.Or(given[name], v.w.Setting(scheduleKey+name), defaults[name]))
		if err != nil {
			return nil, fault.Usage.Wrap(fmt.Errorf("%s: %w", name, err), "set it with `git claw schedule install --"+name+" WHEN`")
		}
		if name == "sync" && len(v.w.repo.Remotes()) == 0 {
			name = "save" // or its success would read as a backup
		}
		job, last := ScheduledJob{Name: name, When: when.String(), when: when}, since
		if at := slices.IndexFunc(runs, func(j Job) bool { return j.Name == name }); at >= 0 {
			if job.Last = &runs[at]; job.Last.At.After(last) {
				last = job.Last.At
			}
		}
		retry := job.Last != nil && job.Last.Error != "" && !when.Off() && now.Sub(last) >= retryAfter
		if job.due = when.Due(last, now) || retry; !when.Off() && !since.IsZero() {
			job.Next = when.Next(last.In(v.zone))
		}
		jobs = append(jobs, job)
	}
	return jobs, nil
}

// configured reports a setting whose name starts in one of these ways.
func (w *Workspace) configured(prefixes ...string) bool {
	for name := range w.repo.Config {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			return true
		}
	}
	return false
}

// Schedule returns the schedule as it is installed, or as it would be.
func (w *Workspace) Schedule() (s Schedule, err error) {
	v, err := w.View()
	if err != nil {
		return s, err
	}
	if s.Jobs, err = v.plan(nil); err != nil {
		return s, err
	}
	installed, err := schedule.Installed(w.Root)
	if len(installed) > 0 {
		s.Scheduler = installed[0].Name
	} else if err != nil {
		w.Notice(err.Error())
	}
	return s, nil
}

// InstallSchedule has the system's scheduler run the workspace's jobs, and leaves its other entries alone.
func (w *Workspace) InstallSchedule(r ScheduleRequest) (s Schedule, err error) {
	v, err := w.View()
	if err != nil {
		return s, err
	}
	times := map[string]string{}
	if maps.Copy(times, r.Times); w.Setting(scheduleKey+"watch") == "" && w.configured("claw.watch.", "claw.wake.", "claw.agent.", "claw.integration") {
		times["watch"] = cmp.Or(times["watch"], "5m")
	}
	if s.Jobs, err = v.plan(times); err != nil {
		return s, err
	}
	installed, _ := schedule.Installed(w.Root) // one that cannot be asked matters only if it is chosen
	if r.Scheduler == "" && len(installed) > 0 {
		r.Scheduler = installed[0].Name
	}
	scheduler, err := schedule.Find(r.Scheduler)
	if err != nil {
		return s, err
	}
	entry, err := v.scheduleEntry(s.Jobs)
	if err != nil {
		return s, err
	}
	s.Scheduler = scheduler.Name
	if s.Entry, err = scheduler.Render(entry); err != nil || r.DryRun {
		return s, err
	}
	// launchd starts the first run at once, so the settings go first, and go back if the scheduler refuses.
	settings := map[string]string{sinceKey: cmp.Or(w.Setting(sinceKey), v.Now().Format(time.RFC3339))}
	for i, name := range ScheduledJobs() {
		if times[name] != "" {
			settings[scheduleKey+name] = s.Jobs[i].When
		}
	}
	before, err := w.configure(settings)
	if err == nil {
		err = scheduler.Install(entry)
	}
	if err != nil {
		_, _ = w.configure(before)
		return s, err
	}
	for _, other := range installed {
		if other.Name != scheduler.Name {
			err = errors.Join(err, other.Remove(w.Root))
		}
	}
	if err == nil {
		s.Jobs, err = v.plan(nil)
	}
	return s, err
}

// configure changes git's config, and returns the values that it had.
func (w *Workspace) configure(settings map[string]string) (before map[string]string, err error) {
	before = map[string]string{}
	for name, value := range settings {
		if before[name] = w.Setting(name); err == nil {
			err = w.repo.SetConfig(name, value)
		}
	}
	return before, err
}

func (v *View) scheduleEntry(jobs []ScheduledJob) (schedule.Entry, error) {
	var whens []schedule.When
	for _, job := range jobs {
		whens = append(whens, job.when)
	}
	minutes := schedule.Minutes(v.Now(), whens...)
	if len(minutes) == 0 {
		return schedule.Entry{}, fault.Usage.New("every job is off", "use `git claw schedule remove`")
	}
	program, err := os.Executable()
	// The name on PATH outlives an upgrade; the file that it links to may not.
	if named, _ := exec.LookPath("git-claw"); sameFile(named, program) {
		program = named
	}
	return schedule.Entry{Workspace: v.w.Root, Command: []string{program, "schedule", "run", "-C", v.w.Root}, Path: schedule.SearchPath(), Minutes: minutes}, err
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// RemoveSchedule takes the workspace's entry out of every scheduler, and returns their names. The times stay
// configured, for the next install.
func (w *Workspace) RemoveSchedule() (removed []string, err error) {
	installed, err := schedule.Installed(w.Root)
	removed = []string{}
	for _, scheduler := range installed {
		err, removed = errors.Join(err, scheduler.Remove(w.Root)), append(removed, scheduler.Name)
	}
	if err == nil {
		_, err = w.configure(map[string]string{sinceKey: ""})
	}
	return removed, err
}
