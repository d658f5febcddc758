// Package layout says what a path in a workspace is. It does no I/O.
package layout

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// The files whose place is fixed.
const (
	PolicyFile    = ".claw/config.yml"
	ForgottenFile = ".claw/forgotten"
	MemoryFile    = "MEMORY.md"
	ProposalsFile = "PROPOSALS.md"
	ArchiveFile   = "PROPOSALS_ARCHIVE.md"
	SupersededDir = "memory/.superseded"
	ProjectsDir   = "memory/projects"
	RecordsDir    = "memory/records"
)

// A Class is the part that a file plays.
type Class uint8

// The classes of files.
const (
	Foreign    Class = iota // not the workspace's business
	Log                     // a daily log
	Superseded              // lines that a correction took out of a log
	State                   // SUMMARY.md, LOOPS.md, LOOPS_ARCHIVE.md
	Proposals               // PROPOSALS.md and its archive
	Curated                 // MEMORY.md
	Soul                    // SOUL.md
	Policy                  // anything in .claw/
	Agents                  // AGENTS.md
	Tools                   // TOOLS.md
	Personal                // USER.md, IDENTITY.md
	Skill                   // anything in skills/
	Record                  // markdown in memory/records/
	Note                    // other markdown that an agent keeps
	Digest                  // machine-made summaries of the logs
	Skeleton                // templates, examples and the workspace's own instructions
)

// A File is a classified path.
type File struct {
	Path    string // relative to the workspace, with slashes
	Class   Class
	Project string // set below memory/projects/<project>/
	Role    string // set below memory/projects/<project>/agents/<role>/
	Date    string // YYYY-MM-DD, where the path names a day
}

var rootFiles = map[string]Class{
	"memory.md": Curated, "soul.md": Soul, "agents.md": Agents, "tools.md": Tools,
	"user.md": Personal, "identity.md": Personal, "dreams.md": Digest,
	"heartbeat.md": Skeleton, "bootstrap.md": Skeleton,
}

// Classify says what the file at a workspace-relative path is. Letter case is
// ignored, since on most desktops two spellings are one file.
func Classify(p string) File {
	f := File{Path: p}
	lower := strings.Map(fold, p)
	top, rest, nested := strings.Cut(lower, "/")
	markdown := strings.HasSuffix(lower, ".md")
	switch {
	case !nested && markdown && isDigit(lower[0]) && dateAt(lower) != "":
		f.Class, f.Date = Log, dateAt(lower)
	case !nested:
		f.Class = rootFiles[lower]
	case top == ".claw":
		f.Class = Policy
	case top == "skills":
		f.Class = Skill
	case !markdown:
	case top == "memory":
		f.classifyMemory(rest)
	case top == "roles", top == "repos" && strings.HasPrefix(rest, "_"):
		f.Class = Skeleton
	case top == "repos" && !strings.Contains(rest, "/"):
		f.Class = Note
	}
	return f
}

// fold lowers a letter as case-insensitive file systems do, which also take
// the long s and the Kelvin sign for ASCII letters.
func fold(r rune) rune {
	switch {
	case 'A' <= r && r <= 'Z':
		return r + 'a' - 'A'
	case r == 'ſ':
		return 's'
	case r == '\u212A':
		return 'k'
	}
	return r
}

// classifyMemory classifies a markdown file by its folded path below memory/.
func (f *File) classifyMemory(rest string) {
	top, _, _ := strings.Cut(rest, "/")
	dir, name := path.Split(rest)
	home := dir == "" // memory/ itself, or a project's own folder
	if top == "projects" {
		parts := strings.Split(f.Path, "/")
		if len(parts) > 3 {
			f.Project, home = parts[2], len(parts) == 4
		}
		if len(parts) > 5 && strings.EqualFold(parts[3], "agents") {
			f.Role = parts[4]
		}
	}
	switch {
	case top == ".superseded":
		f.Class = Superseded
	case top == "_templates", strings.HasPrefix(f.Project, "_"), rest == "readme.md", rest == "distillation.md":
		f.Class = Skeleton
	case top == "dreaming", top == ".dreams", name == "dreams.md":
		f.Class, f.Date = Digest, DateOf(rest)
	case top == "records":
		f.Class = Record
	case home && name == "memory.md":
		f.Class = Curated
	case home && (name == "proposals.md" || name == "proposals_archive.md"):
		f.Class = Proposals
	case name == "summary.md", name == "loops.md", name == "loops_archive.md":
		f.Class = State
	default:
		if f.Class, f.Date = Note, DateOf(rest); f.Date != "" || dir != "" && (top == "daily" || strings.HasPrefix(top, "archive")) && name != "readme.md" {
			f.Class = Log
		}
	}
}

// Roots are the folders that hold the workspace's files. The rest are at its top.
func Roots() []string { return []string{".claw", "memory", "repos", "roles", "skills"} }

// InRoots reports whether a path is one of Roots or below one, in any letter case.
func InRoots(p string) bool {
	top, _, _ := strings.Cut(p, "/")
	return slices.Contains(Roots(), strings.Map(fold, top))
}

// HoldsGuarded reports whether a path is a folder on the way to guarded files or
// logs. A link in its place would put other files at their paths.
func HoldsGuarded(p string) bool {
	parts := strings.Split(strings.Map(fold, p), "/")
	if len(parts) == 1 {
		return parts[0] == "memory" || parts[0] == ".claw" || parts[0] == "skills"
	}
	return parts[0] == "memory" && (len(parts) == 2 && parts[1] == "daily" ||
		parts[1] == "projects" && (len(parts) <= 3 || len(parts) <= 5 && parts[3] == "agents"))
}

// Dir returns the folder of a project's state and proposals, or of the global
// ones when project is empty.
func Dir(project string) string {
	if project == "" {
		return "memory"
	}
	return ProjectsDir + "/" + project
}

// MemoryOf returns the path of a project's curated memory, or of the global one.
func MemoryOf(project string) string {
	if project == "" {
		return MemoryFile
	}
	return Dir(project) + "/" + MemoryFile
}

// ValidName reports whether s can name a project, role or record: letters,
// digits, dots, dashes and underscores, starting with a letter or digit.
func ValidName(s string) bool {
	for i, r := range s {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && (i == 0 || !strings.ContainsRune("._-", r)) {
			return false
		}
	}
	return s != "" && len(s) <= 64 && !strings.HasSuffix(s, ".") && !strings.Contains(s, "..")
}

// SupersededOf returns the file that keeps the lines which corrections took out of a log.
func SupersededOf(log string) string {
	return SupersededDir + "/" + log[strings.IndexByte(log, '/')+1:]
}
