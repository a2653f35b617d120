// Package proxy finds the true client behind the shop's own reverse proxies.
package proxy

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Trust sets RemoteAddr to the nearest hop in X-Forwarded-For that is not one of the given proxies. Entries further
// left are the client's own claim, as is the whole header when the request does not come from a proxy.
func Trust(proxies []netip.Prefix, next http.Handler) http.Handler {
	trusted := func(address netip.Addr) bool {
		return slices.ContainsFunc(proxies, func(p netip.Prefix) bool { return p.Contains(address.Unmap()) })
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		peer, _ := netip.ParseAddrPort(r.RemoteAddr)
		client := peer.Addr()
		for _, entry := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
			hop, err := netip.ParseAddr(strings.TrimSpace(entry))
			if err != nil || !trusted(client) {
				break
			}
			client = hop
			r.RemoteAddr = netip.AddrPortFrom(client, 0).String()
		}
		next.ServeHTTP(w, r)
	})
}
