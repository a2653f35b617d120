package api

import (
	"bytes"
	"context"
	"encoding/json"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/stock/codefile"
)

type codeFileInput struct {
	Column  string `query:"column" maxLength:"200" doc:"The heading or number of the column that has the codes."`
	RawBody []byte
}

type codeLine struct {
	Line int    `json:"line"`
	Code string `json:"code"`
}

type lineProblem struct {
	Line    int      `json:"line"`
	Message string   `json:"message"`
	Cause   string   `json:"cause,omitempty" doc:"Names the message, so that a page can word it in another language. From an open set."`
	Values  []string `json:"values,omitempty" nullable:"false" doc:"The values in the message, in order."`
}

type codeFile struct {
	Codes    []codeLine    `json:"codes" nullable:"false"`
	Problems []lineProblem `json:"problems" nullable:"false"`
}

func readCodeFile(_ context.Context, in *codeFileInput) (codeFile, error) {
	found, size := codeFile{Codes: []codeLine{}, Problems: []lineProblem{}}, 0
	for entry, err := range codefile.Read(bytes.NewReader(in.RawBody), in.Column) {
		if err != nil {
			return found, err
		}
		var item []byte
		if entry.Problem != "" {
			skipped := lineProblem{entry.Line, entry.Problem, entry.Cause, entry.Values}
			found.Problems = append(found.Problems, skipped)
			item, _ = json.Marshal(skipped)
		} else {
			found.Codes = append(found.Codes, codeLine{entry.Line, entry.Code})
			item, _ = json.Marshal(codeLine{entry.Line, entry.Code})
		}
		if size += len(item) + len(","); size > maxReply {
			return found, problem.New(problem.TooLarge, "The file has too many lines to upload at once. Split it before line %d, or use `playoff codes import`.", entry.Line).Because("too_many_lines")
		}
	}
	return found, nil
}
