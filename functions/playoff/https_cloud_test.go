//go:build cloud && linux

package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/must"
)

const (
	shopDomain = "play.xn--bcher-kva.example"
	ninetyDays = 90 * 24 * time.Hour
)

// serve starts the real binary with this certificate authority. A flag given again replaces the one here.
func (p pebble) serve(t *testing.T, data string, flags ...string) *logged {
	t.Helper()
	command := exec.Command(binary, append([]string{
		"serve", "--data", data, "--domain", shopDomain, "--acme-directory", p.directory,
		"--addr", p.https, "--http-addr", p.http, "--local-addr", "127.0.0.1:0",
	}, flags...)...)
	command.Env = []string{"SSL_CERT_FILE=" + p.trust, "PLAYOFF_ADMIN_KEY=" + apitest.AdminKey}
	return startLogged(t, command)
}

// served is the certificate that a shopper's browser would get and accept.
func (p pebble) served(address string) (*x509.Certificate, error) {
	conn, err := tls.Dial("tcp", address, &tls.Config{ServerName: shopDomain, RootCAs: p.roots})
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return conn.ConnectionState().PeerCertificates[0], nil
}

func localOperator(t *testing.T, server *logged) operator {
	t.Helper()
	server.says(t, "Playoff is running")
	_, rest, _ := strings.Cut(server.output(), "reach it at ")
	return operator{t: t, dir: t.TempDir(), url: strings.Fields(rest)[0], key: apitest.AdminKey}
}

func TestADomainGetsOneCertificateAndKeepsIt(t *testing.T) {
	ca, data := startPebble(t, ninetyDays), t.TempDir()
	server := ca.serve(t, data, "--demo", "--domain", "https://Play.Bücher.example/", "--acme-email", "Ann <ann@shop.example>")
	server.says(t, "Playoff is running at https://"+shopDomain+"\n", "terms of service", "HTTPS is ready")
	first, err := ca.served(ca.https)
	must.Succeed(t, err)

	browser := &http.Client{Transport: &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: ca.roots},
		DialContext: func(_ context.Context, _, address string) (net.Conn, error) {
			return net.Dial("tcp", map[string]string{shopDomain + ":80": ca.http, shopDomain + ":443": ca.https}[address])
		},
	}}
	response, err := browser.Get("http://" + shopDomain + "/api/v1/campaigns?src=poster")
	must.Succeed(t, err)
	must.Succeed(t, response.Body.Close())
	if at := response.Request.URL.String(); response.StatusCode != http.StatusOK || at != "https://"+shopDomain+"/api/v1/campaigns?src=poster" {
		t.Errorf("plain HTTP led to %s at %s", response.Status, at)
	}
	o := localOperator(t, server)
	o.write("sale.yaml", apitest.Campaign())
	o.ok("campaign put sale.yaml", "https://"+shopDomain+"/c/sale")

	// Neither another name nor a client without ECDSA may cause an order.
	for _, config := range []*tls.Config{
		{ServerName: "other.example", RootCAs: ca.roots},
		{ServerName: shopDomain, RootCAs: ca.roots, MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}},
	} {
		if _, err := tls.Dial("tcp", ca.https, config); err == nil {
			t.Errorf("a handshake for %s with suites %v succeeded", config.ServerName, config.CipherSuites)
		}
	}
	must.Succeed(t, server.Process.Signal(syscall.SIGTERM))
	must.Succeed(t, server.Wait())
	if info, err := os.Stat(filepath.Join(data, "certificates", "127.0.0.1", shopDomain)); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the certificate is not kept privately: %v", err)
	}

	ca.serve(t, data).says(t, "HTTPS is ready")
	if second, err := ca.served(ca.https); err != nil || !second.Equal(first) {
		t.Errorf("a restart did not serve the same certificate: %v", err)
	}
	if orders := strings.Count(ca.output(), "Added order"); orders != 1 {
		t.Errorf("there were %d orders", orders)
	}
}

func TestEitherPortIsEnoughForACertificate(t *testing.T) {
	for _, flags := range [][]string{{"--http-addr", "off", "--local-addr", "off"}, {"--addr", "127.0.0.1:0"}} {
		startPebble(t, ninetyDays).serve(t, t.TempDir(), flags...).says(t, "HTTPS is ready")
	}
}

func TestACertificateIsRenewedWhileServing(t *testing.T) {
	ca := startPebble(t, 15*time.Second)
	server := ca.serve(t, t.TempDir())
	server.says(t, "HTTPS is ready")
	first, err := ca.served(ca.https)
	must.Succeed(t, err)
	server.until(t, "a later certificate is served", func() bool {
		next, err := ca.served(ca.https)
		return err == nil && next.NotAfter.After(first.NotAfter)
	})
}

func TestAMissingCertificateIsExplained(t *testing.T) {
	ca := startPebble(t, ninetyDays)
	for name, c := range map[string]struct {
		flags []string
		want  string
	}{
		"no DNS record":         {[]string{"--domain", "unlisted.example"}, "Could not resolve"},
		"DNS points elsewhere":  {[]string{"--addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0"}, "A and AAAA records point to this machine"},
		"the CA refuses a name": {[]string{"--domain", "blocked.example"}, "check the spelling of --domain"},
		"the CA is down":        {[]string{"--acme-directory", "https://" + unusedAddr(t).String()}, "cannot reach the certificate authority"},
	} {
		t.Run(name, func(t *testing.T) {
			server := ca.serve(t, t.TempDir(), c.flags...)
			server.says(t, c.want, "there is no certificate", `"next_attempt_in":"15m0s"`)
			localOperator(t, server).ok("campaign list")
		})
	}
}
