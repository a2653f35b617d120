package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"testing"
	"time"
)

func TestAConnectionPastTheLimitWaitsOnlyForBusyOnes(t *testing.T) {
	entered, release := make(chan struct{}), make(chan struct{})
	server := &http.Server{Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/slow" {
			entered <- struct{}{}
			<-release
		}
	})}
	limitConnections(server, 1)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = server.Serve(listener) }()
	defer server.Close()
	ask := func(path string) net.Conn {
		conn, err := net.Dial("tcp", listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		_, _ = fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: test\r\n\r\n", path)
		return conn
	}
	answer := func(conn net.Conn, wait time.Duration) error {
		_ = conn.SetReadDeadline(time.Now().Add(wait))
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		if err != nil {
			return err
		}
		return response.Body.Close()
	}

	idle := ask("/")
	if err := answer(idle, time.Minute); err != nil {
		t.Fatal(err)
	}
	busy := ask("/slow")
	<-entered
	if err := answer(idle, time.Minute); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("the idle connection was not closed: %v", err)
	}
	waiting := ask("/")
	if err := answer(waiting, 50*time.Millisecond); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a connection past the limit did not wait: %v", err)
	}
	close(release)
	if err := errors.Join(answer(busy, time.Minute), answer(waiting, time.Minute)); err != nil {
		t.Error(err)
	}
}
