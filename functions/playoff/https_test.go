package main

import (
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"playoff/functions/internal/testkit/must"
)

func TestADomainThatCannotBeServedStopsTheStart(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	must.Succeed(t, err)
	defer taken.Close()
	o := operator{t: t, dir: t.TempDir()}
	serve := "serve --data . --domain play.shop.example --acme-directory https://" + taken.Addr().String() +
		" --addr 127.0.0.1:0 --http-addr 127.0.0.1:0 --local-addr 127.0.0.1:0 "
	o.write("certificates", "a file where the folder should be")

	o.run(80, serve+"--domain play.shop.example:8443", "belongs in --addr")
	o.run(80, serve+"--acme-email ann", "not one e-mail address")
	o.run(80, serve+"--acme-directory staging", "not an https:// address")
	o.run(80, serve+"--local-addr :0", "must be a loopback address")
	o.run(80, serve+"--public-url http://play.shop.example", "must start with https://")
	o.run(80, "serve --addr 127.0.0.1:0 --acme-email ann@shop.example", "needs --domain")
	for _, flag := range []string{"--addr", "--http-addr", "--local-addr"} {
		o.fails(serve+flag+" "+taken.Addr().String(), taken.Addr().String(), "change "+flag)
	}
	o.fails(serve+"--http-addr 80", "write --http-addr as HOST:PORT")
	o.fails(serve+"--http-addr OFF --local-addr Off", "cannot keep certificates in")
	o.fails(serve, "cannot keep certificates in")
	if err := explainPort("--addr", os.ErrPermission); !strings.Contains(err.Error(), "cap_net_bind_service") {
		t.Error(err)
	}
}

func TestPlainHTTPLeadsOnlyToTheDomain(t *testing.T) {
	const origin = "https://play.shop.example"
	for _, c := range []struct{ method, target, key, want string }{
		{"GET", "/c/sale?src=a%20b", "", origin + "/c/sale?src=a%20b"},
		{"HEAD", "/a%2Fb", "", origin + "/a%2Fb"},
		{"GET", "http://other.example", "", origin + "/"},
		{"GET", "//other.example/", "", origin + "//other.example/"},
		{"GET", "*", "", origin + "/%2A"},
		{"GET", "/api/v1/admin/keys", "Bearer key", ""},
		{"POST", "/api/v1/plays", "", ""},
	} {
		request, reply := httptest.NewRequest(c.method, c.target, nil), httptest.NewRecorder()
		request.Header.Set("Authorization", c.key)
		redirectTo(origin)(reply, request)
		if got := reply.Header().Get("Location"); got != c.want || (reply.Code == http.StatusBadRequest) != (c.want == "") {
			t.Errorf("%s %s: %d to %q", c.method, c.target, reply.Code, got)
		}
	}
}
