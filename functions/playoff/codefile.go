package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"playoff/functions/internal/admin/workbook"
	"playoff/functions/internal/stock/codefile"
)

func isWorkbook(path string) bool { return strings.EqualFold(filepath.Ext(path), ".xlsx") }

// codeFileFlags are part of each command that reads a file of codes.
type codeFileFlags struct {
	Column string `placeholder:"NAME" help:"The heading or number of the column that has the codes."`
	Sheet  string `placeholder:"NAME" help:"The sheet that has the codes, in a workbook with several."`
}

// codeFile is an open file of codes.
type codeFile struct {
	io.ReadCloser
	path, column string
	// problems counts the lines that have been reported.
	problems int
}

func (f codeFileFlags) open(path string) (*codeFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if !isWorkbook(path) {
		return &codeFile{ReadCloser: file, path: path, column: f.Column}, nil
	}
	defer file.Close()
	text, err := workbook.Text(file, f.Sheet)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &codeFile{ReadCloser: io.NopCloser(bytes.NewReader(text)), path: path, column: f.Column}, nil
}

// entries yields the lines that have a code, and reports the others. An error is the last thing yielded.
func (f *codeFile) entries(yield func(codefile.Entry, error) bool) {
	for entry, err := range codefile.Read(f, f.column) {
		switch {
		case err != nil:
			yield(entry, fmt.Errorf("%s: %w", f.path, err))
			return
		case entry.Problem != "":
			f.report(entry)
		case !yield(entry, nil):
			return
		}
	}
}

func (f *codeFile) report(entries ...codefile.Entry) {
	for _, entry := range entries {
		f.problems++
		fmt.Fprintf(os.Stderr, "%s: line %d: %s\n", f.path, entry.Line, entry.Problem)
	}
}
