package simd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// Processors differ most in what they do with these, above all in min, max and comparisons.
var (
	nan       = float32(math.NaN())
	finite    = []float32{0, float32(math.Copysign(0, -1)), 1e-42, -1e-42, 1e-20, 1, -1, 1e25, -1e25}
	notFinite = append([]float32{nan, float32(math.Inf(1)), float32(math.Inf(-1))}, finite...)
)

// drawn returns n of the given values.
func drawn(random *rand.Rand, n int, from []float32) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = from[random.IntN(len(from))]
	}
	return values
}

// oneNaN gives every NaN the same bits.
func oneNaN(values []float32) []float32 {
	for i, v := range values {
		if math.IsNaN(float64(v)) {
			values[i] = nan
		}
	}
	return values
}

func TestTilesMatchTwinsAtExtremes(t *testing.T) {
	needAssembly(t)
	const panels = 40
	limits := [TileRows]float32{0, nan, 1, float32(math.Inf(1))}
	for _, op := range []Op{SquaredGap, AbsoluteGap, Product} {
		sameBits(t, fmt.Sprint("tile ", op), func(random *rand.Rand) []float32 {
			var rows [TileRows][]float32
			for r := range rows {
				rows[r] = drawn(random, 2, finite)
			}
			out, below := make([]float32, panels*TileRows*Lanes), make([]uint64, panels)
			Tile(op, out, below, &rows, &limits, drawn(random, panels*2*Lanes, notFinite))
			return withBits(oneNaN(out), below)
		})
	}
	sameBits(t, "codes", func(random *rand.Rand) []float32 {
		words, terms, rows := codePanels(random, Lanes)
		code := &Code{Words: make([]int32, Lanes/4)}
		new(Rounder).Set(code, rows[1])
		out, below := make([]float32, 3*TileRows*Lanes), make([]uint64, 3)
		terms = drawn(random, len(terms), notFinite)
		new(CodeTiler).Run(out, below, &[TileRows]*Code{code, code, code, code}, &limits, words, terms)
		return withBits(out, below)
	})
}

func TestForcesMatchTwinsAtExtremes(t *testing.T) {
	needAssembly(t)
	for _, stride := range []int{2, 4} {
		for i, r := range repellers {
			sameBits(t, fmt.Sprint("repel ", stride, i), func(random *rand.Rand) []float32 {
				var sums Block
				r.Add(stride, &sums, (*Block)(drawn(random, 4*Lanes, finite)), drawn(random, 9*stride, finite))
				return sums[:]
			})
		}
		sameBits(t, fmt.Sprint("splines ", stride), func(random *rand.Rand) []float32 {
			const size, count = 16 * 8 * 8, 200
			frame := NewFrame([3]float32{}, 2.3, [3]int{16, 8, 8}, [3]int{1, 16, 16 * 8}, 1<<20, -0.3, 0.7)
			points := drawn(random, count*stride, notFinite)
			charges, grid := make([]int32, size), make([]float32, size)
			frame.Spread(stride, charges, points)
			Merge(grid, charges, size)
			out := make([]float32, 4*count)
			frame.Sample(stride, out, grid, points)
			return append(out, grid...)
		})
	}
}
