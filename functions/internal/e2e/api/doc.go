// Package api tests what holds across the whole HTTP API: a journey from play to checkout, the key that each route
// needs, the OpenAPI document, and a failing store. The tests of a single rule are beside that rule.
package api
