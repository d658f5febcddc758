package index

import "git-claw/index/words"

// The numbers that ranking runs on. bench/recall measures a change to any of them.

// BM25.
const (
	k1            = 1.2
	lengthShare   = 0.7 // known as b
	typicalLength = 25  // words
)

// What a word of the query counts for, where a plain one counts 1.
const (
	dateWeight       = 0.3 // part of a date, which is also matched with the day of a file
	frameWeight      = 0.7 // "kind" or "mention" in a question
	characterWeight  = 0.3 // one Chinese character of a longer run
	kanaWeight       = 0.3 // a pair with hiragana, which is mostly grammar
	inCompoundWeight = 0.7 // one word of snake_case
	typoWeight       = 0.7
	speakerWeight    = 0.3 // a speaker's name, wherever it occurs
)

// What an occurrence counts for, where the very word in the chunk's text counts 1.
const (
	partsAmount        = 0.5 // all words of a compound, apart
	bareAmount         = 0.4 // env, for .env
	labelAmount        = 0.5 // added when it is in the label
	headingAmount      = 0.6
	firstUnderAmount   = 0.2 // added for the first chunk under that heading
	firstMentionAmount = 0.3 // added where a conversation brings the word up
)

var kinAmount = [...]float32{words.Synonym: 0.2, words.Example: 0.5, words.Cognate: 0.5, words.GermanForm: 0.7, words.Form: 0.85, words.Same: 1}

// The shares of an occurrence that go to the chunks before and after it, nearest first.
var (
	sharesBefore        = []float32{0.15, 0.1}
	sharesAfter         = []float32{0.25, 0.25}
	sharesAfterQuestion = []float32{0.85, 0.25}
	sharesAfterColon    = []float32{0.55, 0.55, 0.15, 0.15}
)

// Shares of a word's score.
const (
	topicShare   = 0.2 // for the turns within topicReach of it
	topicReach   = 4
	dayShare     = 0.1 // for all chunks of its file
	relatedShare = 0.3 // of the chunks with a related word, which make it less rare
)

// What a chunk's score is multiplied by.
const (
	speakerFactor      = 1.8  // said by the first speaker that the query names
	otherSpeakerFactor = 1.35 // or by a later one
	timeAnswerFactor   = 1.3  // tells a time, for "when"
	nameAnswerFactor   = 1.25 // has a name, for "who" or "where"
	eventFactor        = 1.15 // a turn that tells a time
	questionFactor     = 0.9  // asks and so may not answer
	nearFactor         = 1.2  // at most, for words that stand together
	literalFactor      = 1.3  // has the whole query word for word
	quotedFactor       = 2    // has a phrase that a question quotes
	toldFactor         = 1.3  // speaks of a day that the query names
	curatedFactor      = 1.25
	instructionsFactor = 0.8
	pendingFactor      = 0.9
	oldestFactor       = 0.98 // the least that age leaves
	turnLengthExponent = -0.2 // a long turn costs its reader more room than it adds
)
