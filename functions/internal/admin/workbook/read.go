// Package workbook reads and writes Excel's .xlsx files. It adds 4 MB to a program, so only the command line uses it.
package workbook

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Text returns one sheet of a workbook as a table with tabs, whose line numbers are the sheet's row numbers. An empty
// name means the only sheet that has anything on it.
func Text(r io.Reader, name string) ([]byte, error) {
	book, err := excelize.OpenReader(r)
	if err != nil {
		return nil, errors.New("the file cannot be read as a workbook; in Excel, save it as .xlsx without a password")
	}
	defer book.Close()
	var filled []string
	var text []byte
	for _, sheet := range book.GetSheetList() {
		if name != "" && !strings.EqualFold(sheet, name) {
			continue
		}
		table, err := sheetText(book, sheet)
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", sheet, err)
		}
		if name != "" || len(bytes.TrimSpace(table)) > 0 {
			filled, text = append(filled, sheet), table
		}
	}
	switch {
	case len(filled) > 1:
		return nil, fmt.Errorf("the workbook has several sheets, %q; name one with --sheet", filled)
	case len(filled) == 0 && name != "":
		return nil, fmt.Errorf("the workbook has no sheet %q, only %q", name, book.GetSheetList())
	}
	return text, nil
}

var (
	lineBreaks = regexp.MustCompile(`\s*[\r\n]\s*`)
	// punctuated matches a number that is shown with an exponent, decimals or thousands separators.
	punctuated = regexp.MustCompile(`^\d+([.,]\d+|E\+\d+)+$`)
)

func sheetText(book *excelize.File, sheet string) ([]byte, error) {
	shown, err := book.GetRows(sheet)
	if err != nil {
		return nil, err
	}
	stored, err := book.GetRows(sheet, excelize.Options{RawCellValue: true})
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	table := csv.NewWriter(&text)
	table.Comma = '\t'
	for y, row := range shown[:min(len(shown), len(stored))] {
		for x, cell := range row[:min(len(row), len(stored[y]))] {
			if number, ok := longNumber(book, sheet, x, y, stored[y][x]); ok {
				cell = number
			}
			row[x] = lineBreaks.ReplaceAllString(strings.TrimSpace(cell), "; ")
		}
	}
	err = table.WriteAll(shown)
	return text.Bytes(), err
}

// longNumber writes a number that Excel may show as 1.23457E+11 in full. Excel keeps only 15 digits, so a longer one is
// written with an exponent, which marks it as damaged. Other cells are taken as shown, with the zeros and text of their format.
func longNumber(book *excelize.File, sheet string, x, y int, stored string) (string, bool) {
	n, err := strconv.ParseFloat(stored, 64)
	if err != nil || n < 1e11 {
		return "", false
	}
	cell, _ := excelize.CoordinatesToCellName(x+1, y+1) // The cell has been read, so it has a name.
	if kind, _ := book.GetCellType(sheet, cell); !slices.Contains([]excelize.CellType{excelize.CellTypeUnset, excelize.CellTypeNumber}, kind) {
		return "", false
	}
	if n >= 1e15 {
		return strconv.FormatFloat(n, 'E', -1, 64), true
	}
	shown, _ := book.GetCellValue(sheet, cell)
	return strconv.FormatFloat(n, 'f', -1, 64), punctuated.MatchString(strings.TrimSpace(shown))
}
