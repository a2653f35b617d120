//go:build unix

package stress

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

const connections = 64

// rawConn is one connection that sends requests made beforehand, to leave the processor to the server.
type rawConn struct {
	net.Conn
	reader *bufio.Reader
}

func (s *server) dial() (rawConn, error) {
	conn, err := net.DialTimeout("tcp", strings.TrimPrefix(s.url, "http://"), 10*time.Second)
	return rawConn{conn, bufio.NewReader(conn)}, err
}

func rawPost(path, body string, headers ...string) []byte {
	lines := strings.Join(append(headers, "Host: 127.0.0.1"), "\r\n")
	return fmt.Appendf(nil, "POST /api/v1%s HTTP/1.1\r\n%s\r\nContent-Length: %d\r\n\r\n%s", path, lines, len(body), body)
}

func prepare(path string, body any, headers ...string) []byte {
	data, _ := json.Marshal(body)
	return rawPost(path, string(data), headers...)
}

// exchange returns the answer's status, or 0 if there was none.
func (w rawConn) exchange(request []byte) int { return w.exchangeInto(io.Discard, request) }

func (w rawConn) exchangeInto(body io.Writer, request []byte) int {
	if _, err := w.Write(request); err != nil {
		return 0
	}
	response, err := http.ReadResponse(w.reader, nil)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	_, _ = io.Copy(body, response.Body)
	return response.StatusCode
}

// rate sends n requests over 64 connections, and returns how many were answered a second. All must succeed.
func (s *server) rate(n int, request func(i int) []byte) float64 {
	return s.rateOf(n, func(w rawConn, i int) int { return w.exchange(request(i)) })
}

// rateOf is rate for work of several requests, which returns the last status that it got.
func (s *server) rateOf(n int, work func(w rawConn, i int) int) float64 {
	var next atomic.Int64
	began := time.Now()
	together(connections, func(int) {
		w, err := s.dial()
		if err != nil {
			s.t.Error(err)
			return
		}
		defer w.Close()
		for i := int(next.Add(1)); i <= n; i = int(next.Add(1)) {
			if status := work(w, i-1); status != http.StatusOK {
				s.t.Errorf("status %d", status)
				return
			}
		}
	})
	return float64(n) / time.Since(began).Seconds()
}

// wins returns n results, each a new player's.
func (s *server) wins(n int) []string {
	results := make([]string, n)
	together(connections, func(worker int) {
		for i := worker; i < n; i += connections {
			results[i] = s.win().Result
		}
	})
	if slices.Contains(results, "") {
		s.t.Fatal("a game was refused")
	}
	return results
}

func percentile[T time.Duration | float64](values []T, p int) T {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[(len(values)-1)*p/100]
}

func timed(action func()) time.Duration {
	began := time.Now()
	action()
	return time.Since(began)
}
