package admission

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"os"
	"sync/atomic"
	"time"
)

const (
	// connectionBytes is about what a connection costs in buffers and stack, with a header of up to plainHeaderBytes.
	connectionBytes  = 24 << 10
	plainHeaderBytes = 4 << 10
	maxHeaderBytes   = 32 << 10
	// maxHeaderLines bounds a header's cost, since a line of 5 bytes takes about 100 in memory.
	maxHeaderLines = 100
)

var errHeaderRefused = errors.New("the request's header has too many lines, or there is no room for it")

// Listener holds a bounded number of connections for an HTTP/1 server. When it is full, a new connection takes the
// place of one that has gone longest without starting or ending a request. A long header counts as several connections.
type Listener struct {
	net.Listener
	secure *tls.Config
	pool   *Pool
	// unread ends when StopReading is called.
	unread      context.Context
	stopReading context.CancelFunc
}

// Listen sets a server up to serve from the listener that it returns. With secure, connections speak TLS.
func Listen(server *http.Server, inner net.Listener, secure *tls.Config, connections int) *Listener {
	l := &Listener{Listener: inner, secure: secure, pool: NewPool(int64(connections)*connectionBytes, connections+1)}
	l.unread, l.stopReading = context.WithCancel(context.Background())
	server.MaxHeaderBytes, server.Handler = maxHeaderBytes, limitHeaderLines(server.Handler)
	server.ConnState = func(c net.Conn, state http.ConnState) { c.(*connection).enter(state) }
	return l
}

// StopReading fails every read from now on. Requests that have arrived whole can still be answered.
func (l *Listener) StopReading() { l.stopReading() }

// Accept waits for room, while later connections wait in the kernel.
func (l *Listener) Accept() (net.Conn, error) {
	socket, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	c := &connection{Conn: socket, listener: l, headerRoom: plainHeaderBytes}
	for c.share == nil {
		if l.unread.Err() != nil {
			return nil, errors.Join(net.ErrClosed, socket.Close())
		}
		c.share = l.pool.Take(connectionBytes)
	}
	if l.secure != nil {
		c.Conn = tls.Server(socket, l.secure)
	}
	// Closing waits for a read or write in progress to return, which an eviction must not.
	c.evict = func() { go socket.Close() }
	c.forget = context.AfterFunc(l.unread, func() { _ = socket.SetReadDeadline(time.Now()) })
	return c, nil
}

type connection struct {
	net.Conn
	listener *Listener
	share    *Share
	evict    func()
	forget   func() bool

	// inHeader says that the server is waiting for a request's header. The counts are of what it has read of that.
	inHeader                            atomic.Bool
	headerBytes, headerLines, lineBytes int
	headerRoom                          int
}

func (c *connection) enter(state http.ConnState) {
	if state == http.StateNew || state == http.StateIdle {
		c.headerBytes, c.headerLines, c.lineBytes = 0, 0, 0
	}
	c.inHeader.Store(state == http.StateNew || state == http.StateIdle)
	c.share.AwaitClient(c.evict)
}

func (c *connection) Read(p []byte) (int, error) {
	if c.listener.unread.Err() != nil {
		return 0, os.ErrDeadlineExceeded
	}
	if !c.inHeader.Load() {
		return c.Conn.Read(p)
	}
	// The server asks for more, so all that it has read so far was header.
	if !c.makeHeaderRoom() {
		return 0, errHeaderRefused
	}
	n, err := c.Conn.Read(p)
	c.headerBytes += n
	if c.countHeaderLines(p[:n]); c.headerLines > maxHeaderLines {
		return 0, errHeaderRefused
	}
	return n, err
}

// countHeaderLines stops at the empty line that ends a header.
func (c *connection) countHeaderLines(piece []byte) {
	for line := range bytes.Lines(piece) {
		if c.lineBytes += len(bytes.TrimRight(line, "\r\n")); line[len(line)-1] != '\n' || c.lineBytes == 0 {
			return
		}
		c.headerLines, c.lineBytes = c.headerLines+1, 0
	}
}

// makeHeaderRoom grows the connection's share, once, to hold the longest header and a copy of it.
func (c *connection) makeHeaderRoom() bool {
	if c.headerBytes < c.headerRoom {
		return true
	}
	c.headerRoom = 2 * maxHeaderBytes
	return c.share.Grow(int64(c.headerRoom))
}

// CloseWrite lets the server finish a reply to a client that is still sending.
func (c *connection) CloseWrite() error {
	if conn, ok := c.Conn.(interface{ CloseWrite() error }); ok {
		return conn.CloseWrite()
	}
	return nil
}

func (c *connection) Close() error {
	defer c.share.Release()
	c.forget()
	return c.Conn.Close()
}

// limitHeaderLines refuses a header of too many lines that was read along with the request before it, and does not wait for its body.
func limitHeaderLines(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if len(r.Header) <= maxHeaderLines {
			next.ServeHTTP(w, r)
			return
		}
		_ = http.NewResponseController(w).SetReadDeadline(time.Now())
		w.Header().Set("Connection", "close")
		http.Error(w, "The request has too many headers.", http.StatusRequestHeaderFieldsTooLarge)
	})
}
