//go:build cloud

package workers_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"playoff/functions/internal/testkit/workerstest"
)

const probeDir = "functions/internal/platform/workers/testdata/probe"

// probe is testdata/probe in workerd, and the server that it fetches from.
type probe struct {
	workerstest.Worker
	// held gets a channel for each fetch of /hold or /cron. Sending true on it answers the fetch; false breaks it off.
	held chan chan bool
}

type reply struct {
	status int
	body   string
	header http.Header
}

func (p *probe) upstream(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/say":
		_, _ = io.WriteString(w, r.FormValue("text"))
	case "/moved":
		http.Redirect(w, r, "/say?text=followed", http.StatusFound)
	case "/huge":
		_, _ = w.Write(make([]byte, 7<<20))
	case "/never":
		<-r.Context().Done()
	case "/hold", "/cron":
		release := make(chan bool)
		p.held <- release
		select {
		case ok := <-release:
			if !ok {
				w.Header().Set("Content-Length", "100")
			}
			_, _ = io.WriteString(w, "released")
		case <-r.Context().Done():
		}
	}
}

func (p *probe) send(ctx context.Context, method, path string, body io.Reader, header ...string) reply {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	r, err := http.NewRequestWithContext(ctx, method, p.URL+path, body)
	if err != nil {
		return reply{body: err.Error()}
	}
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return reply{body: err.Error()}
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return reply{response.StatusCode, string(text), response.Header}
}

func (p *probe) get(path string) reply {
	return p.send(context.Background(), http.MethodGet, path, nil)
}

func (p *probe) begin(ctx context.Context, path string) <-chan reply {
	done := make(chan reply, 1)
	go func() { done <- p.send(ctx, http.MethodGet, path, nil) }()
	return done
}

// next waits for the Worker's next fetch of /hold or /cron.
func (p *probe) next(t *testing.T) chan<- bool {
	t.Helper()
	select {
	case release := <-p.held:
		return release
	case <-time.After(30 * time.Second):
		t.Fatal("the Worker made no fetch")
		return nil
	}
}

func (r reply) expect(t *testing.T, status int, part string) {
	t.Helper()
	if r.status != status || !strings.Contains(r.body, part) {
		t.Errorf("got %d %.200q, want %d with %q", r.status, r.body, status, part)
	}
}

func TestBridge(t *testing.T) {
	workerstest.Build(t, probeDir)
	p := &probe{held: make(chan chan bool, 8)}
	upstream := httptest.NewServer(http.HandlerFunc(p.upstream))
	t.Cleanup(upstream.Close)
	p.Worker = workerstest.Start(t, probeDir, map[string]string{"UPSTREAM": upstream.URL})

	t.Run("overlapping requests, from a cold start", p.overlapping)
	instance := p.get("/instance").body
	t.Run("HTTP", p.semantics)
	t.Run("arrival", p.arrival)
	t.Run("fetch", p.fetch)
	t.Run("a sleep outlives the request that set Go's timer", p.sleep)
	t.Run("a cancelled request", p.cancelled)
	t.Run("a goroutine outlives its request", p.detached)
	t.Run("a panic", p.panicking)
	t.Run("a frozen clock", p.frozen)
	t.Run("cron", p.cron)
	p.get("/instance").expect(t, http.StatusOK, instance)
	t.Run("a crash", func(t *testing.T) { p.dying(t, "/crash") })
	t.Run("cut off part-way", func(t *testing.T) { p.dying(t, "/cut") })

	log, _, _ := strings.Cut(p.Stop(), "panic: in a goroutine") // Up to the deliberate crash.
	if !strings.Contains(log, "in the handler") {
		t.Error("the panic was not logged")
	}
	for _, complaint := range []string{"different request", "hung", "missed timeout", "waitUntil"} {
		if strings.Contains(log, complaint) {
			t.Errorf("workerd complained of %q", complaint)
		}
	}
}

func (p *probe) overlapping(t *testing.T) {
	var group sync.WaitGroup
	for client := range 40 {
		group.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(client)))
			for round := range 3 {
				id := fmt.Sprint(client, "-", round)
				p.get(fmt.Sprint("/mixed?id=", id, "&ms=", random.IntN(60))).
					expect(t, http.StatusOK, fmt.Sprintf("%[1]s[%[1]s.0 %[1]s.1 %[1]s.2]", id))
			}
		})
	}
	group.Wait()
}

