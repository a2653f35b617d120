package proxy

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
)

func TestOnlyAConfiguredProxyIsBelieved(t *testing.T) {
	for _, c := range []struct{ peer, header, want string }{
		{"198.51.100.1:5", "203.0.113.7", "198.51.100.1:5"},
		{"192.0.2.1:5", "203.0.113.7", "203.0.113.7:0"},
		{"192.0.2.1:5", "198.51.100.9, 203.0.113.7", "203.0.113.7:0"},
		{"192.0.2.1:5", "198.51.100.9, 2001:db8::1, 192.0.2.2", "[2001:db8::1]:0"},
		{"192.0.2.1:5", "nonsense", "192.0.2.1:5"},
	} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.RemoteAddr = c.peer
		request.Header.Set("X-Forwarded-For", c.header)
		var got string
		Trust([]netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")}, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			got = r.RemoteAddr
		})).ServeHTTP(nil, request)
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
