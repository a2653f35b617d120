package client

import (
	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
)

// Is lets errors.Is recognise a refusal for damaged data as store.ErrDamaged.
func (e *Error) Is(target error) bool {
	return target == store.ErrDamaged && problem.Code(e.Code) == problem.DataDamaged
}
