//go:build cloud || bench

// Package worker_test runs the Worker's dry-run bundle in workerd, against moto.
package worker_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/testkit/moto"
	"playoff/functions/internal/testkit/workerstest"
	"playoff/shared/engine"
)

const workerDir = "functions/worker"

type object = map[string]any

// bindings point the Worker at a table on moto.
func bindings(t *testing.T, table, adminKey string) map[string]string {
	return map[string]string{
		"PLAYOFF_TABLE": table, "PLAYOFF_ADMIN_KEY": adminKey, "PLAYOFF_ENDPOINT": moto.Endpoint(t),
		"AWS_REGION": moto.Region, "AWS_ACCESS_KEY_ID": moto.AccessKey, "AWS_SECRET_ACCESS_KEY": moto.SecretKey,
	}
}

func startWorker(t *testing.T, bindings map[string]string) (workerstest.Worker, client) {
	worker := workerstest.Start(t, workerDir, bindings)
	return worker, client{url: worker.URL, key: bindings["PLAYOFF_ADMIN_KEY"]}
}

// client calls one deployment. Its header is sent with every request.
type client struct {
	url, key string
	header   http.Header
}

type answer struct {
	status int
	header http.Header
	body   []byte
	json   object
}

func (c client) with(name, value string) client {
	c.header = http.Header{name: {value}}
	return c
}

// once sends one request. A body is bytes or a value to send as JSON. A failure to connect has status 0.
func (c client) once(method, path string, body any) answer {
	content, raw := body.([]byte)
	if !raw && body != nil {
		content, _ = json.Marshal(body)
	}
	r, err := http.NewRequest(method, c.url+path, bytes.NewReader(content))
	if err != nil {
		return answer{body: []byte(err.Error())}
	}
	r.Header.Set("Content-Type", "application/json")
	if raw {
		r.Header.Set("Content-Type", "application/octet-stream")
	}
	if strings.Contains(path, "/admin/") || strings.Contains(path, "/checkout/") {
		r.Header.Set("Authorization", "Bearer "+c.key)
	}
	for name, values := range c.header {
		r.Header[name] = values
	}
	response, err := (&http.Client{Timeout: 2 * time.Minute}).Do(r)
	if err != nil {
		return answer{body: []byte(err.Error())}
	}
	defer response.Body.Close()
	a := answer{status: response.StatusCode, header: response.Header}
	a.body, _ = io.ReadAll(response.Body)
	_ = json.Unmarshal(a.body, &a.json) // Pages are not JSON.
	return a
}

// api calls a route, and repeats it on try_again as every client should: moto takes one call at a time.
func (c client) api(method, route string, body any) answer {
	for tries := 1; ; tries++ {
		a := c.once(method, "/api/v1"+route, body)
		if a.json["code"] != "try_again" || tries == 30 {
			return a
		}
		time.Sleep(time.Second)
	}
}

func (c client) get(route string) answer            { return c.api(http.MethodGet, route, nil) }
func (c client) post(route string, body any) answer { return c.api(http.MethodPost, route, body) }

// ok requires success, and that the body has the given members.
func (a answer) ok(t *testing.T, members ...any) object {
	t.Helper()
	if a.status/100 != 2 {
		t.Fatalf("got %d %s", a.status, a.body)
	}
	for i := 0; i < len(members); i += 2 {
		if name := members[i].(string); fmt.Sprint(a.json[name]) != fmt.Sprint(members[i+1]) {
			t.Fatalf("want %s = %v in %s", name, members[i+1], a.body)
		}
	}
	return a.json
}

func (a answer) refused(t *testing.T, code string) {
	t.Helper()
	if a.status < http.StatusBadRequest || a.json["code"] != code {
		t.Fatalf("got %d %s, want %s", a.status, a.body, code)
	}
}

// campaign gives 30% off for any finished game.
func campaign(id string, stock int, limits object) object {
	all := object{"min_move_time": "0ms"}
	for name, value := range limits {
		all[name] = value
	}
	return object{
		"version": 1, "id": id, "title": "春季特卖", "timezone": "Asia/Shanghai", "currency": "CNY",
		"game":   object{"kind": "link", "preset": "sprint"},
		"reward": object{"tiers": []object{{"id": "gold", "percent_off": 30, "stock": stock}}},
		"limits": all,
	}
}

func (c client) publish(t *testing.T, campaign object) {
	t.Helper()
	c.api(http.MethodPut, fmt.Sprint("/admin/campaigns/", campaign["id"]), campaign).ok(t)
}

// start begins a game, and returns it with the body that finishes it.
func (c client) start(t *testing.T, id string) (play, finish object) {
	t.Helper()
	a := c.post("/campaigns/"+id+"/plays", object{})
	a.ok(t)
	var dealt struct{ Board engine.Board }
	if err := json.Unmarshal(a.body, &dealt); err != nil {
		t.Fatal(err)
	}
	return a.json, object{"ticket": a.json["ticket"], "moves": engine.Autoplay(dealt.Board, 100, 1)}
}

// win plays a game and returns the body that claims its prize.
func (c client) win(t *testing.T, id string) object {
	t.Helper()
	_, finish := c.start(t, id)
	return object{"result": c.post("/results", finish).ok(t)["result"]}
}

func order(code any, id string) object {
	return object{"code": code, "order_id": id, "amount_minor": 10005, "currency": "CNY"}
}
