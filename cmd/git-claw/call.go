package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"git-claw/internal/fault"
	"git-claw/internal/text"
	"git-claw/memory"
)

// now is the clock, which tests set.
var now = time.Now

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// atTerminal reports a person's command line, also where one stream is piped.
func atTerminal() bool {
	return isTerminal(os.Stderr) || isTerminal(os.Stdin) && isTerminal(os.Stdout)
}

func options(c *cli.Context) memory.Options {
	return memory.Options{Dir: c.String("C"), As: c.String("as"), Terminal: atTerminal(), Notify: notice, Now: now, EmbedLater: embedLater}
}

// inWorkspace makes the action of a command that works in the workspace.
func inWorkspace(action func(c *cli.Context, w *memory.Workspace) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		w, err := memory.Open(options(c))
		if err != nil {
			return err
		}
		defer w.Close()
		return action(c, w)
	}
}

// words returns the arguments as one text, or standard input for "-".
func words(c *cli.Context) (string, error) { return textOf(c.Args().Slice()) }

func textOf(args []string) (string, error) {
	if len(args) != 1 || args[0] != "-" {
		return strings.Join(args, " "), nil
	}
	return readInput("-")
}

// readInput returns the text of a file, or of standard input for "-".
func readInput(name string) (string, error) {
	f := os.Stdin
	if name != "-" {
		var err error
		if f, err = os.Open(name); err != nil {
			return "", err
		}
		defer f.Close()
	}
	data, err := io.ReadAll(io.LimitReader(f, 2*memory.MaxEntry+4)) // enough to be refused, in UTF-16 too
	return text.Decode(data), err
}

// oneArg returns the only argument.
func oneArg(c *cli.Context) (string, error) {
	if c.NArg() != 1 {
		return "", fault.Usage.New("expected one argument: "+c.Command.ArgsUsage, "see `"+c.Command.HelpName+" -h`")
	}
	return c.Args().First(), nil
}

// show prints a call's result, unless it failed: as JSON if that was asked for, or else as describe writes it.
func show[Result any](c *cli.Context, result Result, err error, describe func(out *printer)) error {
	if err != nil {
		return err
	}
	out := newPrinter()
	if c.Bool("json") {
		encoder := json.NewEncoder(out.w)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(result); err != nil {
			return err
		}
	} else {
		describe(out)
	}
	return out.w.Flush()
}

// A printer writes to standard output. Nothing that passes through it can steer a terminal.
type printer struct {
	w      *bufio.Writer
	styled bool
}

func newPrinter() *printer {
	return &printer{bufio.NewWriter(os.Stdout), isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// A style is the parameter of a terminal's escape sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

// put writes text in a style, which shows only in a terminal.
func (p *printer) put(s style, words string) *printer {
	if words = text.Printable(words); p.styled && s != plain {
		words = fmt.Sprintf("\x1b[%sm%s\x1b[0m", s, words)
	}
	_, _ = p.w.WriteString(words) // Flush reports it
	return p
}

// line writes plain text, and ends the line.
func (p *printer) line(words string) { p.put(plain, words+"\n") }

// diff writes the lines of a unified diff.
func (p *printer) diff(indent string, lines []string) {
	for _, line := range lines {
		p.put(map[string]style{"+": green, "-": red, "@": dim}[line[:min(1, len(line))]], indent+line).line("")
	}
}
