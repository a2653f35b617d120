package server

import (
	"log/slog"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"playoff/functions/internal/http/api"
)

// logFile keeps the number of lines in each write, and refuses the first as a full disk would.
type logFile struct {
	mu     sync.Mutex
	writes []int
}

func (f *logFile) Write(p []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.writes = append(f.writes, strings.Count(string(p), "}\n")); len(f.writes) == 1 {
		return 0, syscall.ENOSPC
	}
	return len(p), nil
}

func TestRequestLinesAreWrittenTogetherAndOthersAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var file logFile
		log, flush := NewLog(&file, slog.LevelInfo)
		expect := func(when string, want ...int) {
			t.Helper()
			synctest.Wait()
			file.mu.Lock()
			defer file.mu.Unlock()
			if !slices.Equal(file.writes, want) {
				t.Fatalf("%s: writes of %v lines, want %v", when, file.writes, want)
			}
		}
		log.Info(api.RequestMessage)
		log.Info(api.RequestMessage)
		expect("at first")
		time.Sleep(logDelay)
		expect("after the delay", 2)
		log.Info(api.RequestMessage)
		log.With("a", 1).Warn("trouble")
		expect("after a warning", 2, 2)
		log.Info(api.RequestMessage, "long", strings.Repeat("x", logBufferBytes))
		expect("with a full buffer", 2, 2, 1)
		log.Info(api.RequestMessage)
		flush()
		expect("at the end", 2, 2, 1, 1)
	})
}
