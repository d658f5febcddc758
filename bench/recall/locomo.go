package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A sample is one conversation of LoCoMo (Maharana et al., ACL 2024), whose authors wrote its labels.
type sample struct {
	Conversation map[string]json.RawMessage `json:"conversation"`
	QA           []struct {
		Question string   `json:"question"`
		Evidence []string `json:"evidence"`
		Category int      `json:"category"`
	} `json:"qa"`
}

// unanswerable is the category of questions whose answer is not in the conversation.
const unanswerable = 5

// readLoCoMo reads files that hold a list of samples, or one with its sessions at the top.
func readLoCoMo(paths []string) (sets []set, err error) {
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		samples := make([]sample, 1)
		if bytes.HasPrefix(bytes.TrimSpace(content), []byte("[")) {
			err = json.Unmarshal(content, &samples)
		} else if err = json.Unmarshal(content, &samples[0]); err == nil && samples[0].Conversation == nil {
			err = json.Unmarshal(content, &samples[0].Conversation)
		}
		if err != nil {
			return nil, fmt.Errorf("%s is not a LoCoMo file: %w", path, err)
		}
		for _, sample := range samples {
			s, err := sample.layOut()
			if err != nil {
				return nil, fmt.Errorf("%s is not a LoCoMo file: %w", path, err)
			}
			sets = append(sets, s)
		}
	}
	return sets, nil
}

// layOut makes a daily log of each session, with a bullet for each turn.
func (c sample) layOut() (set, error) {
	s, places := set{files: map[string][]string{}}, map[string]place{}
	for n := 1; c.Conversation[fmt.Sprint("session_", n)] != nil; n++ {
		var started string
		var turns []struct {
			Speaker, Text string
			ID            string `json:"dia_id"`
			Photo         string `json:"blip_caption"`
		}
		if err := json.Unmarshal(c.Conversation[fmt.Sprint("session_", n)], &turns); err != nil {
			return s, err
		}
		if err := json.Unmarshal(c.Conversation[fmt.Sprint("session_", n, "_date_time")], &started); err != nil {
			return s, err
		}
		day, err := time.Parse("3:04 pm on 2 January, 2006", started)
		if err != nil {
			return s, err
		}
		path := logs + day.Format(time.DateOnly) + ".md"
		if s.files[path] == nil {
			s.files[path] = []string{"# " + day.Format(time.DateOnly), ""}
		}
		for _, turn := range turns {
			line := "- " + turn.Speaker + ": " + turn.Text
			if turn.Photo != "" {
				line += " [photo: " + turn.Photo + "]"
			}
			s.files[path] = append(s.files[path], strings.Join(strings.Fields(line), " "))
			places[turn.ID] = place{path, len(s.files[path])}
		}
	}
	turnID := regexp.MustCompile(`D\d+:\d+`)
	for _, qa := range c.QA {
		q := question{text: qa.Question}
		for _, id := range turnID.FindAllString(strings.Join(qa.Evidence, " "), -1) {
			if at, ok := places[id]; ok && !slices.Contains(q.evidence, at) {
				q.evidence = append(q.evidence, at)
			}
		}
		if qa.Category != unanswerable && len(q.evidence) > 0 {
			s.questions = append(s.questions, q)
		}
	}
	if len(s.questions) == 0 {
		return s, errors.New("a conversation has no question with evidence")
	}
	return s, nil
}
