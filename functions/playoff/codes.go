package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"playoff/functions/internal/http/client"
)

type codesCmd struct {
	Check    codesCheckCmd    `cmd:"" help:"Print the codes that a file would import, and its problems. Needs no deployment."`
	Import   codesImportCmd   `cmd:"" help:"Add a file's codes to a pool, all or none. Safe to interrupt and repeat."`
	Generate codesGenerateCmd `cmd:"" help:"Add new random codes to a pool."`
	Withdraw codesWithdrawCmd `cmd:"" help:"Take codes that nobody has won out of a pool, which frees their budget."`
	Export   codesExportCmd   `cmd:"" help:"Write a pool's codes as CSV or a workbook, for the shop's checkout to load."`
}

type campaignFlag struct {
	Campaign string `required:"" placeholder:"ID" help:"The campaign's id."`
}

type poolFlags struct {
	campaignFlag
	Tier string `required:"" placeholder:"ID" help:"A tier with 'codes: pool'."`
}

type codesCheckCmd struct {
	File string `arg:"" help:"CSV, an .xlsx workbook, or one code a line."`
	codeFileFlags
}

func (cmd codesCheckCmd) Run() error {
	file, err := cmd.open(cmd.File)
	if err != nil {
		return err
	}
	defer file.Close()
	for entry, err := range file.entries {
		if err != nil {
			return err
		}
		fmt.Println(entry.Code)
	}
	if file.problems > 0 {
		return fmt.Errorf("lines that would be left out: %d", file.problems)
	}
	return nil
}

type codesImportCmd struct {
	poolFlags
	File string `arg:"" help:"CSV, an .xlsx workbook, or one code a line."`
	codeFileFlags
}

func (cmd codesImportCmd) Run(ctx context.Context, c *client.Client) error {
	file, err := cmd.open(cmd.File)
	if err != nil {
		return err
	}
	defer file.Close()
	tally, err := c.Pool(cmd.Campaign, cmd.Tier).Import(ctx, file.entries, progress("%d codes sent"), progress("%d codes added"))
	if err != nil {
		return err
	}
	file.report(tally.Refused...)
	if tally.Taken > 0 {
		fmt.Fprintf(os.Stderr, "Codes that another tier or campaign took during the import: %d. Repeat it to see their lines.\n", tally.Taken)
	}
	fmt.Printf("Added: %d. Already in the pool: %d. Lines left out: %d.\n", tally.Added, tally.Present, file.problems+tally.Taken)
	if tally.Added+tally.Present == 0 {
		return errors.New("none of the file's codes could be imported")
	}
	return nil
}

type codesGenerateCmd struct {
	poolFlags
	Count int `required:"" help:"How many codes to add."`
}

func (cmd codesGenerateCmd) Run(ctx context.Context, c *client.Client) error {
	if cmd.Count < 1 {
		return errors.New("--count must be 1 or more")
	}
	added, err := c.Pool(cmd.Campaign, cmd.Tier).Generate(ctx, cmd.Count, progress("%d codes added"))
	return confirm(err, "Added: %d.", added)
}

type codesWithdrawCmd struct {
	poolFlags
	File string `arg:"" optional:"" help:"The codes to withdraw, in any file that import reads."`
	All  bool   `help:"Withdraw every code that nobody has won."`
	codeFileFlags
}

func (cmd codesWithdrawCmd) Run(ctx context.Context, c *client.Client) error {
	if cmd.All == (cmd.File != "") {
		return errors.New("give either a file of codes or --all")
	}
	done, err := cmd.withdraw(ctx, c.Pool(cmd.Campaign, cmd.Tier))
	switch {
	case done.Unsure:
		fmt.Printf("Withdrawn: %d, and any more that a request withdrew before it had to be repeated.\n", done.Withdrawn)
	case err == nil || done.Withdrawn > 0:
		fmt.Printf("Withdrawn: %d.\n", done.Withdrawn)
	}
	return err
}

func (cmd codesWithdrawCmd) withdraw(ctx context.Context, p client.Pool) (client.Withdrawal, error) {
	report := progress("%d codes withdrawn")
	if cmd.All {
		return p.WithdrawAll(ctx, report)
	}
	file, err := cmd.open(cmd.File)
	if err != nil {
		return client.Withdrawal{}, err
	}
	defer file.Close()
	done, err := p.Withdraw(ctx, file.entries, report)
	file.report(done.Skipped...)
	return done, err
}

type codesExportCmd struct{ exportFlags }

func (cmd codesExportCmd) Run(ctx context.Context, c *client.Client) error {
	return cmd.export(ctx, c, "codes")
}
