//go:build cloud && linux

package main

import (
	"crypto/x509"
	byteorder "encoding/binary"
	"encoding/json"
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/dns/dnsmessage"

	"playoff/functions/internal/testkit/must"
)

// pebble is Let's Encrypt's test certificate authority, with every port and lookup on 127.0.0.1.
type pebble struct {
	*logged
	directory string
	// trust is a file with the certificate of pebble's own HTTPS, and roots holds what it signs with.
	trust string
	roots *x509.CertPool
	// https and http are where it validates a domain, in place of ports 443 and 80.
	https, http string
}

func startPebble(t *testing.T, lifetime time.Duration) pebble {
	t.Helper()
	dir, api, management := t.TempDir(), unusedAddr(t), unusedAddr(t)
	p := pebble{directory: "https://" + api.String() + "/dir", trust: filepath.Join(dir, "pebble.pem"), roots: x509.NewCertPool()}
	https, plain := unusedAddr(t), unusedAddr(t)
	p.https, p.http = https.String(), plain.String()

	// httptest has a certificate for 127.0.0.1, and a client that trusts it.
	lender := httptest.NewTLSServer(http.NotFoundHandler())
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	must.Succeed(t, err)
	must.Succeed(t, os.WriteFile(p.trust, append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600))
	type fields = map[string]any
	config, err := json.Marshal(fields{"pebble": fields{
		"listenAddress": api.String(), "managementListenAddress": management.String(), "certificate": p.trust, "privateKey": p.trust,
		"tlsPort": https.Port, "httpPort": plain.Port, "keyAlgorithm": "ecdsa", "domainBlocklist": []string{"blocked.example"},
		"profiles": fields{"default": fields{"validityPeriod": lifetime.Seconds()}},
	}})
	must.Succeed(t, err)
	must.Succeed(t, os.WriteFile(filepath.Join(dir, "pebble.json"), config, 0o600))

	command := exec.Command("pebble", "-config", filepath.Join(dir, "pebble.json"), "-dnsserver", startDNS(t))
	command.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0"}
	p.logged = startLogged(t, command)
	p.until(t, "pebble answers", func() bool {
		response, err := lender.Client().Get("https://" + management.String() + "/roots/0")
		if err != nil {
			return false
		}
		defer response.Body.Close()
		root, _ := io.ReadAll(response.Body)
		conn, err := net.Dial("tcp", api.String())
		return err == nil && conn.Close() == nil && p.roots.AppendCertsFromPEM(root)
	})
	return p
}

func unusedAddr(t *testing.T) *net.TCPAddr {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must.Succeed(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr)
}

// startDNS answers over TCP, as pebble asks. Every name is at 127.0.0.1, except that unlisted.example has no address.
func startDNS(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must.Succeed(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go answerDNS(conn)
		}
	}()
	return listener.Addr().String()
}

func answerDNS(conn net.Conn) {
	defer conn.Close()
	var size uint16
	_ = byteorder.Read(conn, byteorder.BigEndian, &size)
	query, _ := io.ReadAll(io.LimitReader(conn, int64(size)))
	var message dnsmessage.Message
	if message.Unpack(query) != nil {
		return
	}
	message.Response = true
	if q := message.Questions[0]; q.Type == dnsmessage.TypeA && q.Name.String() != "unlisted.example." {
		message.Answers = []dnsmessage.Resource{{
			Header: dnsmessage.ResourceHeader{Name: q.Name, Class: q.Class}, Body: &dnsmessage.AResource{A: [4]byte{127, 0, 0, 1}},
		}}
	}
	reply, _ := message.Pack()
	_, _ = conn.Write(append(byteorder.BigEndian.AppendUint16(nil, uint16(len(reply))), reply...))
}

// logged is a process whose output can be read while it runs.
type logged struct {
	*exec.Cmd
	path string
}

func startLogged(t *testing.T, command *exec.Cmd) *logged {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must.Succeed(t, err)
	defer file.Close()
	command.Stdout, command.Stderr = file, file
	must.Succeed(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	return &logged{command, file.Name()}
}

func (l *logged) output() string {
	text, _ := os.ReadFile(l.path)
	return string(text)
}

func (l *logged) until(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s:\n%s", what, l.output())
		}
	}
}

func (l *logged) says(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		l.until(t, "it says "+text, func() bool { return strings.Contains(l.output(), text) })
	}
}
