package simd

import (
	"math/rand/v2"
	"testing"
)

// BenchmarkKernels times one call of each twin and each kernel in use, at about the sizes of
// a 2-D map of 70,000 rows. bench/arm.py traces it to estimate the speed on Arm.
func BenchmarkKernels(b *testing.B) {
	const depth, codeWords, panels, edges, points, side, run = 50, 32, 2, 64, 64, 64, 8
	random := rand.New(rand.NewPCG(1, 2))
	values := floats(random, side*side, 1)
	out, below := make([]float32, side*side), make([]uint64, panels)
	block := (*Block)(out)
	integers := make([]int32, side*side)
	edgeWords := make([]uint32, (edges+1)*Lanes)
	row, words := values[:depth], integers[:codeWords]
	gradient := doubles(values[:4*points])
	velocity, gain := make([]float64, len(gradient)), make([]float64, len(gradient))
	// About half of the pairs fall inside the edge.
	near := NewRepeller(1).Near(4)
	frame := NewFrame([3]float32{-4, -4}, 7, [3]int{side, side, 1}, [3]int{1, side}, 1<<10, 1, 1)
	frameValues := (*[frameRows * 4]float32)(&frame)

	for _, c := range []struct {
		name string
		call func(k *kernels)
	}{
		{"tile", func(k *kernels) {
			k.tile(int(SquaredGap), out, below, row, row, row, row, (*[4]float32)(values), values)
		}},
		{"codeTile", func(k *kernels) {
			k.codeTile(out, below, words, words, words, words, (*[16]float32)(values), integers, values)
		}},
		{"peak", func(k *kernels) { k.peak((*Vector)(out), values[:4*codeWords]) }},
		{"round", func(k *kernels) {
			k.round(words, (*[2 * Lanes]int32)(integers[codeWords:]), (*Vector)(out), values[:4*codeWords], &values[0])
		}},
		{"gaps", func(k *kernels) { k.gaps(block, values[:4*codeWords], values, values, values, values) }},
		{"above", func(k *kernels) { k.above(below, values[:64*panels], &values[0]) }},
		{"attract", func(k *kernels) { k.attract(2, block, values, edgeWords, edgeWords[Lanes:], 15, 1<<15-1) }},
		{"repel", func(k *kernels) {
			k.repel(2, near.shape, block, (*Block)(values[2*points:]), values[:2*points], &near.constants)
		}},
		{"extremes", func(k *kernels) { k.extremes(block, values) }},
		{"spread", func(k *kernels) { k.spread(2, integers, values[:2*points], frameValues) }},
		{"sample", func(k *kernels) { k.sample(2, out, values, values[:2*points], frameValues) }},
		{"butterfly", func(k *kernels) { k.butterfly(4, false, out[:4*run*Element], values[:6], run) }},
		{"transpose", func(k *kernels) { k.transpose(out, Element, values, side) }},
		{"move", func(k *kernels) { k.move(out, Element, values, side, side) }},
		{"scale", func(k *kernels) { k.scale(out[:side*Element], values[:side*Lanes]) }},
		{"merge", func(k *kernels) { k.merge(out[:4*side], integers[:8*side], 4*side) }},
		{"widen", func(k *kernels) { k.widen(gain[:side], values[:side]) }},
		{"divide", func(k *kernels) { k.divide(gain[:side], -1) }},
		{"narrow", func(k *kernels) { k.narrow(out[:side], gradient[:side], 2, 1e15) }},
		{"combine", func(k *kernels) {
			k.combine(out[:panels*Group], below, out[panels*Group:][:panels*Group], values, edgeWords[:16*termWords],
				(*[4]float32)(values))
		}},
		{"accelerate", func(k *kernels) {
			k.accelerate(velocity, gain, gradient, 0.8, 200, 0.2, 0.8, 0.01, 1e9)
		}},
	} {
		for _, set := range []kernels{twins, use} {
			b.Run(c.name+"/"+set.name, func(b *testing.B) {
				clear(out)
				clear(integers)
				for b.Loop() {
					c.call(&set)
				}
			})
		}
	}
}
