package main

import (
	"context"
	"fmt"
	"net/http"
	"os"

	"playoff/functions/internal/http/client"
)

type keysCmd struct {
	Create keysCreateCmd `cmd:"" help:"Make a key and print it. It is shown only this once."`
	List   keysListCmd   `cmd:"" help:"List the keys."`
	Revoke keysRevokeCmd `cmd:"" help:"Make a key stop working."`
}

type keysCreateCmd struct {
	Name     string `arg:"" help:"Who or what uses the key."`
	Scope    string `required:"" enum:"admin,checkout,cashier,metrics" help:"What it may do: ${enum}."`
	Location string `help:"The store or till whose orders it redeems."`
}

func (cmd keysCreateCmd) Run(ctx context.Context, c *client.Client) error {
	body := map[string]string{"name": cmd.Name, "scope": cmd.Scope}
	if cmd.Location != "" {
		body["location"] = cmd.Location
	}
	var made struct{ ID, Key string }
	if err := c.Once(ctx, http.MethodPost, "/keys", body, &made); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Made key %s. It cannot be shown again.\n", made.ID)
	fmt.Println(made.Key)
	return nil
}

type keysListCmd struct{ formatFlag }

func (cmd keysListCmd) Run(ctx context.Context, c *client.Client) error {
	return cmd.printList(ctx, c, "/keys", 0, "id", "name", "scope", "location", "created_at", "revoked_at")
}

type keysRevokeCmd struct {
	ID string `arg:"" help:"The key's id, from 'keys list'."`
}

func (cmd keysRevokeCmd) Run(ctx context.Context, c *client.Client) error {
	err := c.Once(ctx, http.MethodDelete, client.Path("keys", cmd.ID), nil, nil)
	return confirm(err, "Revoked %s.", cmd.ID)
}

type signingKeyCmd struct {
	Rotate signingKeyRotateCmd `cmd:"" help:"Sign with a new key from now on. Games in progress go on."`
}

type signingKeyRotateCmd struct {
	RevokeOld bool `help:"After a leak: also void games in progress, players' identities and coupon links. No coupon is lost."`
}

func (cmd signingKeyRotateCmd) Run(ctx context.Context, c *client.Client) error {
	if err := c.Once(ctx, http.MethodPost, "/signing-keys", map[string]bool{"revoke_old": cmd.RevokeOld}, nil); err != nil {
		return err
	}
	fmt.Println("New tokens are signed with a new key.")
	if cmd.RevokeOld {
		fmt.Println("Tokens signed with older keys no longer work.")
	}
	return nil
}

type customerSecretCmd struct {
	Show   customerSecretShowCmd   `cmd:"" help:"Print the secret."`
	Rotate customerSecretRotateCmd `cmd:"" help:"Replace the secret and print the new one."`
}

type customerSecretShowCmd struct{}

func (customerSecretShowCmd) Run(ctx context.Context, c *client.Client) error {
	return printCustomerSecret(ctx, c, http.MethodGet)
}

type customerSecretRotateCmd struct{}

func (customerSecretRotateCmd) Run(ctx context.Context, c *client.Client) error {
	return printCustomerSecret(ctx, c, http.MethodPost)
}

func printCustomerSecret(ctx context.Context, c *client.Client, method string) error {
	var reply struct{ Secret string }
	err := c.Once(ctx, method, "/customer-secret", nil, &reply)
	return confirm(err, "%s", reply.Secret)
}
