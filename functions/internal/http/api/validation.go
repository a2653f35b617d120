package api

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"playoff/functions/internal/problem"
)

const maxFieldFaults = 5

// fieldFault is one value of a request that does not fit the route's schema. Its code is stable, so that a page can
// translate it.
type fieldFault struct {
	Path    string   `json:"path"`
	Code    string   `json:"code"`
	Message string   `json:"message"`
	Args    []string `json:"args,omitempty"`
}

// wordings puts the validator's messages in plain words. The first that matches is used, and $1 is its argument.
var wordings = []struct {
	validator     *regexp.Regexp
	code, message string
}{
	{regexp.MustCompile(`^expected required property \S+ to be present$|^required \w+ parameter is missing$|^expected length >= 1$`), "required", "is required"},
	{regexp.MustCompile(`^expected length <= (\d+)$`), "too_long", "can have at most $1 characters"},
	{regexp.MustCompile(`^expected length >= (\d+)$`), "too_short", "needs at least $1 characters"},
	{regexp.MustCompile(`^expected array length <= (\d+)$`), "too_many", "can have at most $1 entries"},
	{regexp.MustCompile(`^expected array length >= (\d+)$`), "too_few", "needs at least $1 entries"},
	{regexp.MustCompile(`^expected number >= (\S+)$`), "too_small", "must be at least $1"},
	{regexp.MustCompile(`^expected number <= (\S+)$`), "too_big", "can be at most $1"},
	{regexp.MustCompile(`^expected value to be one of "(.*)"$`), "not_one_of", "must be one of: $1"},
	{regexp.MustCompile(`^(?:expected|invalid) integer$`), "not_integer", "must be a whole number"},
	{regexp.MustCompile(`^(?:expected|invalid) boolean$`), "not_boolean", "must be true or false"},
	{regexp.MustCompile(`^expected string$`), "not_text", "must be text in quotes"},
	{regexp.MustCompile(`^expected array$`), "not_list", "must be a list"},
	{regexp.MustCompile(`^expected object$`), "not_object", "must be a group of named fields"},
	{regexp.MustCompile(`^unexpected property$|^unknown query parameter$`), "unknown_field", "is not a known field"},
	{regexp.MustCompile(`^expected string to match pattern (.*)$`), "not_in_form", "must have the form $1"},
	{regexp.MustCompile(`^expected string to be (.*)$`), "not_in_form", "must be $1"},
	{regexp.MustCompile(`^wrong type at`), "wrong_type", "has the wrong type of value, or a number that is too large"},
	{regexp.MustCompile(`(?s)^not JSON: (.*)$`), "not_json", "is not valid JSON: $1"},
	{regexp.MustCompile(`(?s)^(.*)$`), "invalid", "is not valid: $1"},
}

var (
	// namesField finds the field in the messages that the validator reports at the object around it.
	namesField = regexp.MustCompile(`^expected required property (\S+)|^wrong type at (\S+)`)
	// partOfRequest is the first step of the validator's location, which the field's name makes needless.
	partOfRequest = regexp.MustCompile(`^(body|query|path|header)\.?`)
)

func newFieldFault(detail *huma.ErrorDetail) fieldFault {
	fault := fieldFault{Path: partOfRequest.ReplaceAllString(detail.Location, "")}
	if match := namesField.FindStringSubmatch(detail.Message); match != nil {
		fault.Path = strings.TrimPrefix(fault.Path+"."+match[1]+match[2], ".")
	}
	fault.Path = fmt.Sprintf("%.100s", fault.Path)
	for _, wording := range wordings {
		if match := wording.validator.FindStringSubmatch(detail.Message); match != nil {
			fault.Code, fault.Message = wording.code, wording.message
			for _, arg := range match[1:] {
				arg = fmt.Sprintf("%.200s", plainNumber(arg))
				fault.Args, fault.Message = append(fault.Args, arg), strings.Replace(fault.Message, "$1", arg, 1)
			}
			break
		}
	}
	return fault
}

// plainNumber writes out a number that the validator has printed as 1e+14, and leaves other text alone.
func plainNumber(text string) string {
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return text
}

// faultRefusal words the faults of a request.
func faultRefusal(code problem.Code, faults ...fieldFault) *problem.Error {
	var sentences []string
	for _, fault := range faults {
		sentences = append(sentences, cmp.Or(fault.Path, "The request")+" "+fault.Message+".")
	}
	return problem.New(code, "%s", strings.Join(sentences, " ")).With("fields", faults)
}

func tooLarge(limit int64) *problem.Error {
	kilobytes := strconv.FormatInt(limit>>10, 10)
	return faultRefusal(problem.TooLarge, fieldFault{Code: "too_large", Message: "can be at most " + kilobytes + " KB", Args: []string{kilobytes}})
}

// routerRefusal words the router's own refusal, of a request that does not fit the schema.
func routerRefusal(errs []error) *problem.Error {
	var faults []fieldFault
	for _, err := range errs[:min(len(errs), maxFieldFaults)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			faults = append(faults, newFieldFault(detail))
		}
	}
	if len(faults) == 0 {
		return errNoBody
	}
	return faultRefusal(problem.InvalidRequest, faults...)
}

func init() {
	huma.NewError = func(_ int, _ string, errs ...error) huma.StatusError { return newProblem(routerRefusal(errs)) }
	huma.NewErrorWithContext = func(ctx huma.Context, _ int, _ string, errs ...error) huma.StatusError {
		refusal := routerRefusal(errs)
		callOf(ctx.Context()).refusal = refusal.Code
		return newProblem(refusal)
	}
}
