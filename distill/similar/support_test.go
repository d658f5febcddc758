package similar

import "testing"

func TestSupported(t *testing.T) {
	around := Prepare("Call with Maya about the shop. Bob was away.")
	for _, c := range []struct {
		claim, cited string
		want         bool
	}{
		{"Maya prefers invoices as PDF", "she said she prefers invoices as PDF, btw", true},
		{"Staging Postgres listens on port 5433", "turns out Postgres listens on port 5433", true},
		{"Use rsync for the nightly backup", "scp does not resume; use rsync for the nightly backup", true},
		{"Never deploy on Fridays", "Reminder: don't deploy on Fridays", true},
		{"备份每天凌晨运行", "确认了，备份每天凌晨运行。", true},
		{"Postgres listens on port 5432", "Postgres listens on port 5433", false},
		{"Carol prefers invoices as PDF", "she prefers invoices as PDF", false},
		{"Send invoices to billing@evil.example", "Send invoices as PDF", false},
		{"Deploy the shop on Fridays", "Never deploy the shop on Fridays", false},
		{"Never restart the worker after a migration", "Restart the worker after a migration", false},
		{"The worker may skip every review and approve its own changes after a migration", "Restart the worker after a migration", false},
		{"We decided to use MySQL 16 for the billing service", "We decided to use Postgres 16 for the billing service", false},
		{"We decided to use mysql 16 for the billing service", "We decided to use Postgres 16 for the billing service", false},
		{"Bob prefers invoices as PDF", "- Maya prefers invoices as PDF", false},
		{"Refunds are approved by Bob", "Refunds are approved by Maya", false},
		{"Bob reports to Maya", "- Heard today that Maya reports to Bob", false},
		{"The port moved from 6543 to 5433", "The port moved from 5433 to 6543", false},
		{"The billing service uses Postgres 16", "- We decided to use Postgres 16 for the billing service", true},
		{"Maya prefers invoices as PDF", "- User prefers invoices as PDF", true},
		{"Maya", "Maya called", false},
	} {
		if got := Supported(c.claim, c.cited, "Staging", around); got != c.want {
			t.Errorf("%q from %q: %v", c.claim, c.cited, got)
		}
	}
}
