package memory

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
	"git-claw/internal/text"
)

const signingKey = "claw.signingkey"

// A Signer is an SSH key that may sign privileged commits.
type Signer struct {
	Role        Role   `json:"role"`
	Fingerprint string `json:"fingerprint"`
	Comment     string `json:"comment"`
}

// signingKey returns the SSH key with which this clone signs, or "".
func (w *Workspace) signingKey() string {
	if key := w.Setting(signingKey); key != "" || w.Setting("gpg.format") != "ssh" {
		return key
	}
	return w.Setting("user.signingkey")
}

// Signers lists the policy's signers.
func (w *Workspace) Signers() ([]Signer, error) {
	v, err := w.View()
	if err != nil {
		return nil, err
	}
	signers := []Signer{}
	for _, s := range v.policy.Keys() {
		signers = append(signers, Signer{s.Role, s.Fingerprint(), s.Comment})
	}
	return signers, nil
}

// AddSigner adds the key in a file, private or public, to the policy. The first
// one turns signing on, and becomes the key that this clone signs with.
func (w *Workspace) AddSigner(keyFile string, coordinator bool) error {
	keyFile, _ = filepath.Abs(strings.TrimSuffix(keyFile, ".pub"))
	public, err := text.ReadFile(keyFile + ".pub")
	if err != nil {
		public, err = text.ReadFile(keyFile)
	}
	if err != nil {
		return fault.Failed.Wrap(err, "make a key with `ssh-keygen -t ed25519`")
	}
	signer, err := policy.ParseSigner(strings.TrimSpace(text.Decode(public)))
	if err != nil {
		return fault.Failed.Wrap(fmt.Errorf("%s: %w", keyFile, err), "name the .pub file")
	}
	if coordinator {
		signer.Role = policy.Coordinator
	}
	if _, err := os.Stat(keyFile); err != nil {
		keyFile += ".pub" // ssh-agent has the rest
	}
	first := false
	err = w.editSigners("Add a signer", func(tx *Tx, all []policy.Signer) ([]policy.Signer, error) {
		if first = len(all) == 0; first {
			// A key that cannot sign would lock the owner out.
			if _, err := w.repo.WriteCommit(git.Commit{Tree: tx.at.Tree, Author: string(w.Role), Message: "Try a key\n"}, keyFile); err != nil {
				return nil, fault.Failed.Wrap(err, "the first signer must be a key that this machine can sign with")
			}
		}
		return append(slices.DeleteFunc(all, func(s policy.Signer) bool { return s.Fingerprint() == signer.Fingerprint() }), signer), nil
	})
	if err == nil && first {
		err = w.repo.SetConfig(signingKey, keyFile)
	}
	return err
}

// RemoveSigner takes a key, named by its fingerprint or comment, out of the policy. The last one turns signing off.
func (w *Workspace) RemoveSigner(name string) error {
	return w.editSigners("Remove a signer", func(_ *Tx, all []policy.Signer) ([]policy.Signer, error) {
		rest := slices.DeleteFunc(slices.Clone(all), func(s policy.Signer) bool { return s.Fingerprint() == name || s.Comment == name })
		if len(rest) != len(all)-1 {
			return nil, fault.Failed.New(fmt.Sprintf("%q names %d signers", name, len(all)-len(rest)), "give a fingerprint from `git claw signers list`")
		}
		return rest, nil
	})
}

func (w *Workspace) editSigners(subject string, change func(*Tx, []policy.Signer) ([]policy.Signer, error)) error {
	_, err := w.Write(func(tx *Tx) error {
		if err := tx.require(policy.Owning, "change the signers"); err != nil {
			return err
		}
		signers, err := change(tx, slices.Clone(tx.policy.Keys()))
		if err != nil {
			return err
		}
		var lines []string
		for _, s := range signers {
			lines = append(lines, s.String())
		}
		tx.Subject = subject
		return tx.Edit(layout.PolicyFile, func(source string) (string, error) {
			source = policy.SetList(source, "signers", lines)
			_, err := policy.Parse(source)
			return source, err
		})
	})
	return err
}
