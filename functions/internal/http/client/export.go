package client

import (
	"context"
	"io"
	"net/url"
	"strings"

	"playoff/functions/internal/admin/export"
	"playoff/functions/internal/store"
)

// Export joins the pages of a CSV export, and returns the number of rows. An empty tier means all.
func (c *Client) Export(ctx context.Context, w io.Writer, campaign, kind, tier string, progress func(rows int)) (rows int, err error) {
	return c.ExportPages(ctx, campaign, kind, tier, "csv", progress, func(page export.Page) error {
		_, err := io.WriteString(w, page.CSV)
		return err
	})
}

// Gaps is the error of an export that has been written to its end, but lacks these records.
type Gaps []store.Damage

func (g Gaps) Error() string {
	names := make([]string, len(g))
	for i, damage := range g {
		names[i] = damage.Name
	}
	return "the export is incomplete, because these records are damaged or have been discarded: " + strings.Join(names, ", ")
}

// ExportPages passes on each page of an export, whose format is csv or cells, and returns the number of rows.
func (c *Client) ExportPages(ctx context.Context, campaign, kind, tier, format string, progress func(rows int), each func(export.Page) error) (rows int, err error) {
	path := Path("campaigns", campaign, "exports", kind) + "?" + url.Values{"tier": {tier}, "format": {format}}.Encode()
	var gaps []store.Damage
	for cursor := ""; ; {
		var page export.Page
		if err := c.Get(ctx, withCursor(path, cursor), &page); err != nil {
			return rows, err
		}
		if err := each(page); err != nil {
			return rows, err
		}
		rows, gaps = rows+page.Rows, append(gaps, page.Damaged...)
		progress(rows)
		if cursor = page.NextCursor; cursor == "" && len(gaps) > 0 {
			return rows, Gaps(store.Distinct(gaps))
		} else if cursor == "" {
			return rows, nil
		}
	}
}
