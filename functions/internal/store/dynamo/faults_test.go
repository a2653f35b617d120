//go:build cloud

package dynamo_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"playoff/functions/internal/store"
	"playoff/functions/internal/store/dynamo"
	"playoff/functions/internal/testkit/moto"
)

// fault stands between the SDK and moto, which itself never throttles, conflicts or loses an answer.
type fault func(*http.Request) (*http.Response, error)

// faultyClient meets the first call with its fault, and notes the name of every call.
type faultyClient struct {
	first fault
	calls []string
}

func (w *faultyClient) Do(r *http.Request) (*http.Response, error) {
	_, name, _ := strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	if w.calls = append(w.calls, name); len(w.calls) == 1 {
		return w.first(r)
	}
	return http.DefaultClient.Do(r)
}

func faulty(t *testing.T, table string, timeout time.Duration, first fault) (*dynamo.Store, *faultyClient) {
	config, w := moto.Config(t), &faultyClient{first: first}
	config.HTTPClient, config.RetryMaxAttempts = w, 5
	return dynamo.New(config, dynamo.Options{Table: table, Timeout: timeout}), w
}

func answer(status int, kind string, reasons ...string) fault {
	for i, code := range reasons {
		reasons[i] = fmt.Sprintf(`{"Code":%q}`, code)
	}
	body := fmt.Sprintf(`{"__type":"com.amazonaws.dynamodb.v20120810#%s","CancellationReasons":[%s]}`, kind, strings.Join(reasons, ","))
	return func(*http.Request) (*http.Response, error) {
		return &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}, nil
	}
}

func fail(err error) fault { return func(*http.Request) (*http.Response, error) { return nil, err } }

// applied lets the call reach the table, and then loses its answer to the fault.
func applied(then fault) fault {
	return func(r *http.Request) (*http.Response, error) {
		response, err := http.DefaultClient.Do(r)
		if err != nil {
			return nil, err
		}
		response.Body.Close()
		return then(r)
	}
}

// writes are the three calls that leave the record {pk, "a"} at version 1.
var writes = map[string]func(ctx context.Context, s store.Store, pk string) error{
	"PutItem": func(ctx context.Context, s store.Store, pk string) error {
		return s.Commit(ctx, store.Create(store.Key{PK: pk, SK: "a"}, 1))
	},
	"TransactWriteItems": func(ctx context.Context, s store.Store, pk string) error {
		gone := store.Doc[int]{Key: store.Key{PK: pk, SK: "b"}}
		return s.Commit(ctx, gone.Delete(), store.Create(store.Key{PK: pk, SK: "a"}, 1))
	},
	"UpdateItem": func(ctx context.Context, s store.Store, pk string) error {
		_, err := s.Add(ctx, store.Key{PK: pk, SK: "a"}, 1, 0, time.Time{})
		return err
	},
}

