package dynamo

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"playoff/functions/internal/store"
)

type operation[In, Out any] func(context.Context, *In, ...func(*dynamodb.Options)) (*Out, error)

// read makes a call that changes nothing, so a lost answer leaves no doubt.
func read[In, Out any](ctx context.Context, s *Store, call operation[In, Out], in *In) (*Out, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	out, err := call(ctx, in)
	return out, s.translate(err, store.ErrBusy)
}

func write[In, Out any](ctx context.Context, s *Store, call operation[In, Out], in *In) (*Out, error) {
	if err := ctx.Err(); err != nil {
		return nil, fmt.Errorf("%w: %w", store.ErrBusy, err)
	}
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	out, err := call(ctx, in, sendOnce)
	return out, s.translate(err, store.ErrUncertain)
}

// translate turns an error of the SDK into one of package store. lost is the error to use for a call that DynamoDB may
// have carried out. An error that no retry can fix, such as a missing table or permission, is not translated.
func (s *Store) translate(err, lost error) error {
	if err == nil {
		return nil
	}
	kind := refusal(err)
	if kind == nil && unanswered(err) {
		kind = lost
	}
	if kind == nil {
		return fmt.Errorf("table %s: %w", *s.table, err)
	}
	return fmt.Errorf("%w: %w", kind, err)
}

// refusal returns the store error for a call that certainly changed nothing, or nil.
func refusal(err error) error {
	if cancelled, ok := errors.AsType[*types.TransactionCanceledException](err); ok {
		for _, reason := range cancelled.CancellationReasons {
			switch aws.ToString(reason.Code) {
			case "ConditionalCheckFailed":
				return store.ErrConflict
			case "ValidationError":
				return store.ErrInvalid
			}
		}
		return store.ErrBusy // TransactionConflict, ThrottlingError or ProvisionedThroughputExceeded
	}
	if answer, ok := errors.AsType[smithy.APIError](err); ok {
		switch answer.ErrorCode() {
		case "ConditionalCheckFailedException":
			return store.ErrConflict
		case "ValidationException":
			return store.ErrInvalid
		case "TransactionConflictException", "ProvisionedThroughputExceededException", "ThrottlingException",
			"RequestLimitExceeded":
			return store.ErrBusy
		}
	}
	if network, ok := errors.AsType[*net.OpError](err); ok && network.Op == "dial" {
		return store.ErrBusy
	}
	return nil
}

// unanswered reports whether the call timed out, lost its connection, or got a broken answer or a server error.
func unanswered(err error) bool {
	if response, ok := errors.AsType[*smithyhttp.ResponseError](err); ok {
		status := response.HTTPStatusCode()
		return status < http.StatusBadRequest || status >= http.StatusInternalServerError
	}
	_, broken := errors.AsType[*smithyhttp.RequestSendError](err)
	return broken || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled)
}
