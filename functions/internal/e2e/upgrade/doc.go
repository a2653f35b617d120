// Package upgrade tests that today's release can use what earlier releases stored.
package upgrade
