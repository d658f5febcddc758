package similar

import (
	"fmt"
	"testing"
)

func TestCompare(t *testing.T) {
	const apart = Related // or Unrelated
	for _, c := range []struct {
		older, newer string
		want         Relation
	}{
		{"The staging database listens on port 5433.", "staging database listens on port 5433", Same},
		{"The staging database listens on port 5433.", "Staging DB listens on port 5433", Same},
		{"Deploys: never deploy on a Friday afternoon, support is thin then", "Never deploy on Friday afternoons.", Same},
		{"Dana prefers short answers without emoji", "Dana prefers short answers, no emoji please", Same},
		{"Always run the migrations before deploying the API", "Run migrations before you deploy the API, always", Same},
		{"Отчёт отправляем Злате по пятницам", "отчет Злате отправляем по пятницам.", Same},
		{"支付回调必须幂等，网关会重发", "网关会重发，支付回调必须幂等。", Same},

		{"The staging database listens on port 5433.", "The staging database now listens on port 6543.", Changed},
		{"The staging database listens on port 5433.", "The staging database moved to port 6543", Changed},
		{"The staging database port is 5433", "Staging database port changed from 5433 to 6543", Changed},
		{"Backups run at 02:00 every night", "Backups run at 03:30 every night", Changed},
		{"The weekly report goes out on Monday", "The weekly report goes out on Thursday", Changed},
		{"The default model is Sonnet", "The default model is now Opus", Changed},
		{"The wiki is at https://old.example.com/wiki", "The wiki is at https://docs.example.com", Changed},
		{"Dana wants emoji in commit messages", "Dana doesn't want emoji in commit messages", Changed},
		{"Sam prefers tabs", "Sam now prefers spaces", Changed},
		{"The billing service uses MySQL", "The billing service now uses Postgres", Changed},
		{"Das Backup läuft täglich um 02:00", "Das Backup läuft jetzt täglich um 04:00", Changed},
		{"测试数据库的端口是 5433", "测试数据库的端口改为 6543", Changed},
		{"バックアップは毎日 02:00 に実行する", "バックアップは毎日 04:00 に実行する", Changed},

		{"The staging database listens on port 5433.", "The production database listens on port 5432.", apart},
		{"The staging database listens on port 5433.", "The production database listens on port 5433.", apart},
		{"The staging database runs on port 5433", "The staging database replica runs on port 5434", apart},
		{"The staging database uses TLS", "The production database now uses TLS", apart},
		{"The billing service listens on port 8001", "The search service listens on port 8002", apart},
		{"Alice's birthday is on 3 March", "Bob's birthday is on 9 March", apart},
		{"Server web1 has the address 10.0.0.1", "Server web2 has the address 10.0.0.2", apart},
		{"Rafi is allergic to cashews", "Rafi is allergic to shellfish", apart},
		{"Dana prefers dark mode in the editor", "Dana prefers light mode in the editor", apart},
		{"Backups go to the NAS", "Backups go to the NAS and are encrypted with age, keys in the safe", apart},
		{"张伟的生日是 3 月", "李娜的生日是 5 月", apart},
		{"Dana prefers tea", "", apart},
	} {
		if got := max(apart, Compare(Prepare(c.newer), Prepare(c.older)).Relation); got != c.want {
			t.Errorf("%q after %q: relation %d, want %d", c.newer, c.older, got, c.want)
		}
	}
}

func fact(i int) string {
	return fmt.Sprintf("The service svc%d of team t%d keeps its backups for %d days", i, i%50, 7+i%90)
}

func crowded(n int) *Index {
	var x Index
	for i := range n {
		x.Add(Prepare(fact(i)))
	}
	return &x
}

func TestIndexFindsOneAmongManyAlike(t *testing.T) {
	x := crowded(5000)
	for text, want := range map[string]Relation{
		fact(17): Same,
		"The service svc17 of team t17 now keeps its backups for 400 days": Changed,
	} {
		if got := x.Find(Prepare(text)); len(got) == 0 || got[0].ID != 17 || got[0].Relation != want {
			t.Errorf("%q: got %+v, want text 17 with relation %d first", text, got, want)
		}
	}
	if got := x.Find(Prepare("Dana prefers tea")); got != nil {
		t.Errorf("found %+v for an unrelated text", got)
	}
}

func BenchmarkFind(b *testing.B) {
	x, query := crowded(20000), Prepare(fact(17))
	for b.Loop() {
		x.Find(query)
	}
}
