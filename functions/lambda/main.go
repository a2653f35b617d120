// Command lambda is Playoff on AWS Lambda. template.yaml runs it as three functions.
package main

import (
	"context"
	"log"
	"os"

	"playoff/functions/internal/platform/lambda"
	"playoff/functions/internal/store/dynamo"
)

func main() {
	ctx := context.Background()
	table, err := dynamo.Open(ctx, dynamo.Options{Table: os.Getenv("PLAYOFF_TABLE")})
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(lambda.Start(ctx, table))
}
