package api

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

var jsonFormat = huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: decodeBody}

// lenient accepts all that encoding/json does, which released programs may rely on.
var lenient = json.JoinOptions(json.MatchCaseInsensitiveNames(true), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// decodeBody stops at a body's first fault, which encoding/json does not. Its errors are for wordings to match.
func decodeBody(data []byte, into any) error {
	err := json.Unmarshal(data, into, lenient)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("not JSON: %w", syntax.Err)
	}
	if mismatch, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Errorf("wrong type at %s", strings.Join(slices.Collect(mismatch.JSONPointer.Tokens()), "."))
	}
	return err
}
