package memory

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"git-claw/internal/fault"
	"git-claw/internal/policy"
)

// jobLimit ends a job that hangs, as on a dead connection, since no other could start behind it.
const jobLimit = 20 * time.Minute

var errHung = fmt.Errorf("it was still running after %.0f minutes", jobLimit.Minutes())

// RunSchedule runs the jobs that are due, one after the other, and records how each ended. It does nothing while
// another run lasts. The jobs run without rank, whoever the caller is, so they can accept nothing.
//
// Watching tasks is built on this package, so the caller supplies it. After an error, the process should end.
func (w *Workspace) RunSchedule(watch func(*Workspace) error) (ran []Job, err error) {
	w, ran = w.As(policy.Agent), []Job{}
	lock := flock.New(w.CachePath("schedule.lock"))
	if err := os.MkdirAll(w.CachePath(""), 0o777); err != nil {
		return ran, err
	}
	defer lock.Close()
	if free, err := lock.TryLock(); err != nil {
		return ran, err
	} else if !free {
		w.Notice("the last run has not ended yet")
		return ran, nil
	}
	v, err := w.View()
	if err != nil {
		return ran, err
	}
	jobs, err := v.plan(nil)
	if err != nil {
		return ran, err
	}
	work := map[string]func(*Workspace) error{
		"watch":   watch,
		"distill": func(w *Workspace) error { _, err := w.Distill(DistillRequest{Scheduled: true}); return err },
		"hygiene": func(w *Workspace) error { _, err := w.Hygiene(HygieneRequest{}); return err },
		"save":    func(w *Workspace) error { _, err := w.Save(SaveRequest{Scheduled: true}); return err },
		"sync":    func(w *Workspace) error { _, err := w.Sync(SyncRequest{Scheduled: true}); return err },
	}
	var failures []error
	for _, job := range jobs {
		if !job.due {
			continue
		}
		done := make(chan error, 1)
		go func() { done <- work[job.Name](w) }()
		select {
		case err = <-done:
		case <-time.After(jobLimit):
			err = errHung
		}
		if w.Report(job.Name, err); err == nil {
			ran = append(ran, Job{Name: job.Name, At: w.now().Truncate(time.Second)})
			continue
		}
		if failures = append(failures, fmt.Errorf("%s failed: %w", job.Name, err)); errors.Is(err, errHung) {
			break
		}
	}
	return ran, fault.Failed.Wrap(errors.Join(failures...), "")
}

// scheduleStatus names a schedule that has stopped: a scheduler that does not run says nothing by itself.
func (v *View) scheduleStatus(s *Status) {
	const grace = 25 * time.Hour // longer than any night
	if v.w.Setting(sinceKey) == "" {
		return
	}
	jobs, err := v.plan(nil)
	if err != nil {
		cause, hint, _ := strings.Cut(err.Error(), "\nhint: ")
		s.add("no scheduled job can run: "+cause, hint)
	}
	for _, job := range jobs {
		if !job.Next.IsZero() && v.Now().Sub(job.Next) > grace {
			s.add(fmt.Sprintf("the scheduled %s is overdue since %s", job.Name, job.Next.Format("2006-01-02 15:04")),
				"git claw schedule run; unless this machine was off, check its scheduler and run git claw schedule install")
			return
		}
	}
}
