//go:build js && wasm

// Probe is the handler that the bridge's tests run in workerd.
package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"strconv"
	"sync"
	"syscall/js"
	"time"

	"playoff/functions/internal/platform/workers"
	"playoff/functions/internal/store"
)

var (
	instance = rand.Text()
	client   = &http.Client{Transport: workers.Transport{}}
	lock     sync.Mutex
	garbage  []byte
)

// get returns the body of a path on the test's own server.
func get(ctx context.Context, path string) (string, error) {
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, os.Getenv("UPSTREAM")+path, nil)
	if err != nil {
		return "", err
	}
	response, err := client.Do(r)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

func handle(path string, work func(*http.Request) (string, error)) {
	http.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
		text, err := work(r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		_, _ = io.WriteString(w, text)
	})
}

func number(r *http.Request, name string) int {
	n, _ := strconv.Atoi(r.FormValue(name))
	return n
}

func echo(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
		return
	}
	seen, _ := json.Marshal([]string{r.Method, r.RequestURI, r.RemoteAddr, r.Header.Get("X-Note")})
	w.Header().Set("X-Seen", string(seen))
	w.Header().Set("X-Arrival", fmt.Sprint(workers.Arrival(r.Context()).UnixMilli()))
	w.Header()["Set-Cookie"] = []string{"a=1", "b=2"}
	w.WriteHeader(number(r, "status"))
	w.Header().Set("X-Late", "yes")
	_, _ = w.Write(body)
}

// mixed takes a shared lock around I/O, then fans out goroutines that each sleep, fetch and retry.
func mixed(r *http.Request) (string, error) {
	ctx, id := r.Context(), r.FormValue("id")
	lock.Lock()
	first, err := get(ctx, "/say?text="+id)
	lock.Unlock()
	parts := make([]string, 3)
	var group sync.WaitGroup
	for i := range parts {
		group.Go(func() {
			time.Sleep(time.Duration(number(r, "ms")) * time.Millisecond)
			tries := 0
			parts[i], _ = store.Retry(ctx, func() (string, error) {
				if tries++; tries < 5 {
					return "", store.ErrConflict
				}
				return get(ctx, fmt.Sprint("/say?text=", id, ".", i))
			})
		})
	}
	group.Wait()
	return fmt.Sprint(first, parts), err
}

func main() {
	http.HandleFunc("/echo", echo)
	handle("/mixed", mixed)
	handle("/instance", func(*http.Request) (string, error) { return instance, nil })
	handle("/get", func(r *http.Request) (string, error) { return get(r.Context(), r.FormValue("path")) })
	handle("/locked", func(r *http.Request) (string, error) {
		lock.Lock()
		defer lock.Unlock()
		return get(r.Context(), r.FormValue("path"))
	})
	handle("/deadline", func(r *http.Request) (string, error) {
		ctx, cancel := context.WithTimeout(r.Context(), 50*time.Millisecond)
		defer cancel()
		return get(ctx, "/never")
	})
	handle("/sleep", func(r *http.Request) (string, error) {
		start, pause := time.Now(), time.Duration(number(r, "ms"))*time.Millisecond
		time.Sleep(pause)
		return fmt.Sprint(time.Since(start) >= pause), nil
	})
	handle("/detach", func(r *http.Request) (string, error) {
		go func() {
			time.Sleep(20 * time.Millisecond)
			get(context.WithoutCancel(r.Context()), r.FormValue("path"))
		}()
		return "left", nil
	})
	handle("/churn", func(*http.Request) (string, error) {
		start := time.Now()
		for range 200 {
			garbage = make([]byte, 1<<20)
		}
		runtime.GC()
		return time.Since(start).String(), nil
	})
	handle("/back", func(*http.Request) (string, error) {
		start := time.Now()
		js.Global().Call("stepBack")
		return time.Since(start).String(), nil
	})
	handle("/panic", func(*http.Request) (string, error) { panic("in the handler") })
	handle("/crash", func(*http.Request) (string, error) {
		go panic("in a goroutine")
		select {}
	})
	handle("/cut", func(*http.Request) (string, error) {
		js.Global().Get("cutOff")
		return "", nil
	})
	workers.Serve(http.DefaultServeMux, func(ctx context.Context) error {
		_, err := get(ctx, "/cron")
		return err
	})
}
