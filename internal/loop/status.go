package loop

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const (
	closings = "closed done resolved complete completed finished cancelled canceled dropped erledigt geschlossen закрыт закрыто готово 完成 已完成 已关闭 完了"
	// details say when, how or by whom a loop was closed.
	details = "on at by in as via with today yesterday am von durch heute gestern сегодня вчера"
	// reservations take a closing back.
	reservations = "except but not yet almost nearly mostly partly partially only if unless until once when pending waiting awaiting still need needs " +
		"remaining remains left missing todo open reopened blocked ask maybe apart no nein нет reverted failing failed broken außer aber nicht noch fast teilweise bis offen кроме но не почти частично осталось"
	cjkReservations = "除但未待还以残"
)

// unfinished matches a question, a cross, a share such as "50%" or "3/10", and a deadline.
var unfinished = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[?？❌✗✘]|\[ \]|(^|\D)\d\d? ?%|(^|[^/\d])\d+ ?(/|of|von|из) ?\d+($|[^/\d])|\bby (\d|\w+day\b|(tomorrow|next|end|eod)\b)`)
})

// done reports whether a status is a word such as "done", with at most a remark that does not take it back.
// In doubt a loop is open, since hygiene puts a closed one out of sight.
func done(status string) bool {
	status = strings.ReplaceAll(strings.ToLower(status), "not planned", "")
	if unfinished().MatchString(status) {
		return false
	}
	words := strings.FieldsFunc(status, func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) == 0 {
		return strings.ContainsAny(status, "✅✓✔")
	}
	if !among(closings, words[0]) {
		return false
	}
	if len(words) == 1 {
		return true
	}
	_, remark, _ := strings.Cut(status, words[0])
	joint, _, _ := strings.Cut(remark, words[1])
	setOff := joint != " " && joint != "-" || among(details, words[1])
	return setOff && !strings.ContainsAny(remark, cjkReservations) && !slices.ContainsFunc(words, func(word string) bool { return among(reservations, word) })
}

func among(list, word string) bool { return slices.Contains(strings.Fields(list), word) }
