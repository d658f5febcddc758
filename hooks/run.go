package hooks

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"git-claw/internal/disk"
	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/policy"
	"git-claw/internal/text"
)

// A Call is one run of a hook by git.
type Call struct {
	Name     string
	Args     []string
	Input    io.Reader
	Terminal bool
}

// Run does the work of a hook. An error makes git refuse.
func Run(call Call) error {
	if len(call.Args) > 0 && (call.Name == "prepare-commit-msg" || call.Name == "commit-msg") {
		return recordRole(call)
	}
	repo, err := git.OpenFromHook()
	if err != nil {
		return err
	}
	defer repo.Close()
	g := gate.Open(repo)
	switch call.Name {
	case "pre-commit":
		err = preCommit(repo, g, call.Terminal)
	case "reference-transaction":
		err = eachUpdate(call.Input, func(u update) error { return moveBranch(repo, g, u) })
	case "pre-receive":
		if err = receiveAll(repo, g, call.Input); err != nil {
			return err // git drops the refused commits, so there is nothing to remember
		}
	default:
		return fault.Usage.New(fmt.Sprintf("unknown hook %q", call.Name), "run `git claw init` to install this release's hooks")
	}
	g.Save()
	return midMerge(repo, err)
}

// recordRole adds the caller's role to a commit message. A message that is
// still empty waits for commit-msg, so that leaving the editor aborts the commit.
func recordRole(call Call) error {
	data, err := text.ReadFile(call.Args[0])
	if err != nil {
		return err
	}
	message, _, _ := strings.Cut(text.Decode(data), " ------------------------ >8 ")
	if !slices.ContainsFunc(text.Lines(message), func(line string) bool { return !text.Blank(line) && line[0] != '#' }) {
		return nil
	}
	repo := git.At(".")
	if err := repo.ReadConfig(); err != nil {
		return err
	}
	role, err := policy.Caller("", repo.Config.Get("claw.role"), call.Terminal)
	if err != nil {
		return err
	}
	return repo.AddTrailer(call.Args[0], gate.RoleTrailer, string(role))
}

func preCommit(repo *git.Repo, g *gate.Gate, terminal bool) error {
	role, err := policy.Caller("", repo.Config.Get("claw.role"), terminal)
	if err != nil {
		return err
	}
	head, err := repo.Head()
	if err != nil || head.IsZero() {
		return err
	}
	draft := git.Commit{Parents: append([]git.Hash{head}, repo.Merging()...), When: time.Now(), Message: "Draft\n\n" + gate.RoleTrailer + ": " + string(role)}
	if draft.Tree, err = repo.StagedTree(); err != nil {
		return err
	}
	verdict, err := g.Judge(draft)
	if err != nil {
		return err
	}
	secrets, err := g.Secrets(draft)
	if err != nil {
		return err
	}
	return gate.Refusal("commit refused", append(verdict.New, secrets...))
}

// An update is a line that git gives a hook about a ref.
type update struct {
	old, new git.Hash
	ref      string
}

func eachUpdate(input io.Reader, check func(update) error) error {
	lines := bufio.NewScanner(input)
	for lines.Scan() {
		if words := strings.Fields(lines.Text()); len(words) == 3 && strings.HasPrefix(words[2], "refs/heads/") {
			if err := check(update{git.ParseHash(words[0]), git.ParseHash(words[1]), words[2]}); err != nil {
				return err
			}
		}
	}
	return lines.Err()
}

// memoryBranch returns the branch that memory is kept on, and its tip.
func memoryBranch(repo *git.Repo) (string, git.Hash) {
	ref := repo.Branch()
	if name := repo.Config.Get(BranchKey); name != "" {
		ref = "refs/heads/" + name
	}
	tip, _ := repo.Resolve(ref)
	return ref, tip
}

// aside drops what is no news on a branch other than memory's: violations
// that memory's branch has too, and the loss of commits that it keeps.
func aside(repo *git.Repo, u update, tip git.Hash, found []gate.Violation) []gate.Violation {
	if len(found) == 0 || tip.IsZero() {
		return found
	}
	kept := func(id git.Hash) bool {
		base, _ := repo.MergeBase(id, tip)
		return base == id
	}
	rewound := !u.old.IsZero() && (kept(u.old) || repo.Root == "")
	return slices.DeleteFunc(found, func(v gate.Violation) bool {
		return v.Commit.IsZero() && rewound || !v.Commit.IsZero() && kept(v.Commit)
	})
}

func moveBranch(repo *git.Repo, g *gate.Gate, u update) error {
	if u.old.IsZero() { // git does not always say
		u.old, _ = repo.Resolve(u.ref)
	}
	ref, tip := memoryBranch(repo)
	if u.new.IsZero() || u.new == u.old || u.old.IsZero() && u.ref != ref {
		return nil
	}
	move, err := g.Move(u.old, u.new)
	if err != nil || !move.Governed {
		return err
	}
	if u.ref != ref {
		move.Violations = aside(repo, u, tip, move.Violations)
	}
	// Commits that come from elsewhere are judged by what they leave, or one old secret would stop every pull.
	c, err := repo.Commit(u.new)
	if err == nil && !u.old.IsZero() && !move.Forgets {
		var secrets []gate.Violation
		c.Parents = []git.Hash{u.old}
		secrets, err = g.Secrets(c)
		move.Violations = append(move.Violations, secrets...)
	}
	if err != nil || len(move.Violations) == 0 {
		return err
	}
	if move.Rewinds {
		_ = disk.Cache(refusedFile(repo), []byte(u.new.String()))
	}
	return backOut(repo, u, gate.Refusal(strings.TrimPrefix(u.ref, "refs/heads/")+" cannot move to "+git.Short(u.new), move.Violations))
}

func receive(repo *git.Repo, g *gate.Gate, u update) error {
	ref, tip := memoryBranch(repo)
	// A new bare repository's HEAD may name a branch that is never pushed.
	isMemory := u.ref == ref || tip.IsZero()
	name := strings.TrimPrefix(u.ref, "refs/heads/")
	move, err := g.Move(u.old, u.new)
	switch {
	case err != nil || !move.Governed || !isMemory && u.new.IsZero():
		return err
	case u.new.IsZero():
		return fault.Refused.New(name+" holds the memory, and cannot be deleted", "to erase a text, run `git claw forget`")
	case isMemory && move.Rewinds && !move.Forgets:
		return fault.Refused.New(name+" holds the memory, and takes no forced push", "run `git claw sync`, which merges instead")
	case !isMemory:
		revived, err := g.Revived(u.new, tip)
		if err != nil {
			return err
		}
		move.Violations = append(aside(repo, u, tip, move.Violations), revived...)
	}
	if !move.Forgets {
		secrets, err := g.SecretsSince(u.new, u.old, tip)
		if err != nil {
			return err
		}
		move.Violations = append(move.Violations, secrets...)
	}
	return gate.Refusal("push to "+name+" refused", move.Violations)
}
