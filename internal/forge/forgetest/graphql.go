package forgetest

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"strconv"
	"sync"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"
)

//go:embed schema.graphql
var excerpt string

var schema = sync.OnceValue(func() *ast.Schema {
	whole, _ := os.ReadFile(os.Getenv("GITHUB_SCHEMA"))
	return gqlparser.MustLoadSchema(&ast.Source{Input: cmp.Or(string(whole), excerpt)})
})

// An object holds a value for each field: a scalar, an object, a connection or a resolver.
type (
	object     = map[string]any
	connection []object
	resolver   func(args object) (any, error)
)

var errNotFound = errors.New("could not resolve to an object")

type problem struct {
	Type    string   `json:"type,omitempty"`
	Message string   `json:"message"`
	Path    []string `json:"path,omitempty"`
}

type answer struct {
	Data   any       `json:"data,omitempty"`
	Errors []problem `json:"errors,omitempty"`

	variables object
}

// execute answers a query that the schema allows, with exactly the fields that it selects.
func execute(root object, query string, given object) answer {
	doc, invalid := gqlparser.LoadQueryWithRules(schema(), query, nil)
	if invalid != nil {
		return answer{Errors: []problem{{Message: invalid.Error()}}}
	}
	variables, err := validator.VariableValues(schema(), doc.Operations[0], given)
	if err != nil {
		return answer{Errors: []problem{{Message: err.Error()}}}
	}
	a := answer{variables: variables}
	a.Data = a.project(root, doc.Operations[0].SelectionSet, nil)
	return a
}

func (a *answer) project(value any, selected ast.SelectionSet, path []string) any {
	switch value := value.(type) {
	case []object:
		list := []any{}
		for _, item := range value {
			list = append(list, a.project(item, selected, path))
		}
		return list
	case object:
		if value == nil {
			return nil
		}
		out := object{}
		a.fill(out, value, selected, path)
		return out
	}
	return value
}

func (a *answer) fill(out, from object, selected ast.SelectionSet, path []string) {
	for _, s := range selected {
		switch s := s.(type) {
		case *ast.InlineFragment:
			if from["__typename"] == s.TypeCondition {
				a.fill(out, from, s.SelectionSet, path)
			}
		case *ast.Field:
			if d := s.Directives.ForName("include"); d != nil && d.ArgumentMap(a.variables)["if"] != true {
				continue
			}
			path := append(path[:len(path):len(path)], s.Alias)
			value, err := resolve(from[s.Name], s.ArgumentMap(a.variables))
			if err == nil && value == nil && s.Definition.Type.NonNull {
				err = errors.New("the test server has no " + s.Name)
			}
			if err != nil {
				p := problem{Message: err.Error(), Path: path}
				if errors.Is(err, errNotFound) {
					p.Type = "NOT_FOUND"
				}
				a.Errors, value = append(a.Errors, p), nil
			}
			out[s.Alias] = a.project(value, s.SelectionSet, path)
		}
	}
}

// resolve calls a resolver, and cuts a page from a connection within GitHub's limits.
func resolve(value any, args object) (_ any, err error) {
	if f, ok := value.(resolver); ok {
		if value, err = f(args); err != nil {
			return nil, err
		}
	}
	all, ok := value.(connection)
	if !ok {
		return value, nil
	}
	size := number(cmp.Or(args["first"], args["last"]))
	if size < 1 || size > 100 {
		return nil, errors.New("you must provide a `first` or `last` value between 1 and 100")
	}
	from := number(args["after"])
	if args["last"] != nil {
		from = max(0, len(all)-size)
	}
	to := min(len(all), from+size)
	return object{"nodes": []object(all[from:to]), "pageInfo": object{"hasNextPage": to < len(all), "endCursor": strconv.Itoa(to)}}, nil
}

func number(value any) int {
	n, _ := strconv.Atoi(fmt.Sprint(value))
	return n
}
