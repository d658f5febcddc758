package cue

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"
)

func TestScan(t *testing.T) {
	for _, c := range []struct {
		text       string
		has, lacks Class
	}{
		{"We need to ask her", Owed, None},
		{"There is no need to ask", None, Question},
		{"We decided to stay", Decision, Hedge},
		{"It is enabled by a flag that is called beta", Means, Past},
		{"Never mind that", Neutral, Always},
		{"Don't push on Fridays", Forbid, Past},
		{"They don't push on Fridays", Habit, Forbid},
		{"Das muss immer so sein", Always, Hedge},
		{"Никогда не удаляй логи", Always, Hedge},
		{"以后必须先备份", Henceforth, Past},
		{"特别好", Neutral, Forbid},
		{"今後は必ず確認する", Henceforth, Hedge},
		{"see ~/code/shop", Rooted, Source},
		{"see src/main.go", Source, Rooted},
		{"chat 5550142871", Serial, Hash},
	} {
		if got := In(Scan(nil, c.text)); !got.Has(c.has) || got.Has(c.lacks) {
			t.Errorf("%q: want %s and no %s", c.text, Names()[c.has], Names()[c.lacks])
		}
	}
}

func TestTokensLieInOrderWithinAnyText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("aZ1 .:/@~$#`*-'’,今ё✅\n\\")))).Draw(t, "text")
		end := 0
		for _, token := range Scan(nil, text) {
			if token.Start < end || token.End <= token.Start || token.End > len(text) {
				t.Fatalf("%+v after offset %d", token, end)
			}
			end = token.End
		}
	})
}

func TestEveryLanguageHasTheClassesThatCodeReliesOn(t *testing.T) {
	if len(Names()) != int(Count) {
		t.Fatalf("%d names for %d classes", len(Names()), Count)
	}
	paths, _ := fs.Glob(Files, "languages/??.txt")
	for _, path := range paths {
		data, _ := fs.ReadFile(Files, path)
		for _, class := range []Class{Common, Negation, Change, Yesterday, Today, Tomorrow, Todo, Tick} {
			if !strings.Contains(string(data), "\n["+Names()[class]+"] ") {
				t.Errorf("%s lacks [%s]", path, Names()[class])
			}
		}
	}
}

func TestAnUnknownClassIsNamed(t *testing.T) {
	_, err := load(fstest.MapFS{"languages/fr.txt": {Data: []byte("[always] toujours\n[alway] jamais\n")}})
	if err == nil || !strings.Contains(err.Error(), "fr.txt:2") {
		t.Errorf("got %v, want the file and line", err)
	}
}
