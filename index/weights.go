package index

type weights struct {
	K1, B, Form, German, Cognate, Parts, Bare, Typo, DateWord, Char, Kana, InCompound float32
	Heading, FirstUnder, Label, Mention, Speaker                                      float32
	Prev, Next, Prev2, Next2, Far, Answer, Lead, Wide, WideK, Own                     float32
	Day, DayK, DayB, Period, PeriodAdd, After, Before                                 float32
	Timed, Self, Asks, Length, Early, Recency, Rare, Cover                            float32
	Near, Literal, Feedback, FeedDocs, FeedTerms, AskOwn                              float32
}

var w = weights{
	K1: 1.2, B: 0.3, Form: 0.85, German: 0.7, Cognate: 0.3, Parts: 0.5, Bare: 0.4, Typo: 0.7, DateWord: 0.3, Char: 0.3, Kana: 0.3, InCompound: 0.7,
	Heading: 0.6, FirstUnder: 0.2, Label: 0.5, Mention: 0.3, Speaker: 0.6,
	Prev: 0.25, Next: 0.15, Prev2: 0.15, Next2: 0.1, Far: 0.04, Answer: 0.3, Lead: 0.3,
	Day: 0.2, DayK: 1.2, DayB: 0, Period: 1, PeriodAdd: 1, After: 7, Before: 2,
	Timed: 0.3, Self: 0.1, Asks: 0.1, Length: 0.1, Recency: 0.02, Rare: 1,
	Near: 0.2, Literal: 0.3, FeedDocs: 3, FeedTerms: 8,
}
