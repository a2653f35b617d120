package main

import (
	"context"
	"fmt"
	"net/http"

	"playoff/functions/internal/admin/audit"
	"playoff/functions/internal/http/client"
)

type discardCmd struct {
	Record string `arg:"" help:"The damaged record's name, as the audit or the log gives it, such as coupon:3fa9c2."`
	Force  bool   `help:"Discard it even though a limit or a campaign rests on it."`
}

func (cmd discardCmd) Run(ctx context.Context, c *client.Client) error {
	for request := (audit.DiscardRequest{Record: cmd.Record, Force: cmd.Force}); ; {
		var reply audit.Discarded
		if err := c.Do(ctx, http.MethodPost, "/discards", request, &reply); err != nil {
			return err
		}
		if reply.Discarded {
			fmt.Printf("Discarded %s.\n", cmd.Record)
			return nil
		}
		request.Cursor = reply.NextCursor
	}
}
