package memory

import (
	"errors"
	"testing"
)

func TestRunsNeverOverlapAndOneFailureStopsNoOtherJob(t *testing.T) {
	w := distillable(t)
	if err := w.repo.SetConfig(scheduleKey+"watch", "5m"); err != nil {
		t.Fatal(err)
	}
	ran, err := w.RunSchedule(func(*Workspace) error {
		if second, err := w.RunSchedule(func(*Workspace) error { return nil }); err != nil || len(second) > 0 {
			t.Errorf("a second run did %v: %v", second, err)
		}
		return errors.New("no network")
	})
	if err == nil || len(ran) != 3 {
		t.Errorf("ran %v: %v", ran, err)
	}
	if jobs := w.Jobs(); len(jobs) != 4 || jobs[3].Error != "no network" {
		t.Errorf("reported %v", jobs)
	}
}
