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
		{"We never deploy on Fridays", "On Fridays we never deploy", Same},
		{"Kim drinks tea and coffee", "Kim drinks coffee and tea", Same},
		{"Anna, Boris and Carl approve refunds", "Carl, Boris and Anna approve refunds", Same},
		{"Copy backups from the NAS to S3", "Copy backups to S3 from the NAS", Same},
		{"Use pnpm instead of npm", "Instead of npm, use pnpm", Same},
		{"Anna approves refunds", "Refunds are approved by Anna", Same},
		{"Anna is the billing lead", "The billing lead is Anna", Same},
		{"Anna handles refunds and Boris handles billing", "Boris handles billing and Anna handles refunds", Same},
		{"Run the tests before you merge", "Before you merge, run the tests", Same},
		{"Staging uses port 5433, production uses port 5432", "Production uses port 5432, staging uses port 5433", Same},
		{"Anna macht freitags das Backup", "Freitags macht Anna das Backup", Same},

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
		{"Use pnpm instead of npm", "Use npm instead of pnpm", Changed},
		{"Use pnpm instead of npm", "Use npm, not pnpm", Changed},
		{"Use pnpm instead of npm", "Use npm instead of pnpm, because the lock file keeps breaking", Changed},
		{"Copy backups from the NAS to S3", "Copy backups from S3 to the NAS", Changed},
		{"Kim prefers tabs over spaces", "Kim prefers spaces over tabs", Changed},
		{"Kim prefers tabs over spaces", "Kim now prefers spaces to tabs", Changed},
		{"Anna reports to Boris", "Boris reports to Anna", Changed},
		{"Anna Berg reports to Boris", "Decision: Boris reports to Anna Berg", Changed},
		{"Anna is Boris's manager", "Boris is Anna's manager", Changed},
		{"Run the linter before the tests", "Run the tests before the linter", Changed},
		{"Anna handles refunds and Boris handles billing", "Boris handles refunds and Anna handles billing", Changed},
		{"Staging uses port 5433, production uses port 5432", "Staging uses port 5432, production uses port 5433", Changed},
		{"Wir nutzen pnpm statt npm", "Wir nutzen npm statt pnpm", Changed},
		{"Используем pnpm вместо npm", "Используем npm вместо pnpm", Changed},
		{"用 pnpm 而不是 npm", "用 npm 而不是 pnpm", Changed},
		{"npm ではなく pnpm を使う", "pnpm ではなく npm を使う", Changed},
		{"Refunds must be approved by Anna", "Decision: refunds must be approved by Boris.", Changed},
		{"Large refunds in the shop are approved by Anna Berg", "Large refunds in the shop are approved by Boris", Changed},
		{"Anna reports to Boris", "Anna reports to Carl", Changed},
		{"The freezer is set to 18 degrees", "The freezer is set to -18 degrees", Changed},
		{"Alerts fire when load > 5", "Alerts fire when load < 5", Changed},
		{"The backend is written in C++", "The backend is now written in C#", Changed},
		{"Never keep backups for more than 30 days", "Never keep backups for more than 60 days", Changed},
		{"Kim lives in Berlin", "Kim lives in Paris", Changed},
		{"Erstattungen müssen von Anna genehmigt werden", "Erstattungen müssen von Boris genehmigt werden", Changed},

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
		{"Refunds must be approved by Anna", "Invoices must be approved by Boris", apart},
		{"Refunds must not be approved by Anna", "Refunds must not be approved by Boris", apart},
		{"Kim speaks fluent German", "Kim speaks fluent French", apart},
		{"Backups must be enabled for Atlas", "Backups must be enabled for Boreas", apart},
		{"Deploys happen on Tuesdays", "Deploys never happen on Fridays", apart},
		{"Anna works on Mondays", "Anna does not work on Fridays", apart},
		{"Never deploy on Fridays", "Never deploy on Mondays", apart},
		{"Customer 1001 pays by invoice", "Customer 1002 pays by invoice", apart},
		{"Port 80 must stay open on the firewall", "Port 443 must stay open on the firewall", apart},
		{"Room 101 has a projector", "Room 102 has a projector", apart},
		{"Our backend uses C++", "Our backend uses C#", apart},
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
