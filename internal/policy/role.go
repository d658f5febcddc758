package policy

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"
)

// A Role is who a caller says it is.
type Role string

// The roles that have a meaning of their own. Any other name ranks as Agent.
const (
	Owner       Role = "owner"
	Coordinator Role = "coordinator"
	Agent       Role = "agent"
)

// A Rank orders roles by what they may do.
type Rank int

// The ranks.
const (
	Anyone Rank = iota
	Deciding
	Owning
)

// String names who has the rank.
func (r Rank) String() string {
	return [...]string{"anyone", "the coordinator or the owner", "the owner"}[r]
}

// Rank returns the rank that a role claims.
func (p *Policy) Rank(role Role) Rank {
	switch {
	case role == Owner:
		return Owning
	case role == Coordinator, p.Roles[string(role)] != "":
		return Deciding
	}
	return Anyone
}

// A Signer is an SSH key that may sign privileged commits.
type Signer struct {
	Role    Role // Owner or Coordinator
	Key     ssh.PublicKey
	Comment string
}

// ParseSigner reads a public key, after the word "coordinator" if it is not the owner's.
func ParseSigner(line string) (Signer, error) {
	s := Signer{Role: Owner}
	if rest, ok := strings.CutPrefix(line, string(Coordinator)+" "); ok {
		s.Role, line = Coordinator, rest
	}
	key, comment, options, _, err := ssh.ParseAuthorizedKey([]byte(line))
	if err != nil || len(options) > 0 {
		return s, errors.New("a signer must be an SSH public key, as in ~/.ssh/id_ed25519.pub")
	}
	s.Key, s.Comment = key, comment
	return s, nil
}

// String is the inverse of ParseSigner.
func (s Signer) String() string {
	line := strings.TrimSpace(strings.TrimSpace(string(ssh.MarshalAuthorizedKey(s.Key))) + " " + s.Comment)
	if s.Role == Coordinator {
		return string(Coordinator) + " " + line
	}
	return line
}

// Fingerprint names the key as ssh-keygen does.
func (s Signer) Fingerprint() string { return ssh.FingerprintSHA256(s.Key) }

// Keys returns the policy's signers.
func (p *Policy) Keys() []Signer { return p.signers }

func (p *Policy) hasOwnerKey() bool {
	return slices.ContainsFunc(p.signers, func(s Signer) bool { return s.Role == Owner })
}

// Proven returns the rank that a commit's signature proves.
func (p *Policy) Proven(armoured string, payload io.Reader) Rank {
	signature, err := sshsig.Unarmor([]byte(armoured))
	if err != nil || sshsig.Verify(payload, signature, signature.PublicKey, signature.HashAlgorithm, "git") != nil {
		return Anyone
	}
	rank := Anyone
	for _, s := range p.signers {
		if bytes.Equal(s.Key.Marshal(), signature.PublicKey.Marshal()) {
			rank = max(rank, p.Rank(s.Role))
		}
	}
	return rank
}
