package cue

import (
	"iter"
	"math/bits"
	"strings"
)

// A Class is a meaning that cues share, in whatever language.
type Class uint8

// The classes. A language file lists its cues under these names, in lower case.
const (
	// What a label or heading announces.
	Lesson Class = iota
	Decision
	Preference
	Procedure
	Rule
	Setup
	Remember
	Profile
	Symptom
	Cause
	Fix
	Todo
	Agenda // may head tasks, or mere appointments
	Routine
	Report
	Reading
	Social
	Market
	Coding
	Session
	Built // the parts of something that was just made
	Draft // text written for others
	Musing
	Option
	Attribute // of a person or a project: "name", "time zone"
	Prompt    // opens a turn that a program wrote in the user's name
	Generic   // says nothing of the subject: "notes", "afternoon"

	// Signs of what lasts.
	Always
	Must
	Forbid
	Henceforth
	Habit
	Only
	Instead
	Condition
	Consequence
	Quirk
	Limit
	Place
	Personal
	Duty // who does or owns what
	Wish
	Chosen
	Means
	Copula
	Present
	Imperative
	Sequence
	Negation
	Change
	Said

	// Signs of what passes.
	Past
	Done
	Now
	Future
	Hedge
	Question
	Banter
	None
	Status
	Metric
	Debug
	Me
	You
	Offer
	Request

	// Signs of a task.
	Waiting
	Owed
	Unfinished
	Deadline
	Errand
	Tick

	// Words that the code looks for.
	Common // function words: they tell the language, and say nothing of the subject
	Neutral
	Calendar
	Contrast // one of a set of alternatives: "staging", "production"
	Pronoun
	Credential
	User
	Assistant
	Yesterday
	Today
	Tomorrow

	// Shapes, which need no list.
	Number
	Clock
	Date
	Ratio
	Money
	Version
	Hash
	Address
	Path
	Identifier
	Code
	Quote
	Emoji
	Shout
	Name
	Rooted // a path from the root or the home folder
	Source // the name of a file of code or notes
	Serial // a long number, as accounts and chats have

	// Grammar. The model does not weigh the classes from here on.
	Article
	And
	By // opens the doer of a passive
	TwoDaysAgo
	InTwoDays
	Relative // "last Friday", "two weeks ago"

	// Count is the number of classes.
	Count
)

const names = `lesson decision preference procedure rule setup remember profile symptom cause fix todo agenda routine report
reading social market coding session built draft musing option attribute prompt
generic always must forbid henceforth habit only instead condition consequence quirk
limit place personal duty wish chosen means copula present imperative sequence negation change said past done now future
hedge question banter none status metric debug me you offer request waiting owed unfinished deadline errand tick common
neutral calendar contrast pronoun credential user assistant yesterday today tomorrow number clock date ratio money version
hash address path identifier code quote emoji shout name rooted source serial article and by twodaysago intwodays relative`

// Names returns the name of each class.
func Names() []string { return strings.Fields(names) }

// A Set is a set of classes.
type Set struct{ low, high uint64 }

// Of returns the set of the given classes.
func Of(classes ...Class) Set {
	var s Set
	for _, c := range classes {
		s.Add(c)
	}
	return s
}

// Add puts c into the set.
func (s *Set) Add(c Class) {
	s.low |= 1 << c
	s.high |= 1 << (c - 64) // a shift that wrapped around leaves nothing
}

// Has reports whether c is in the set.
func (s Set) Has(c Class) bool { return (s.low>>c|s.high>>(c-64))&1 != 0 }

// Any reports whether one of the classes is in the set.
func (s Set) Any(classes ...Class) bool { return s.And(Of(classes...)) != Set{} }

// Or returns the union.
func (s Set) Or(t Set) Set { return Set{s.low | t.low, s.high | t.high} }

// And returns the intersection.
func (s Set) And(t Set) Set { return Set{s.low & t.low, s.high & t.high} }

// Len returns the number of classes in the set.
func (s Set) Len() int { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// All yields the classes in order.
func (s Set) All() iter.Seq[Class] {
	return func(yield func(Class) bool) {
		for i, word := range [2]uint64{s.low, s.high} {
			for ; word != 0; word &= word - 1 {
				if !yield(Class(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func (s Set) without(c Class) Set {
	t := Of(c)
	return Set{s.low &^ t.low, s.high &^ t.high}
}
