package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"playoff/functions/internal/testkit/apitest"
	"playoff/functions/internal/testkit/monitortest"
	"playoff/functions/internal/testkit/must"
)

func (s runningServer) awaitReadiness(t *testing.T, status int, body string) {
	t.Helper()
	reply := s.Do("GET", "/readyz", nil)
	for tries := 0; reply.Status != status && tries < 600; tries++ {
		time.Sleep(50 * time.Millisecond)
		reply = s.Do("GET", "/readyz", nil)
	}
	if reply.Status != status || reply.Body != body {
		t.Fatalf("/readyz: %d %q, want %d %q", reply.Status, reply.Body, status, body)
	}
}

// A limit on the size of its files makes the kernel refuse the server's writes, as a full disk does.
func TestReadinessAndMetricsOnADiskThatFillsAndIsFreed(t *testing.T) {
	data := t.TempDir()
	env := []string{"PLAYOFF_ADMIN_KEY=" + apitest.AdminKey}
	s := startServer(t, env, "--data", data)
	key := operator{t: t, dir: t.TempDir(), url: s.URL, key: apitest.AdminKey}.ok("keys create prometheus --scope metrics")
	scrape := func() monitortest.Scrape {
		return monitortest.Parse(t, s.As(strings.TrimSpace(key)).Do("GET", "/metrics", nil).OK().Body)
	}
	s.Put("reward: {tiers: [{id: gold, amount_off: 20, stock: 50}]}", "limits: {plays_per_ip_per_hour: 1000000}").OK()
	s.awaitReadiness(t, http.StatusOK, "ok\n")

	file, err := os.Stat(filepath.Join(data, "playoff.db"))
	must.Succeed(t, err)
	var room unix.Rlimit
	must.Succeed(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &room))
	must.Succeed(t, unix.Prlimit(s.process.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(file.Size()), Max: room.Max}, nil))
	start := s.Post("/campaigns/sale/plays", apitest.M{})
	for start.Status == http.StatusOK {
		start = s.Post("/campaigns/sale/plays", apitest.M{})
	}
	start.Is("internal")
	s.awaitReadiness(t, http.StatusServiceUnavailable, "not ready: The store does not take writes.\n")
	s.Do("GET", "/healthz", nil).OK()
	full := scrape()
	full.Expect(t, monitortest.Scrape{
		"playoff_ready": 0, `playoff_refusals_total{code="internal"}`: 1, `playoff_stock_left{campaign="sale", tier="gold"}`: 50,
		"playoff_last_backup_timestamp_seconds": monitortest.Absent,
	})
	if full["process_resident_memory_bytes"] == 0 {
		t.Error("the scrape says nothing of the process")
	}

	must.Succeed(t, unix.Prlimit(s.process.Process.Pid, unix.RLIMIT_FSIZE, &room, nil))
	s.awaitReadiness(t, http.StatusOK, "ok\n")
	s.Post("/campaigns/sale/plays", apitest.M{}).OK()
	scrape().Expect(t, monitortest.Scrape{"playoff_ready": 1})
}