func (p *probe) semantics(t *testing.T) {
	body := make([]byte, 4<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(body)
	got := p.send(t.Context(), http.MethodPut, "/echo?status=201&q=a%2Fb", bytes.NewReader(body),
		"X-Note", "连连看", "Cf-Connecting-Ip", "2001:db8::7", "X-Forwarded-For", "192.0.2.9")
	if got.status != http.StatusCreated || got.body != string(body) {
		t.Errorf("got %d and %d bytes, want the same 4 MB back", got.status, len(got.body))
	}
	if seen := got.header.Get("X-Seen"); seen != `["PUT","/echo?status=201\u0026q=a%2Fb","[2001:db8::7]:0","连连看"]` {
		t.Errorf("the handler saw %s", seen)
	}
	if len(got.header["Set-Cookie"]) != 2 || got.header.Get("X-Late") != "" {
		t.Errorf("headers: %v", got.header)
	}
	p.send(t.Context(), http.MethodPost, "/echo?status=204", strings.NewReader("x")).expect(t, http.StatusNoContent, "")
	p.send(t.Context(), http.MethodHead, "/instance", nil).expect(t, http.StatusOK, "")
	p.send(t.Context(), http.MethodPost, "/echo?status=200", bytes.NewReader(make([]byte, 6<<20+1))).
		expect(t, http.StatusRequestEntityTooLarge, "too large")
}

func (p *probe) arrival(t *testing.T) {
	body, writer := io.Pipe()
	var lastByte time.Time
	go func() {
		_, _ = io.WriteString(writer, "early")
		time.Sleep(300 * time.Millisecond)
		lastByte = time.Now()
		_, _ = io.WriteString(writer, " late")
		writer.Close()
	}()
	got := p.send(t.Context(), http.MethodPost, "/echo?status=200", body)
	got.expect(t, http.StatusOK, "early late")
	if ms, _ := strconv.ParseInt(got.header.Get("X-Arrival"), 10, 64); ms < lastByte.UnixMilli() || ms > time.Now().UnixMilli() {
		t.Errorf("arrival %d is not between the last byte, %d, and now", ms, lastByte.UnixMilli())
	}
}

func (p *probe) fetch(t *testing.T) {
	p.get("/get?path=/moved").expect(t, http.StatusOK, "followed")
	p.get("/get?path=/huge").expect(t, http.StatusBadGateway, "too large")
	p.get("/deadline").expect(t, http.StatusBadGateway, "deadline exceeded")
	broken := p.begin(t.Context(), "/get?path=/hold")
	p.next(t) <- false
	(<-broken).expect(t, http.StatusBadGateway, "/hold")
}

// Go sets its timer for the second sleep when the first one ends, so within a request that is about to be over.
func (p *probe) sleep(t *testing.T) {
	first := p.begin(t.Context(), "/sleep?ms=300")
	time.Sleep(100 * time.Millisecond)
	p.get("/sleep?ms=700").expect(t, http.StatusOK, "true")
	(<-first).expect(t, http.StatusOK, "true")
}

// The first request holds a lock while its fetch is never answered, so only its cancellation can free the second.
func (p *probe) cancelled(t *testing.T) {
	first, err := net.Dial("tcp", strings.TrimPrefix(p.URL, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	_, _ = io.WriteString(first, "GET /locked?path=/hold HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
	p.next(t)
	second := p.begin(t.Context(), "/locked?path=/say?text=free")
	_ = first.(*net.TCPConn).SetLinger(0) // workerd notices a reset, but not a half-close.
	first.Close()
	(<-second).expect(t, http.StatusOK, "free")
}

func (p *probe) detached(t *testing.T) {
	p.get("/detach?path=/hold").expect(t, http.StatusOK, "left")
	p.get("/sleep?ms=50").expect(t, http.StatusOK, "true")
	p.next(t) <- true
}

func (p *probe) panicking(t *testing.T) {
	bystander := p.begin(t.Context(), "/get?path=/hold")
	release := p.next(t)
	p.get("/panic").expect(t, http.StatusInternalServerError, "failed")
	release <- true
	(<-bystander).expect(t, http.StatusOK, "released")
}

// The probe runs every test with its clock frozen. This one shows that it is, and that the collector copes.
func (p *probe) frozen(t *testing.T) {
	if got := p.get("/churn"); got.body != "0s" {
		t.Errorf("200 MB of garbage took %q by Go's clock, want 0s", got.body)
	}
	if got := p.get("/back"); got.body != "0s" {
		t.Errorf("Go's monotonic clock moved by %q when the request's stepped back", got.body)
	}
}

func (p *probe) cron(t *testing.T) {
	for ok, status := range map[bool]int{true: http.StatusOK, false: http.StatusInternalServerError} {
		done := p.begin(t.Context(), strings.TrimPrefix(p.CronURL(), p.URL))
		p.next(t) <- ok
		(<-done).expect(t, status, "")
	}
}

func (p *probe) dying(t *testing.T, path string) {
	before := p.get("/instance").body
	bystander := p.begin(t.Context(), "/locked?path=/hold")
	p.next(t)
	p.get(path).expect(t, http.StatusServiceUnavailable, "failed")
	(<-bystander).expect(t, http.StatusServiceUnavailable, "failed")
	p.get("/locked?path=/say?text=again").expect(t, http.StatusOK, "again")
	if p.get("/instance").body == before {
		t.Error("the dead instance was kept")
	}
}
