//go:build bench

package client_test

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"playoff/functions/internal/stock/codefile"
	"playoff/functions/internal/testkit/must"
)

var usualRows = flag.Int("rows", 100_000, "the usual number of rows; the second run has ten times as many")

type figure struct {
	job  string
	took time.Duration
	heap uint64
}

// measure runs a job and samples the heap, garbage included, of the client and the server together.
func measure(job string, work func()) figure {
	runtime.GC()
	done, peak := make(chan struct{}), make(chan uint64)
	go func() {
		sample, most := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}, uint64(0)
		for {
			metrics.Read(sample)
			most = max(most, sample[0].Value.Uint64())
			select {
			case <-done:
				peak <- most
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	}()
	start := time.Now()
	work()
	took := time.Since(start)
	close(done)
	return figure{job, took, <-peak}
}

func bulkJobs(t *testing.T, rows int) []figure {
	create := func(name string) *os.File {
		file, err := os.Create(filepath.Join(t.TempDir(), name))
		must.Succeed(t, err)
		t.Cleanup(func() { file.Close() })
		return file
	}
	rewound := func(file *os.File) *os.File {
		_, err := file.Seek(0, io.SeekStart)
		must.Succeed(t, err)
		return file
	}
	counted := func(n int, err error) {
		if must.Succeed(t, err); n != rows {
			t.Fatalf("%d rows, want %d", n, rows)
		}
	}
	codes, saved := create("codes.txt"), create("shop.backup")
	list := bufio.NewWriter(codes)
	writeCodes(list, rows)
	must.Succeed(t, list.Flush())
	pooled, played, empty := connect(t, withPool(t).URL), withPool(t), connect(t, newShop(t).URL)
	addCoupons(t, played, rows)
	c := connect(t, played.URL)

	return []figure{
		measure("import codes", func() {
			tally, err := pooled.Pool("sale", "own").Import(t.Context(), codefile.Read(rewound(codes), ""), quiet, quiet)
			counted(tally.Added, err)
		}),
		measure("export codes", func() { counted(pooled.Export(t.Context(), io.Discard, "sale", "codes", "", quiet)) }),
		measure("export coupons", func() { counted(c.Export(t.Context(), io.Discard, "sale", "coupons", "", quiet)) }),
		measure("back up coupons", func() {
			running, err := c.BeginBackup(t.Context(), false)
			must.Succeed(t, err)
			_, err = running.Write(t.Context(), saved, quiet)
			must.Succeed(t, err)
		}),
		measure("restore coupons", func() {
			_, err := empty.Restore(t.Context(), rewound(saved), quiet)
			must.Succeed(t, err)
		}),
	}
}

func TestBenchBulk(t *testing.T) {
	usual, large := bulkJobs(t, *usualRows), bulkJobs(t, 10**usualRows)
	fmt.Printf("Bulk jobs over HTTP on bbolt, at %d and %d rows (target: 10 times the time, heap under 200 MB)\n", *usualRows, 10**usualRows)
	for i, base := range usual {
		fmt.Printf("  %-16s %7.2f s %4d MB | %7.2f s %4d MB | %4.1f times\n", base.job, base.took.Seconds(), base.heap/1e6,
			large[i].took.Seconds(), large[i].heap/1e6, large[i].took.Seconds()/base.took.Seconds())
	}
}
