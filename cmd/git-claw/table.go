package main

import (
	"strings"
	"unicode/utf8"
)

// table writes rows of equal length in columns, a line each. A column that is empty throughout takes no room.
func (p *printer) table(rows [][]string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if widths[i] > 0 {
				line.WriteString(strings.ReplaceAll(cell, "\n", " ") + strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell)+2))
			}
		}
		p.line(strings.TrimRight(line.String(), " "))
	}
}
