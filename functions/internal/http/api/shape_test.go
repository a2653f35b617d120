package api

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"testing"
)

// measured is a random JSON value, with what a shape limits counted as it was built.
type measured struct {
	value                 any
	depth, entries, total int
}

func randomValue(random *rand.Rand, room int) measured {
	if room == 0 || random.IntN(3) == 0 {
		leaves := []any{1, nil, `[{,`, `\`, `\"},[`, `"`, "纯,"}
		return measured{value: leaves[random.IntN(len(leaves))]}
	}
	n := random.IntN(1 + 24/room)
	m := measured{depth: 1, entries: max(n, 1), total: max(n, 1)} // An empty list costs as much as one item.
	list, object := []any{}, map[string]any{}
	for i := range n {
		item := randomValue(random, room-1)
		list, object[`{",`+strconv.Itoa(i)] = append(list, item.value), item.value
		m.depth, m.entries, m.total = max(m.depth, item.depth+1), max(m.entries, item.entries), m.total+item.total
	}
	m.value = []any{list, object}[random.IntN(2)]
	return m
}

func TestAShapeCountsValuesAndNotWhatStringsHold(t *testing.T) {
	random, verdicts := rand.New(rand.NewPCG(15, 0)), map[bool]int{}
	for range 2000 {
		m := randomValue(random, 3)
		for range random.IntN(maxDepth) {
			m = measured{[]any{m.value}, m.depth + 1, max(m.entries, 1), m.total + 1}
		}
		limit := shape{entries: 1 + random.IntN(30), total: 1 + random.IntN(300), tooMany: formShape.tooMany}
		data, _ := json.Marshal(m.value)
		fits := m.depth <= maxDepth && m.entries <= limit.entries && m.total <= limit.total
		if err := limit.check(data); (err == nil) != fits {
			t.Fatalf("%+v on %s: %v", limit, data, err)
		}
		verdicts[fits]++
	}
	if verdicts[true] < 200 || verdicts[false] < 200 {
		t.Errorf("the cases are one-sided: %v", verdicts)
	}
}
