package prize

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestPercentageMatchesExactArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		subtotal, bp := random.Int64N(MaxMinor>>random.IntN(46)+1), random.Int64N(Whole+1)
		exact := new(big.Rat).Mul(big.NewRat(subtotal, 1), big.NewRat(bp, Whole))
		// FloatString rounds halves away from zero.
		if got, want := Format(Prize{PercentOffBP: bp}.On(subtotal, 0), 0), exact.FloatString(0); got != want {
			t.Fatalf("%d bp of %d is %s, not %s", bp, subtotal, want, got)
		}
	}
}

func TestDecimalsRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 10_000 {
		n, places := random.Int64N(MaxMinor>>random.IntN(46)), random.IntN(4)
		if back, ok := Scale(Format(n, places), places); !ok || back != n {
			t.Fatalf("%d at %d places came back as %d", n, places, back)
		}
	}
	for _, text := range []string{"0.001", "99999999999999999999", "1000000000000.01"} {
		if n, ok := Scale(text, 2); ok {
			t.Errorf("%s read as %d", text, n)
		}
	}
}

func TestNoOrderCostsMoreThanTheBudgetSetsAside(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 10_000 {
		subtotal, ceiling := random.Int64N(MaxMinor>>random.IntN(46)+1), random.Int64N(2)*random.Int64N(5000)
		for _, p := range []Prize{{PercentOffBP: 1 + random.Int64N(Whole)}, {AmountOffMinor: 1 + random.Int64N(5000)}} {
			if off, cost := p.On(subtotal, ceiling), p.BudgetCost(ceiling); off > cost {
				t.Fatalf("%+v with a ceiling of %d takes %d off %d, but is budgeted at %d", p, ceiling, off, subtotal, cost)
			}
		}
	}
}
