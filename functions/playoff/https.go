package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/mail"
	"net/netip"
	"net/url"
	"path/filepath"
	"strings"

	"playoff/functions/internal/http/certificate"
	"playoff/functions/internal/platform/server"
)

// httpsFlags make the server get its own certificate.
type httpsFlags struct {
	Domain        string   `group:"HTTPS" env:"PLAYOFF_DOMAIN" placeholder:"NAME" help:"Serve HTTPS for this domain, with a certificate from Let's Encrypt. Using it accepts the certificate authority's terms of service: https://letsencrypt.org/repository/"`
	ACMEEmail     string   `group:"HTTPS" env:"PLAYOFF_ACME_EMAIL" name:"acme-email" placeholder:"ADDRESS" help:"A contact for the certificate authority. It is optional."`
	ACMEDirectory *url.URL `group:"HTTPS" env:"PLAYOFF_ACME_DIRECTORY" name:"acme-directory" placeholder:"URL" default:"https://acme-v02.api.letsencrypt.org/directory" help:"Use another ACME certificate authority."`
	HTTPAddr      string   `group:"HTTPS" env:"PLAYOFF_HTTP_ADDR" name:"http-addr" default:":80" help:"Where to redirect plain HTTP to HTTPS, or off."`
	LocalAddr     string   `group:"HTTPS" env:"PLAYOFF_LOCAL_ADDR" default:"127.0.0.1:8080" help:"Where to serve plain HTTP to commands on this machine, or off."`
}

// isOff reports whether an address says that its port is not wanted.
func isOff(address string) bool { return strings.EqualFold(address, "off") }

// checkHTTPS checks the flags of a server with a domain, and fills in what follows from them.
func (c *serveCmd) checkHTTPS() (err error) {
	if c.Domain == "" {
		if c.ACMEEmail != "" {
			return errors.New("--acme-email needs --domain")
		}
		return nil
	}
	if c.Domain, err = certificate.ParseDomain(c.Domain); err != nil {
		return fmt.Errorf("--domain: %w", err)
	}
	if c.ACMEEmail != "" {
		contact, err := mail.ParseAddress(c.ACMEEmail)
		if err != nil {
			return fmt.Errorf("--acme-email: %q is not one e-mail address", c.ACMEEmail)
		}
		c.ACMEEmail = contact.Address
	}
	if c.ACMEDirectory.Scheme != "https" || c.ACMEDirectory.Host == "" {
		return fmt.Errorf("--acme-directory: %q is not an https:// address", c.ACMEDirectory)
	}
	if local, _ := netip.ParseAddrPort(c.LocalAddr); !isOff(c.LocalAddr) && !local.Addr().IsLoopback() {
		return errors.New("--local-addr is not encrypted, so it must be a loopback address such as 127.0.0.1:8080, or off")
	}
	c.PublicURL = cmp.Or(strings.TrimRight(c.PublicURL, "/"), "https://"+c.Domain)
	if !strings.HasPrefix(c.PublicURL, "https://") {
		return errors.New("with --domain, --public-url must start with https://")
	}
	return nil
}

// serveHTTPS serves the application with a certificate that it keeps itself.
func (c *serveCmd) serveHTTPS(ctx context.Context, p ports, application http.Handler, log *slog.Logger) error {
	certificates, err := certificate.New(ctx, certificate.Options{
		Domain: c.Domain, Directory: c.ACMEDirectory, Email: c.ACMEEmail, Folder: filepath.Join(c.Data, "certificates"), Log: log,
	})
	if err != nil {
		return err
	}
	served := []server.Port{{Listener: p.main, TLS: certificates.TLSConfig(), Handler: application}}
	if p.redirect != nil {
		served = append(served, server.Port{Listener: p.redirect, Handler: certificates.HTTPHandler(redirectTo(c.PublicURL))})
	}
	if p.local != nil {
		served = append(served, server.Port{Listener: p.local, Handler: application})
		fmt.Printf("Commands on this machine reach it at http://%s\n", p.local.Addr())
	}
	if !strings.HasSuffix(p.main.Addr().String(), ":443") && c.PublicURL == "https://"+c.Domain {
		fmt.Printf("HTTPS is on %s: forward port 443 there, or put the port in --public-url\n", p.main.Addr())
	}
	fmt.Println("Playoff is running at", c.PublicURL)
	go certificates.Run(ctx) // stopping does not wait for the certificate authority
	return server.Serve(ctx, served, log)
}

// redirectTo sends browsers to HTTPS. It refuses a call to the API, because a client that followed the redirect would
// go on sending its key unencrypted and nobody would notice.
func redirectTo(origin string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead || r.Header.Get("Authorization") != "" {
			http.Error(w, "Use "+origin+" instead of plain HTTP.", http.StatusBadRequest)
			return
		}
		target := url.URL{Path: "/" + strings.TrimPrefix(r.URL.Path, "/"), RawPath: r.URL.RawPath, RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, origin+target.RequestURI(), http.StatusMovedPermanently)
	}
}
