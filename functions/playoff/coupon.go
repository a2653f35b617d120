package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"playoff/functions/internal/coupon"
	"playoff/functions/internal/http/client"
)

type couponCmd struct {
	Find couponFindCmd `cmd:"" help:"Print a coupon with its history and the game that won it, as JSON."`
	List couponListCmd `cmd:"" help:"List a campaign's coupons, newest first."`
	Void couponVoidCmd `cmd:"" help:"Make a coupon unusable."`
	Undo couponUndoCmd `cmd:"" help:"Undo a coupon's redemption, at whichever till or checkout it was made."`
}

type couponFindCmd struct {
	Code string `arg:"" help:"The coupon's code."`
}

func (cmd couponFindCmd) Run(ctx context.Context, c *client.Client) error {
	var found json.RawMessage
	if err := c.Do(ctx, http.MethodPost, "/coupons/lookups", map[string]string{"code": cmd.Code}, &found); err != nil {
		return err
	}
	return printJSON(found)
}

type couponListCmd struct {
	campaignFlag
	formatFlag
	Flagged bool `help:"Only those whose game looks scripted."`
	Limit   int  `default:"100" help:"How many to list; 0 is all."`
}

func (cmd couponListCmd) Run(ctx context.Context, c *client.Client) error {
	path := client.Path("campaigns", cmd.Campaign, "coupons")
	if cmd.Flagged {
		path += "?flagged=true"
	}
	return cmd.printList(ctx, c, path, cmd.Limit, "code", "tier", "claimed_at", "flags")
}

type couponVoidCmd struct {
	Code   string `arg:"" help:"The coupon's code."`
	Reason string `help:"Why, for the coupon's history."`
}

func (cmd couponVoidCmd) Run(ctx context.Context, c *client.Client) error {
	err := c.Do(ctx, http.MethodPost, "/coupons/voids", map[string]string{"code": cmd.Code, "reason": cmd.Reason}, nil)
	return confirm(err, "%s is void.", cmd.Code)
}

type couponUndoCmd struct {
	Code     string  `arg:"" help:"The coupon's code."`
	Order    string  `help:"The order or receipt to undo. The default is the one that the coupon now pays for."`
	Location *string `help:"The order's location, if two have used the coupon with the same order id."`
}

func (cmd couponUndoCmd) Run(ctx context.Context, c *client.Client) error {
	var found struct {
		Status  coupon.Status
		History []coupon.Event
	}
	if cmd.Order == "" {
		if err := c.Do(ctx, http.MethodPost, "/coupons/lookups", map[string]string{"code": cmd.Code}, &found); err != nil {
			return err
		}
		if len(found.History) == 0 || found.History[len(found.History)-1].Type != coupon.Redeemed {
			return fmt.Errorf("%s has no redemption to undo: its status is %s", cmd.Code, found.Status)
		}
		sale := found.History[len(found.History)-1]
		cmd.Order, cmd.Location = sale.ID, cmp.Or(cmd.Location, &sale.Location)
	}
	body := map[string]any{"code": cmd.Code, "order_id": cmd.Order}
	if cmd.Location != nil {
		body["location"] = *cmd.Location
	}
	err := c.Do(ctx, http.MethodPost, "/coupons/rollbacks", body, &found)
	return confirm(err, "Order %s is undone. The status of %s is now %s.", cmd.Order, cmd.Code, found.Status)
}
