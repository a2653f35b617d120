package storetest

import (
	"testing"

	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/simulated"
)

var contract = map[string]func(*testing.T, store.Store){
	"WritesAreConditional":                       writesAreConditional,
	"CommitIsAllOrNothing":                       commitIsAllOrNothing,
	"RecordsComeBackExactly":                     recordsComeBackExactly,
	"ListKeepsToOnePartitionInByteOrder":         listKeepsToOnePartitionInByteOrder,
	"LargeRecordsAreListedAndScannedPastOnePage": largeRecordsAreListedAndScannedPastOnePage,
	"Counters":                    counters,
	"OneRacerTakesEachRecord":     oneRacerTakesEachRecord,
	"RacersStopAtACountersLimit":  racersStopAtACountersLimit,
	"DynamoDBsLimitsHold":         dynamoDBsLimitsHold,
	"AnEndedContextWritesNothing": anEndedContextWritesNothing,
	"RandomCallsAgreeWithAMap":    randomCallsAgreeWithAMap,
}

func TestAdapter(t *testing.T) {
	for name, check := range contract {
		t.Run(name, func(t *testing.T) { check(t, Open(t)) })
	}
}

// The spike's figures are worth something only if its table behaves like the real stores.
func TestSimulatedMemory(t *testing.T) {
	for name, check := range contract {
		t.Run(name, func(t *testing.T) { check(t, simulated.NewMemory()) })
	}
}
