// Package console reads single keys from a terminal, and lends it to an editor.
package console

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"golang.org/x/term"
)

const (
	escape               = 0x1b
	pasteOn, pasteOff    = "\x1b[?2004h", "\x1b[?2004l"
	pasteStart, pasteEnd = "[200~", "[201~"
)

// A Console is standard input and output, while keys arrive as they are pressed.
type Console struct {
	in    *bufio.Reader
	saved *term.State
}

// Open takes the terminal over. The caller must close it.
func Open() (*Console, error) {
	c := &Console{in: bufio.NewReader(os.Stdin)}
	return c, c.take()
}

func (c *Console) take() (err error) {
	if c.saved, err = term.MakeRaw(int(os.Stdin.Fd())); err == nil {
		control(pasteOn)
	}
	return err
}

// Close gives the terminal back as it was.
func (c *Console) Close() {
	if c.saved != nil {
		control(pasteOff)
		_ = term.Restore(int(os.Stdin.Fd()), c.saved)
	}
}

func control(sequence string) {
	if name := os.Getenv("TERM"); name != "" && name != "dumb" {
		_, _ = os.Stdout.WriteString(sequence)
	}
}

// Write ends lines as the terminal needs it while it is taken over.
func (c *Console) Write(p []byte) (int, error) {
	_, err := os.Stdout.Write(bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n")))
	return len(p), err
}

// Key waits for a key. Ctrl-C and Ctrl-D are io.EOF. Arrows, function keys and pasted text are passed over, so
// that the letters in them decide nothing.
func (c *Console) Key() (byte, error) {
	for pasting := false; ; {
		key, err := c.in.ReadByte()
		switch {
		case err != nil, key == 3, key == 4:
			return 0, io.EOF
		case key == escape:
			sequence := c.sequence()
			pasting = sequence == pasteStart || pasting && sequence != pasteEnd
		case !pasting:
			return key, nil
		}
	}
}

// sequence reads what came with an escape character.
func (c *Console) sequence() string {
	var read []byte
	for c.in.Buffered() > 0 {
		b, _ := c.in.ReadByte()
		if read = append(read, b); len(read) == 1 && b != '[' && b != 'O' || len(read) > 1 && b >= '@' {
			break
		}
	}
	return string(read)
}

// Edit opens a text in an editor, which is a shell command as it is for git, and returns what was saved.
func (c *Console) Edit(editor, source string) ([]byte, error) {
	f, err := os.CreateTemp("", "proposal-*.md")
	if err != nil {
		return nil, err
	}
	defer os.Remove(f.Name())
	_, err = f.WriteString(source)
	if err = errors.Join(err, f.Close()); err != nil {
		return nil, err
	}
	cmd := exec.Command("sh", "-c", editor+` "$@"`, "editor", f.Name())
	if !strings.ContainsAny(editor, " \t'\"$~") {
		cmd = exec.Command(editor, f.Name())
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	c.Close()
	if err = errors.Join(cmd.Run(), c.take()); err != nil {
		return nil, fmt.Errorf("the editor %s failed: %w", editor, err)
	}
	return os.ReadFile(f.Name())
}
