package when

import (
	"slices"
	"strings"
	"time"
)

// Each list has one meaning between commas, in its folded spellings.
const (
	months = "january jan januar январь января январе,february feb februar февраль февраля феврале,march mar marz maerz март марта марте," +
		"april apr апрель апреля апреле,may mai май мая мае,june jun juni июнь июня июне,july jul juli июль июля июле," +
		"august aug август августа августе,september sep sept сентябрь сентября сентябре,october oct oktober okt октябрь октября октябре," +
		"november nov ноябрь ноября ноябре,december dec dezember dez декабрь декабря декабре"
	seasons  = "spring fruhling весной,summer sommer летом,autumn fall herbst осенью,winter зимой"
	weekdays = "monday montag понедельник 周一 星期一 月曜,tuesday dienstag вторник 周二 星期二 火曜,wednesday mittwoch среду 周三 星期三 水曜," +
		"thursday donnerstag четверг 周四 星期四 木曜,friday freitag пятницу 周五 星期五 金曜,saturday samstag субботу 周六 星期六 土曜," +
		"sunday sonntag воскресенье 周日 星期天 日曜"
	units = "day days night tag tagen день дня дней 天 日,week weeks woche wochen неделе неделю недели недель 周 週 週間 星期," +
		"month months monat monaten месяце месяц месяца месяцев 月 个月 か月 ヶ月,year years jahr jahren году год года лет 年,weekend wochenende выходных 周末 週末"
	recentDays = "today tonight heute сегодня 今天 今日,yesterday gestern вчера 昨天 昨日,vorgestern позавчера 前天 一昨日"
	counts     = "one a an einem einer 一,two zwei два две 二 两,three drei три 三,four vier четыре 四,five funf пять 五,six sechs шесть 六,seven 七,eight 八,nine 九,ten 十"
	thisOrLast = "this diese dieser diesen diesem этой этом 这 本 今," +
		"last past previous letzte letzter letzten letztes letztem vorige vorigen прошлой прошлом прошлый прошлую прошлых 上 先 去 昨"
)

// The positions in units.
const (
	day = iota + 1
	week
	month
	year
	weekend
)

// position returns which meaning of a list a word has, from 1, or 0.
func position(word, list string) int {
	if !strings.Contains(list, word) {
		return 0
	}
	return 1 + slices.IndexFunc(strings.Split(list, ","), func(spellings string) bool {
		return slices.Contains(strings.Split(spellings, " "), word)
	})
}

// meaning looks up the word i tokens ahead, which in Chinese and Japanese is
// up to three tokens. It returns the position and the next token.
func (r *reader) meaning(i int, list string) (found, next int) {
	for n := 3; n > 0; n-- {
		word := ""
		for k := range n {
			word += r.word(i + k)
		}
		if found = position(word, list); found > 0 && r.word(i+n-1) != "" && (n == 1 || len(r.word(i)) == len("日")) {
			return found, i + n
		}
	}
	return 0, i
}

// relative reads yesterday, last week, last March, on Tuesday, 3 days ago and the last 3 days.
func (r *reader) relative() (Period, int) {
	if ago, n := r.meaning(0, recentDays); ago > 0 {
		return r.back(day, ago-1), n
	}
	if r.word(0) == "day" && r.word(1) == "before" && r.word(2) == "yesterday" {
		return r.back(day, 2), 3
	}
	which, n := r.meaning(0, thisOrLast)
	count := max(r.number(n, 1, 999), position(r.word(n), counts))
	if unit, end := r.meaning(n+1, units); count > 0 && unit > 0 {
		switch {
		case which > 0:
			return Period{First: r.before(unit, count) + 1, Last: r.today}, end
		case r.is(end, "ago назад 前"):
			return r.back(unit, count), end + 1
		case r.word(-1) == "vor":
			return r.back(unit, count), end
		}
	}
	if weekday, end := r.meaning(n, weekdays); weekday > 0 && (which > 0 || r.is(-1, "on am в во")) {
		latest := r.today - Day(max(which-1, 0))
		d := latest - Day((int(latest.Time().Weekday())-weekday+7)%7)
		return Period{First: d, Last: d}, end
	}
	// "The last week of May" is not last week.
	if unit, end := r.meaning(n, units); which > 0 && unit > 0 && r.word(end) != "of" {
		return r.back(unit, which-1), end
	}
	if which == 0 || r.yearAt(n+1) > 0 {
		return Period{}, 0
	}
	first, length := position(r.word(n), months), 1
	if season := position(r.word(n), seasons); season > 0 {
		first, length = 3*season, 3
	}
	if first == 0 {
		return Period{}, 0
	}
	y := r.today.Time().Year()
	for which == 2 && date(y, first+length, 0) >= r.today {
		y--
	}
	return Period{First: date(y, first, 1), Last: date(y, first+length, 0)}, n + 1
}

// before returns the day that is count units before today.
func (r *reader) before(unit, count int) Day {
	switch unit {
	case day:
		return r.today - Day(count)
	case month:
		return DayOf(r.today.Time().AddDate(0, -count, 0))
	case year:
		return DayOf(r.today.Time().AddDate(-count, 0, 0))
	}
	return r.today - Day(7*count)
}

// back returns the calendar's day, week, month or year that is count before the current one.
func (r *reader) back(unit, count int) Period {
	now, d := r.today.Time(), r.before(unit, count)
	monday := d - Day((d.Time().Weekday()+7-time.Monday)%7)
	switch unit {
	case week:
		return Period{First: monday, Last: monday + 6}
	case weekend:
		return Period{First: monday + 5, Last: monday + 6}
	case month:
		return r.period(now.Year(), int(now.Month())-count, 0)
	case year:
		return Period{First: date(now.Year()-count, 1, 1), Last: date(now.Year()-count, 12, 31)}
	}
	return Period{First: d, Last: d}
}
