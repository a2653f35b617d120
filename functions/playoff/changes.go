package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"playoff/functions/internal/admin/trail"
	"playoff/functions/internal/http/client"
)

type changesCmd struct {
	formatFlag
	Limit int `default:"100" help:"How many to list; 0 is all."`
}

func (cmd changesCmd) Run(ctx context.Context, c *client.Client) error {
	rows, err := readList(ctx, c, "/changes", cmd.Limit)
	if err != nil {
		return err
	}
	if cmd.JSON {
		return printJSON(rows)
	}
	for _, row := range rows {
		var details []trail.Detail
		if json.Unmarshal(row["details"], &details) == nil {
			row["details"], _ = json.Marshal(wordDetails(details)) // text always encodes
		}
	}
	return printTable(rows, "at", "actor", "action", "subject", "details")
}

func wordDetails(details []trail.Detail) string {
	words := make([]string, len(details))
	for i, d := range details {
		switch {
		case d.From == "":
			words[i] = fmt.Sprintf("%s: %s", d.Field, d.To)
		case d.To == "":
			words[i] = fmt.Sprintf("%s: %s -> (none)", d.Field, d.From)
		default:
			words[i] = fmt.Sprintf("%s: %s -> %s", d.Field, d.From, d.To)
		}
	}
	return strings.Join(words, "; ")
}
