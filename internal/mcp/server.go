// Package mcp offers a workspace to an agent as tools of the Model Context
// Protocol. Each tool makes one call to package memory, which holds the rules.
//
// Every word of a tool's description and schema costs the agent on every turn, so they are terse.
package mcp

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"git-claw/internal/secret"
	"git-claw/memory"
	"git-claw/templates"
)

// Serve answers one client, in the workspace's role, until its input ends.
func Serve(ctx context.Context, w *memory.Workspace, version string, in io.Reader, out io.Writer) error {
	v, err := w.View()
	if err != nil {
		return err
	}
	s := &server{workspace: w, decides: v.Decides(), Server: sdk.NewServer(
		&sdk.Implementation{Name: "git-claw", Version: version},
		&sdk.ServerOptions{Instructions: templates.Agent("server"), Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}}},
	)}
	s.addRecall()
	s.addProposals()
	s.addState()
	s.addRecords()
	return s.Run(ctx, newLines(in, out))
}

type server struct {
	*sdk.Server
	workspace *memory.Workspace
	decides   bool
}

// An effect is what a tool does to the workspace.
type effect uint8

const (
	reads   effect = iota
	writes         // and destroys nothing: what it replaces stays in history
	decides        // for the owner, so a program that can should ask them first
)

// add offers a tool, if the role can use it. In's tags give the schema:
// jsonschema holds a description, and enum the allowed words. Out must encode as an object.
func add[In, Out any](s *server, name string, e effect, description string, call func(*memory.Workspace, In) (Out, error)) {
	schema := schemaOf[In]()
	tool := &sdk.Tool{Name: name, Description: description, InputSchema: schema, Annotations: &sdk.ToolAnnotations{OpenWorldHint: new(false)}}
	if tool.Annotations.ReadOnlyHint = e == reads; e != reads {
		tool.Annotations.DestructiveHint = new(e == decides)
	}
	if e == decides {
		if !s.decides {
			return
		}
		tool.Meta = sdk.Meta{"anthropic/requiresUserInteraction": true}
	}
	// There is no output schema, which would double the cost of the list.
	s.AddTool(tool, func(_ context.Context, request *sdk.CallToolRequest) (result *sdk.CallToolResult, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("internal error: %v", cause)
			}
			if err != nil {
				message, _ := secret.Mask(err.Error())
				result, err = &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: message}}}, nil
			}
		}()
		in, err := decode[In](schema, request.Params.Arguments)
		if err != nil {
			return nil, err
		}
		var notices []string
		out, err := call(s.workspace.Notifying(func(notice string) { notices = append(notices, notice) }), in)
		if err == nil {
			result, err = resultOf(out, notices)
		}
		return result, err
	})
}

func schemaOf[In any]() *jsonschema.Schema {
	schema, err := jsonschema.For[In](nil)
	if err != nil {
		panic(err) // the type is at fault, whatever the input
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[In]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		property := schema.Properties[name]
		if property == nil {
			continue
		}
		// Slices and pointers come as "null or T", and some models' APIs take one type only.
		if n := len(property.Types); n > 0 {
			property.Type, property.Types = property.Types[n-1], nil
		}
		property = cmp.Or(property.Items, property)
		for word := range strings.FieldsSeq(field.Tag.Get("enum")) {
			property.Enum = append(property.Enum, word)
		}
	}
	return schema
}

// resultOf gives the same object as structure and as text, since some programs show the model only one of them.
func resultOf[Out any](out Out, notices []string) (*sdk.CallToolResult, error) {
	var object, indented bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(out)
	if err == nil && notices != nil {
		object.Truncate(object.Len() - len("}\n"))
		object.WriteString(`,"notices":`)
		err = encoder.Encode(notices)
		object.WriteString("}")
	}
	// OpenClaw shows both, unless the text is indented just so.
	if err = errors.Join(err, json.Indent(&indented, bytes.TrimSpace(object.Bytes()), "", "  ")); err != nil {
		return nil, err
	}
	return &sdk.CallToolResult{StructuredContent: json.RawMessage(object.Bytes()), Content: []sdk.Content{&sdk.TextContent{Text: indented.String()}}}, nil
}
