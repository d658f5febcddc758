package board

import (
	"slices"

	"git-claw/memory"
	"git-claw/team"
)

// outputLines is how much of an agent's output a page shows.
const outputLines = 200

type tasksPage struct {
	Zones  []zone
	Family []team.Task // each task, then its children
	Picked *team.Task
	Output string
	Live   bool // an agent is at work, which changes no file of the workspace
}

type zone struct {
	Name  string
	Tasks []team.Task
}

func loadTasks(r *request, _ *memory.View) (p tasksPage, err error) {
	tasks := team.New(r.workspace)
	if p.Family, err = tasks.List(); err != nil {
		return p, err
	}
	for _, name := range tasks.Zones() {
		p.Zones = append(p.Zones, zone{Name: name})
	}
	for _, task := range p.Family {
		at := slices.IndexFunc(p.Zones, func(z zone) bool { return z.Name == task.Zone })
		if at < 0 { // a zone of another clone, or one that was taken out
			at, p.Zones = len(p.Zones), append(p.Zones, zone{Name: task.Zone})
		}
		p.Zones[at].Tasks = append(p.Zones[at].Tasks, task)
		p.Live = p.Live || task.State == team.Running || task.State == team.Stuck
		if task.ID == r.Get("task") {
			p.Picked = &task
		}
	}
	if p.Picked != nil && p.Picked.Local {
		p.Output, err = tasks.Logs(p.Picked.ID, outputLines)
		r.note(err)
	}
	return p, nil
}

func moveTask(r *request) (string, error) {
	task, err := team.New(r.workspace).Move(r.Get("task"), r.Get("zone"))
	return "Moved " + task.ID + " to " + task.Zone, err
}

func tellTask(r *request) (string, error) {
	told, err := team.New(r.workspace).Tell(r.Get("task"), r.Get("message"), r.Has("now"))
	return "Told " + told.ID + ": " + told.Delivery, err
}