func TestEachFaultOfEachWrite(t *testing.T) {
	const cancelled = "TransactionCanceledException"
	table := moto.Table(t)
	for name, tc := range map[string]struct {
		fault fault
		want  error
	}{
		"throttled":             {answer(400, "ThrottlingException"), store.ErrBusy},
		"hot partition":         {answer(400, "ProvisionedThroughputExceededException"), store.ErrBusy},
		"account limit":         {answer(400, "RequestLimitExceeded"), store.ErrBusy},
		"item in a transaction": {answer(400, "TransactionConflictException"), store.ErrBusy},
		"cancelled by overlap":  {answer(400, cancelled, "None", "TransactionConflict"), store.ErrBusy},
		"cancelled by throttle": {answer(400, cancelled, "ThrottlingError", "None"), store.ErrBusy},
		"invalid":               {answer(400, cancelled, "None", "ValidationError"), store.ErrInvalid},
		"no connection":         {fail(&net.OpError{Op: "dial", Err: errors.New("refused")}), store.ErrBusy},
		"request lost":          {fail(io.EOF), store.ErrUncertain},
		"server error":          {answer(500, "InternalServerError"), store.ErrUncertain},
		"answer lost":           {applied(fail(io.EOF)), nil},
		"answer late":           {applied(fail(context.DeadlineExceeded)), nil},
		"server error after":    {applied(answer(500, "InternalServerError")), nil},
	} {
		for call, write := range writes {
			t.Run(name+"/"+call, func(t *testing.T) {
				s, w := faulty(t, table, time.Minute, tc.fault)
				if err := write(t.Context(), s, t.Name()); !errors.Is(err, tc.want) {
					t.Errorf("got %v, want %v", err, tc.want)
				}
				if w.calls[0] != call || slices.Contains(w.calls[1:], call) {
					t.Errorf("calls %v, want one %s", w.calls, call)
				}
				var want int64
				if tc.want == nil {
					want = 1
				}
				if got, err := s.Get(t.Context(), store.Key{PK: t.Name(), SK: "a"}); err != nil || got.Version != want {
					t.Errorf("version %d (%v), want %d", got.Version, err, want)
				}
			})
		}
	}
}

func TestARivalsEqualWriteIsNotTakenForOurs(t *testing.T) {
	table := moto.Table(t)
	for call, write := range writes {
		if err := write(t.Context(), moto.Store(t, table), call); err != nil {
			t.Fatal(err)
		}
		s, _ := faulty(t, table, time.Minute, fail(io.EOF))
		if err := write(t.Context(), s, call); !errors.Is(err, store.ErrUncertain) {
			t.Errorf("%s: %v", call, err)
		}
	}
}

func TestACommitIsRecognisedAfterItsCallerHasGone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s, _ := faulty(t, moto.Table(t), time.Minute, applied(func(*http.Request) (*http.Response, error) {
		cancel()
		return nil, ctx.Err()
	}))
	if err := writes["TransactWriteItems"](ctx, s, "p"); err != nil {
		t.Error(err)
	}
}

func TestACallThatHangsEnds(t *testing.T) {
	hang := func(r *http.Request) (*http.Response, error) {
		<-r.Context().Done()
		return nil, r.Context().Err()
	}
	table := moto.Table(t)
	s, _ := faulty(t, table, 20*time.Millisecond, hang)
	if _, err := s.Get(t.Context(), store.Key{PK: "p", SK: "a"}); !errors.Is(err, store.ErrBusy) {
		t.Errorf("read: %v", err)
	}
	s, _ = faulty(t, table, 20*time.Millisecond, hang)
	if err := writes["PutItem"](t.Context(), s, "p"); !errors.Is(err, store.ErrUncertain) {
		t.Errorf("write: %v", err)
	}
}

func TestAReadOutlivesOneFault(t *testing.T) {
	table := moto.Table(t)
	for _, first := range []fault{fail(io.EOF), answer(400, "ThrottlingException"), answer(500, "InternalServerError")} {
		s, w := faulty(t, table, time.Minute, first)
		if _, err := s.Get(t.Context(), store.Key{PK: "p", SK: "a"}); err != nil || len(w.calls) != 2 {
			t.Errorf("calls %v: %v", w.calls, err)
		}
	}
}

func TestOpenReadsTheEnvironmentAndNamesAMissingTable(t *testing.T) {
	for _, variable := range moto.Env(t) {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	open := func(table string) store.Store {
		s, err := dynamo.Open(t.Context(), dynamo.Options{Table: table, Endpoint: moto.Endpoint(t), Timeout: time.Minute})
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	if err := writes["PutItem"](t.Context(), open(moto.Table(t)), "p"); err != nil {
		t.Error(err)
	}
	err := writes["PutItem"](t.Context(), open("misspelt"), "p")
	if err == nil || store.Transient(err) || !strings.Contains(err.Error(), "table misspelt") {
		t.Errorf("a missing table: %v", err)
	}
}
