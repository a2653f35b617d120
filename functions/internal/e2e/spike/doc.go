// Package spike holds only tests: a rush of players sent through the real handler, as many instances that share no
// memory, onto a simulated DynamoDB table in virtual time.
// docs/contributors/performance.md has the figures.
package spike
