package certificate

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"

	"golang.org/x/net/idna"
)

var hostNames = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true))

// ParseDomain returns the name that a certificate carries for a domain as someone typed it. For example,
// "https://Play.Bücher.example/" gives "play.xn--bcher-kva.example".
func ParseDomain(typed string) (string, error) {
	name := strings.TrimSpace(typed)
	if scheme, rest, ok := strings.Cut(name, "://"); ok && (strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http")) {
		name = rest
	}
	name = strings.TrimSuffix(strings.TrimSuffix(name, "/"), ".")
	_, notAddress := netip.ParseAddr(strings.Trim(name, "[]"))
	ascii, err := hostNames.ToASCII(name)
	switch {
	case notAddress == nil:
		err = errors.New("it is an IP address")
	case strings.ContainsAny(name, ", "):
		err = errors.New("a server has one domain")
	case strings.Contains(name, "/"):
		err = errors.New("it has a path")
	case strings.Contains(name, ":"):
		err = errors.New("it has a port, which belongs in --addr")
	case strings.Contains(name, "*"):
		err = errors.New("it has a wildcard")
	case err == nil && (!strings.Contains(ascii, ".") || strings.HasSuffix(ascii, ".")):
		err = errors.New("it is not a full public name")
	}
	if err != nil {
		return "", fmt.Errorf("%q is not a domain like play.shop.example: %w", typed, err)
	}
	return ascii, nil
}
