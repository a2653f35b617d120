// Package must stops a test at an error that it does not expect.
package must

import "testing"

// Succeed fails the test now unless err is nil.
func Succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
