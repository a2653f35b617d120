// Package suite tests the whole API over HTTP: on bbolt, and with the build tag cloud on DynamoDB.
package suite
