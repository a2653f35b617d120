package api_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
)

// stalled is a connection whose body never comes. A read skips ahead to its deadline, if it has one.
type stalled struct {
	*httptest.ResponseRecorder
	deadline time.Time
}

func (s *stalled) SetReadDeadline(deadline time.Time) error {
	s.deadline = deadline
	return nil
}

func (s *stalled) Read([]byte) (int, error) {
	if s.deadline.IsZero() || time.Until(s.deadline) > 30*time.Second {
		return 0, io.ErrNoProgress
	}
	return 0, os.ErrDeadlineExceeded
}

func TestABodyThatStallsIsGivenUpWithinThirtySeconds(t *testing.T) {
	s := apitest.New(t)
	for _, path := range []string{"/results", "/coupons", "/checkout/redemptions", "/admin/pictures"} {
		conn := &stalled{ResponseRecorder: httptest.NewRecorder()}
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/api/v1"+path, conn)
		request.Header.Set("Authorization", "Bearer "+apitest.AdminKey)
		if s.App.ServeHTTP(conn, request); !strings.Contains(conn.Body.String(), `"code":"try_again"`) {
			t.Errorf("%s: %s", path, conn.Body)
		}
	}
}
