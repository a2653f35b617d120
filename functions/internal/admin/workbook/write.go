package workbook

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"playoff/functions/internal/admin/export"
)

const (
	sheetName   = "Sheet1"
	columnWidth = 20
	timeFormat  = "yyyy-mm-dd hh:mm:ss"
	// textFormat keeps a cell as text even when someone edits it.
	textFormat = "@"
)

// Writer makes a workbook from the pages of an export. Text is stored as text, so none of it can become a formula.
type Writer struct {
	book   *excelize.File
	sheet  *excelize.StreamWriter
	rows   int
	styles map[string]int
}

// NewWriter returns an empty workbook, which must be closed.
func NewWriter() (*Writer, error) {
	book := excelize.NewFile()
	sheet, err := book.NewStreamWriter(sheetName)
	return &Writer{book: book, sheet: sheet, styles: map[string]int{}}, err
}

// Add appends a page's rows, after the headings if it is the first.
func (w *Writer) Add(page export.Page) error {
	if w.rows == 0 {
		if err := w.addHeadings(page.Columns); err != nil {
			return err
		}
	}
	for _, row := range page.Cells {
		cells := make([]any, len(row))
		for i, text := range row {
			if text == "" {
				continue
			}
			value, format, err := typed(text, page.Columns[i].Type)
			if _, known := w.styles[format]; err == nil && !known {
				w.styles[format], err = w.book.NewStyle(&excelize.Style{CustomNumFmt: &format})
			}
			if err != nil {
				return err
			}
			cells[i] = excelize.Cell{Value: value, StyleID: w.styles[format]}
		}
		if err := w.addRow(cells); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) addHeadings(columns []export.Column) error {
	if err := w.sheet.SetColWidth(1, len(columns), columnWidth); err != nil {
		return err
	}
	if err := w.sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	names := make([]any, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return w.addRow(names)
}

func (w *Writer) addRow(cells []any) error {
	if w.rows++; w.rows > excelize.TotalRows {
		return fmt.Errorf("a sheet holds only %d rows; export as CSV instead", excelize.TotalRows)
	}
	return w.sheet.SetRow(fmt.Sprint("A", w.rows), cells)
}

// typed returns a cell's value, and the format that shows it as the CSV export does.
func typed(text, kind string) (value any, format string, err error) {
	switch kind {
	case export.Time:
		value, err = time.Parse(time.DateTime, text)
		return value, timeFormat, err
	case export.Number:
		value, err = strconv.ParseFloat(text, 64)
		_, decimals, _ := strings.Cut(text, ".")
		return value, strings.TrimSuffix("0."+strings.Repeat("0", len(decimals)), "."), err
	}
	return text, textFormat, nil
}

// Save writes the workbook.
func (w *Writer) Save(out io.Writer) error {
	if err := w.sheet.Flush(); err != nil {
		return err
	}
	return w.book.Write(out)
}

// Close removes the temporary files of a large workbook.
func (w *Writer) Close() error { return w.book.Close() }
