// Package stress holds the tests of what Playoff promises under stress: random operations on a failing store, a server
// killed under load, a full disk, and the server's benchmarks. docs/contributors/testing.md describes them.
package stress
