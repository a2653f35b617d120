package main

import (
	"context"
	"fmt"
	"net/http"
	"os"

	"playoff/functions/internal/http/client"
)

type picturesCmd struct {
	Add picturesAddCmd `cmd:"" help:"Upload pictures, and print the hash by which a campaign names each."`
}

type picturesAddCmd struct {
	Files []string `arg:"" name:"file" help:"PNG, JPEG or WebP, of at most 256 KB and as many pixels as 2048 × 2048."`
}

func (cmd picturesAddCmd) Run(ctx context.Context, c *client.Client) error {
	for _, path := range cmd.Files {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var picture struct{ Hash string }
		if err := c.Do(ctx, http.MethodPost, "/pictures", client.Raw(data), &picture); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		fmt.Printf("%s  %s\n", picture.Hash, path)
	}
	return nil
}
