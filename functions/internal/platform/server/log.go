package server

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"time"

	"playoff/functions/internal/http/api"
)

const (
	logDelay       = 100 * time.Millisecond
	logBufferBytes = 32 << 10
)

// NewLog returns the server's log, and a function to call before the program ends. A system call for each request's
// line is costly, so those lines are written together, within logDelay. Any other line is written at once.
func NewLog(out io.Writer, level slog.Level) (log *slog.Logger, flush func()) {
	buffer := &logBuffer{out: out}
	return slog.New(logHandler{slog.NewJSONHandler(buffer, &slog.HandlerOptions{Level: level}), buffer}), buffer.flush
}

type logHandler struct {
	slog.Handler
	buffer *logBuffer
}

func (h logHandler) Handle(ctx context.Context, record slog.Record) error {
	err := h.Handler.Handle(ctx, record)
	if record.Message != api.RequestMessage {
		h.buffer.flush()
	}
	return err
}

func (h logHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return logHandler{h.Handler.WithAttrs(attrs), h.buffer}
}

func (h logHandler) WithGroup(name string) slog.Handler {
	return logHandler{h.Handler.WithGroup(name), h.buffer}
}

// logBuffer is not a bufio.Writer, which would split lines, and never write again after an error such as a full disk.
type logBuffer struct {
	out io.Writer

	mu    sync.Mutex
	lines []byte
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.lines) == 0 {
		time.AfterFunc(logDelay, b.flush)
	}
	if b.lines = append(b.lines, line...); len(b.lines) >= logBufferBytes {
		b.writeOut()
	}
	return len(line), nil
}

func (b *logBuffer) flush() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.lines) > 0 {
		b.writeOut()
	}
}

func (b *logBuffer) writeOut() {
	_, _ = b.out.Write(b.lines) // There is nowhere to report that the log failed.
	b.lines = b.lines[:0]
}
