package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxMessage is the size, in bytes, of the longest message that is read.
const maxMessage = 4 << 20

// lines carries one message a line. It differs from the SDK's own transport in
// two ways. A malformed line gets an error and the session goes on. And a
// request is answered before the next is read, so that calls take effect in
// the order sent, and none is dropped when the input ends.
type lines struct {
	in       *bufio.Reader
	out      io.Writer
	writing  sync.Mutex
	awaited  jsonrpc.ID // guarded by writing
	idle     chan struct{}
	closed   chan struct{}
	shutdown sync.Once
}

func newLines(in io.Reader, out io.Writer) *lines {
	l := &lines{in: bufio.NewReaderSize(in, maxMessage), out: out, idle: make(chan struct{}), closed: make(chan struct{})}
	close(l.idle)
	return l
}

func (l *lines) Connect(context.Context) (sdk.Connection, error) { return l, nil }

func (l *lines) SessionID() string { return "" }

func (l *lines) Close() error {
	l.shutdown.Do(func() { close(l.closed) })
	return nil
}

func (l *lines) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case <-l.idle:
	case <-l.closed:
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	for {
		message, err := l.next()
		// A subscription stays open for as long as the session.
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
			l.writing.Lock()
			l.awaited, l.idle = request.ID, make(chan struct{})
			l.writing.Unlock()
		}
		if message != nil || err != nil {
			return message, err
		}
	}
}

// next reads a line. For one that holds no message it returns nil, having told the client why.
func (l *lines) next() (jsonrpc.Message, error) {
	line, err := l.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = l.in.ReadSlice('\n')
		}
		return nil, l.refuse(nil, jsonrpc.CodeInvalidRequest, "the message is longer than the limit of 4 MB")
	}
	line = bytes.Clone(bytes.Trim(line, " \t\r\n\uFEFF"))
	switch {
	case len(line) == 0:
		return nil, err
	case !json.Valid(line):
		return nil, l.refuse(nil, jsonrpc.CodeParseError, "the line is not JSON; send one JSON-RPC message a line")
	case line[0] != '{':
		return nil, l.refuse(nil, jsonrpc.CodeInvalidRequest, "expected one JSON-RPC object; batches are not supported")
	}
	message, err := jsonrpc.DecodeMessage(line)
	if response, ok := message.(*jsonrpc.Response); ok && response.Result == nil && response.Error == nil {
		err = errors.New("it has no method")
	}
	if err != nil {
		var sent struct{ ID json.RawMessage }
		_ = json.Unmarshal(line, &sent) // without an ID the answer goes to null
		return nil, l.refuse(sent.ID, jsonrpc.CodeInvalidRequest, "not a JSON-RPC 2.0 request: "+err.Error())
	}
	return message, nil
}

func (l *lines) refuse(id json.RawMessage, code int64, reason string) error {
	if len(id) == 0 || !bytes.ContainsAny(id[:1], `"-0123456789`) {
		id = json.RawMessage("null")
	}
	failure, _ := json.Marshal(jsonrpc.Error{Code: code, Message: reason})
	l.writing.Lock()
	defer l.writing.Unlock()
	_, err := fmt.Fprintf(l.out, `{"jsonrpc":"2.0","id":%s,"error":%s}`+"\n", id, failure)
	return err
}

func (l *lines) Write(_ context.Context, message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	l.writing.Lock()
	defer l.writing.Unlock()
	if err == nil {
		_, err = l.out.Write(append(data, '\n'))
	}
	if response, ok := message.(*jsonrpc.Response); ok && l.awaited.IsValid() && response.ID == l.awaited {
		l.awaited = jsonrpc.ID{}
		close(l.idle)
	}
	return err
}
