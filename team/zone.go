package team

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"git-claw/internal/fault"
	"git-claw/internal/record"
	"git-claw/memory"
)

// Zones returns the zones in order. A task starts in the first.
func (t *Team) Zones() []string {
	var zones []string
	for name := range strings.SplitSeq(t.w.Setting("claw.zones"), ",") {
		if name = zoneName(name); name != "" && !slices.Contains(zones, name) {
			zones = append(zones, name)
		}
	}
	if zones == nil {
		return []string{Coding, PullRequest, AgentReview, HumanReview, Finished}
	}
	return zones
}

// zoneName makes one name of "Human review" and "human_review".
func zoneName(s string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(strings.ToLower(s), "_", " ")), "-")
}

// Move puts a task in a zone. If claw.zone.ZONE.prompt is set, entering it tells the agent that.
func (t *Team) Move(id, zone string) (Task, error) {
	if !slices.Contains(t.Zones(), zoneName(zone)) {
		return Task{}, fault.Usage.New(fmt.Sprintf("unknown zone %q", zone), "use one of "+strings.Join(t.Zones(), ", ")+", or change claw.zones")
	}
	if _, err := t.zonePrompt(Task{Zone: zoneName(zone)}); err != nil {
		return Task{}, err
	}
	return t.Update(id, Update{Zone: zoneName(zone)})
}

// An Update is news of a task's pull request. An empty field changes nothing.
type Update struct {
	PR           string // a new one moves the task to PullRequest, from the first zone or if the last one has ended
	CI           string
	Open, Closed bool   // whether it is known to be open, or closed unmerged
	Merged       string // the head commit at which it was merged, which tells Clean that a squashed branch can go
	Zone         string // entered as by Move; passed over if there is no such zone
}

// Update changes a task's record in one commit, or in none if it holds no news.
func (t *Team) Update(id string, u Update) (Task, error) {
	task, err := t.Get(id)
	if err != nil {
		return task, err
	}
	next := task
	if u.PR != "" && u.PR != task.PR {
		next.PR, next.CI, next.Merged, next.Closed = u.PR, "", "", false
		if !u.Closed {
			next.Zone = t.zoneOnNewPull(task)
		}
	}
	next.Closed = u.Closed || next.Closed && !u.Open && u.Merged == ""
	next.CI, next.Merged = cmp.Or(u.CI, next.CI), cmp.Or(u.Merged, next.Merged)
	if next.Merged != "" && next.CI == "pending" {
		next.CI = ""
	}
	if slices.Contains(t.Zones(), u.Zone) {
		next.Zone = u.Zone
	}
	fields, subject, prompt := map[string]string{}, "Update task/"+task.ID, ""
	for name, values := range map[string][2]string{
		"pr": {task.PR, next.PR}, "ci": {task.recordedCI(), next.recordedCI()}, "merged": {task.Merged, next.Merged}, "zone": {task.Zone, next.Zone},
	} {
		if values[0] != values[1] {
			fields[name] = values[1]
		}
	}
	if len(fields) == 0 {
		return task, nil
	}
	if next.Zone != task.Zone {
		subject = "Move task/" + task.ID + " to " + next.Zone
		if prompt, err = t.zonePrompt(next); err != nil { // the news of a pull request does not wait for that
			prompt = ""
			t.w.Notice("the zone's prompt was not sent: " + err.Error())
		}
	}
	if err := t.edit(id, subject, func(*memory.Tx, Task) (map[string]string, error) { return fields, nil }); err != nil {
		return task, err
	}
	if prompt != "" {
		if _, err := t.deliver(task, prompt, false); err != nil {
			t.w.Notice("the zone's prompt was not sent: " + err.Error())
		}
	}
	return t.Get(id)
}

func (t *Team) zoneOnNewPull(task Task) string {
	switch zones := t.Zones(); {
	case task.Zone != zones[0] && task.Zone != Finished && task.Merged == "" && !task.Closed:
		return task.Zone
	case slices.Contains(zones, PullRequest):
		return PullRequest
	default:
		return zones[0]
	}
}

func (task Task) recordedCI() string {
	if task.Closed {
		return closedCI
	}
	return task.CI
}

func (t *Team) zonePrompt(task Task) (string, error) {
	name := "claw.zone." + task.Zone + ".prompt"
	var prompt strings.Builder
	parsed, err := template.New(name).Parse(t.w.Setting(name))
	if err == nil && t.w.Setting(name) != "" {
		err = parsed.Execute(&prompt, task)
	}
	return strings.TrimSpace(prompt.String()), fault.Failed.Wrap(err, "mend it with git config; it can use {{.ID}}, {{.Title}}, {{.Branch}}, {{.Base}}, {{.PR}} and {{.Result}}")
}

// edit commits a change to the record of a task that exists. An empty value removes its field.
func (t *Team) edit(id, subject string, change func(tx *memory.Tx, was Task) (map[string]string, error)) error {
	_, err := t.w.Write(func(tx *memory.Tx) error {
		tx.Subject = subject
		_, err := tx.EditRecord(record.Task, id, func(f *memory.RecordFile) error {
			if !f.Exists {
				return unknown(id)
			}
			fields, err := change(tx, recorded(*f))
			if err != nil {
				return err
			}
			return f.Type.Fill(&f.Doc, fields)
		})
		return err
	})
	return err
}
