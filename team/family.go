package team

import (
	"slices"
	"strings"
)

// family orders tasks as a tree and sets their depth. One whose parent was cleaned is a root.
func family(tasks []Task) []Task {
	slices.SortStableFunc(tasks, func(a, b Task) int { return a.Started.Compare(b.Started) })
	children, waiting := map[string][]Task{}, map[string]bool{}
	for _, task := range tasks {
		children[task.Parent], waiting[task.ID] = append(children[task.Parent], task), true
	}
	roots := slices.DeleteFunc(slices.Clone(tasks), func(task Task) bool { return waiting[task.Parent] })
	tree := make([]Task, 0, len(tasks))
	var add func(tasks []Task, depth int)
	add = func(tasks []Task, depth int) {
		for _, task := range tasks {
			if waiting[task.ID] {
				waiting[task.ID], task.Depth = false, depth
				tree = append(tree, task)
				add(children[task.ID], depth+1)
			}
		}
	}
	add(roots, 0)
	add(tasks, 0) // records that were edited into a circle
	return tree
}

// descends reports whether a task is, or is below, the one with an ID.
func (t *Team) descends(task Task, id string) bool {
	for seen := map[string]bool{}; task.ID != "" && !seen[task.ID]; task, _ = t.Get(task.Parent) {
		if seen[task.ID] = true; strings.EqualFold(task.ID, id) || strings.EqualFold(task.Parent, id) {
			return true
		}
	}
	return false
}
