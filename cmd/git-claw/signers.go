package main

import (
	"github.com/urfave/cli/v2"

	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "signers", Category: settingUp, Usage: "require an SSH signature on privileged commits",
		Description: `Without signers, a role is a claim. With them, a commit that decides or changes a guarded
file needs one of their signatures. The first key turns this on, and this clone signs with it.

  git claw signers add ~/.ssh/id_ed25519.pub
  git claw signers add --coordinator coordinator.pub`,
		Subcommands: []*cli.Command{{
			Name: "add", Usage: "add a key", ArgsUsage: "KEY-FILE",
			Flags: []cli.Flag{&cli.BoolFlag{Name: "coordinator", Usage: "it may decide, but not change the soul or the policy"}},
			Action: signersAfter(func(c *cli.Context, w *memory.Workspace, file string) error {
				return w.AddSigner(file, c.Bool("coordinator"))
			}),
		}, {
			Name: "remove", Usage: "remove a key; the last one turns signing off", ArgsUsage: "FINGERPRINT|COMMENT",
			Action: signersAfter(func(_ *cli.Context, w *memory.Workspace, name string) error { return w.RemoveSigner(name) }),
		}, {
			Name: "list", Usage: "list the keys", Action: inWorkspace(listSigners),
		}},
	})
}

func signersAfter(change func(*cli.Context, *memory.Workspace, string) error) cli.ActionFunc {
	return inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
		arg, err := oneArg(c)
		if err == nil {
			err = change(c, w, arg)
		}
		if err != nil {
			return err
		}
		return listSigners(c, w)
	})
}

func listSigners(c *cli.Context, w *memory.Workspace) error {
	signers, err := w.Signers()
	return show(c, signers, err, func(out *printer) {
		if len(signers) == 0 {
			notice("there are no signers, so a role is a claim")
		}
		for _, s := range signers {
			out.line(string(s.Role) + " " + s.Fingerprint + " " + s.Comment)
		}
	})
}
