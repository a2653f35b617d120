package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
)

// ports are where the server listens. Only a server with a domain has more than the main one.
type ports struct{ main, redirect, local net.Listener }

func (c *serveCmd) openPorts() (p ports, err error) {
	if c.Domain == "" {
		p.main, err = openPort("--addr", cmp.Or(c.Addr, defaultAddr))
		return p, err
	}
	p.main, err = openPort("--addr", cmp.Or(c.Addr, ":443"))
	if err == nil && !isOff(c.HTTPAddr) {
		p.redirect, err = openPort("--http-addr", c.HTTPAddr)
	}
	if err == nil && !isOff(c.LocalAddr) {
		p.local, err = openPort("--local-addr", c.LocalAddr)
	}
	if err != nil {
		p.close()
	}
	return p, err
}

func openPort(flag, address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, explainPort(flag, err)
	}
	return listener, nil
}

func explainPort(flag string, err error) error {
	if errors.Is(err, os.ErrPermission) {
		return fmt.Errorf("%w: on Linux, a port below 1024 needs the systemd unit or `sudo setcap cap_net_bind_service=+ep playoff`; or change %s", err, flag)
	}
	if _, malformed := errors.AsType[*net.AddrError](err); malformed {
		return fmt.Errorf("%w: write %s as HOST:PORT, such as 127.0.0.1:8080", err, flag)
	}
	return fmt.Errorf("%w: change %s, or stop the program that has the port", err, flag)
}

func (p ports) close() {
	for _, listener := range []net.Listener{p.main, p.redirect, p.local} {
		if listener != nil {
			_ = listener.Close()
		}
	}
}
