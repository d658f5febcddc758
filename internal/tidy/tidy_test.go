package tidy

import (
	"slices"
	"testing"

	"git-claw/internal/proposal"
)

func facts(t *testing.T, source string) []proposal.Known {
	t.Helper()
	known, err := proposal.Facts(source)
	if err != nil {
		t.Fatal(err)
	}
	return known
}

func TestMerges(t *testing.T) {
	const same = ""
	for source, want := range map[string]string{
		"- Backups run nightly on the NAS.\n- Tea, no sugar.\n- The backups run nightly on the NAS in the cellar.\n": "- Tea, no sugar.\n- The backups run nightly on the NAS in the cellar.\n",
		"- Use pnpm.\n- Use pnpm. <!-- key: js -->\n- Use pnpm.\n":                                                   "- Use pnpm. <!-- key: js -->\n",
		"## Shop\n- Use pnpm.\n## Lessons\n- Use pnpm!\n":                                                            "## Shop\n- Use pnpm.\n## Lessons\n",
		"- 备份每天晚上在NAS上运行\n- 备份每天晚上在NAS上运行。\n":                                                                        "- 备份每天晚上在NAS上运行\n",

		"- Staging listens on port 8080.\n- Staging listens on port 9090.\n":                                                                           same,
		"- Use pnpm instead of npm.\n- Use npm instead of pnpm.\n":                                                                                     same,
		"- Use pnpm. <!-- key: a -->\n- Use pnpm. <!-- key: b -->\n":                                                                                   same,
		"## Atlas\n- SSH port: 22\n## Boreas\n- SSH port: 22\n":                                                                                        same,
		"## Atlas\n- Port 22\n## Boreas\n- Port 22\n- Port 22\n":                                                                                       same,
		"1. Restart the worker.\n2. Migrate.\n3. Restart the worker.\n":                                                                                same,
		"## Server one\n- Runs Debian with nginx, redis and a nightly backup.\n## Server two\n- Runs Debian with nginx, redis and a nightly backup.\n": same,
	} {
		draft := proposal.NewDraft(source)
		for _, p := range Merges(facts(t, source)) {
			if err := draft.Apply(p); err != nil {
				t.Fatal(err)
			}
		}
		if want == same {
			want = source
		}
		if got := draft.String(); got != want {
			t.Errorf("%q became %q, want %q", source, got, want)
		}
	}
}

func TestCutsTakeTheLeastMissedFirst(t *testing.T) {
	const source = `# Memory
## User preferences
- Answers in German, without any emoji at all.
## Set-up
- The shop database runs on the host atlas, behind the office proxy.
- A fax stands in the hall.
- The old printer needs a driver from the vendor.
- [x] Order toner
### Launch (2025-03-02)
- It went well.
## Promoted From Short-Term Memory
- Noise.
`
	var got []string
	for _, p := range Cuts(facts(t, source), []string{"Restarted the shop database on the host atlas"}) {
		got = append(got, p.Replaces[0][2:8])
	}
	if want := []string{"Noise.", "[x] Or", "It wen", "The ol", "A fax ", "The sh"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
