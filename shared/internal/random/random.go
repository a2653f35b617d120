// Package random is the engine's generator, xoshiro128**. It uses 32-bit arithmetic only, so that
// site/src/games/kit/random.ts gives the same numbers in a browser without BigInt. It is not a source of secrets.
package random

import (
	"encoding/binary"
	"math/bits"
)

// Source is a stream of numbers. A copy continues independently from the same point.
type Source struct{ a, b, c, d uint32 }

// New starts the stream of a seed. Every seed is usable, all zeros included.
func New(seed [16]byte) Source {
	// The constants spread out sparse seeds; the set bit rules out the all-zero state, which never changes.
	return Source{
		a: (binary.BigEndian.Uint32(seed[0:]) ^ 0x9e3779b9) | 1,
		b: binary.BigEndian.Uint32(seed[4:]) ^ 0x243f6a88,
		c: binary.BigEndian.Uint32(seed[8:]) ^ 0xb7e15162,
		d: binary.BigEndian.Uint32(seed[12:]) ^ 0x6a09e667,
	}
}

// Numbered starts stream n. Neighbouring numbers give unrelated streams.
func Numbered(n uint64) Source {
	var seed [16]byte
	binary.BigEndian.PutUint64(seed[:], n)
	s := New(seed)
	for range 16 {
		s.Uint32()
	}
	return s
}

// Uint32 returns the next number.
func (s *Source) Uint32() uint32 {
	out := bits.RotateLeft32(s.b*5, 7) * 9
	shifted := s.b << 9
	s.c ^= s.a
	s.d ^= s.b
	s.b ^= s.c
	s.a ^= s.d
	s.c ^= shifted
	s.d = bits.RotateLeft32(s.d, 11)
	return out
}

// Below returns each of 0 to n-1 with equal chance.
func (s *Source) Below(n int) int {
	bound := uint32(n)
	for {
		// The lowest 2^32 mod n numbers would favour small results.
		if x := s.Uint32(); x >= bound || x >= -bound%bound {
			return int(x % bound)
		}
	}
}

// Shuffle puts items in each order with equal chance (Fisher–Yates).
func Shuffle[T any](s *Source, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := s.Below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}

// Pick returns each of the options with equal chance.
func Pick[T any](s *Source, options ...T) T { return options[s.Below(len(options))] }
