// Package simd has the inner loops of the fast path.
//
// Each kernel is defined by its Go twin. The AVX2, AVX-512 and NEON versions,
// which the module in gen writes from one description, give the same bits: every
// sum of floats keeps its order, and no operation is fused or approximate. Only a
// NaN's own bits may differ.
//
// The kernels trust their callers with lengths and indices.
package simd

//go:generate go -C gen run . -out ../kernels_amd64.s -stubs ../stubs_amd64.go -pkg simd

// Lanes is how many points a kernel handles side by side, whatever the processor.
const Lanes = 16

// A Vector has one value for each lane.
type Vector = [Lanes]float32

// A Block has x, y, z and one more value for each lane.
type Block = [4 * Lanes]float32

// Stride returns how many floats hold one map point: x and y, or x, y, z and
// padding. A map in one dimension has y = 0.
func Stride(dims int) int {
	if dims == 3 {
		return 4
	}
	return 2
}

// kernels is one implementation of every kernel.
type kernels struct {
	name string
	tile func(op int, out []float32, below []uint64, r0, r1, r2, r3 []float32,
		limits *[4]float32, panels []float32)
	codeTile func(out []float32, below []uint64, r0, r1, r2, r3 []int32,
		rows *[16]float32, panels []int32, terms []float32)
	peak      func(out *Vector, row []float32)
	round     func(words []int32, counts *[2 * Lanes]int32, lost *Vector, row []float32, perStep *float32)
	gaps      func(out *Block, row, r0, r1, r2, r3 []float32)
	above     func(out []uint64, values []float32, limit *float32)
	attract   func(stride int, out *Block, points []float32, index, weight []uint32, shift, mask int)
	repel     func(stride, shape int, sums, targets *Block, sources []float32, constants *[repelConstants]float32)
	extremes  func(block *Block, values []float32)
	spread    func(stride int, grid []int32, points []float32, frame *[frameRows * 4]float32)
	sample    func(stride int, out, grid, points []float32, frame *[frameRows * 4]float32)
	butterfly func(radix int, inverse bool, tile, twiddles []float32, run int)
	transpose func(dst []float32, dstStep int, src []float32, srcStep int)
	move      func(dst []float32, dstStep int, src []float32, srcStep, count int)
	scale     func(tile, factors []float32)
	merge     func(tile []float32, grid []int32, step int)

	accelerate func(velocity, gain, gradient []float64, momentum, rate, increase, decay, floor, limit float64) int
	combine    func(out []float32, below []uint64, sums, columns []float32, terms []uint32, limits *[4]float32)
	widen      func(dst []float64, src []float32)
	divide     func(values []float64, divisor float64)
	narrow     func(dst []float32, src []float64, scale, limit float64)
}

var twins = kernels{
	"Go", tileGo, codeTileGo, peakGo, roundGo, gapsGo, aboveGo, attractGo,
	repelGo, extremesGo, spreadGo, sampleGo, butterflyGo, transposeGo, moveGo, scaleGo, mergeGo, accelerateGo, combineGo,
	widenGo, divideGo, narrowGo,
}

// available lists what this processor can run, slowest first.
var available = append([]kernels{twins}, assembly()...)

var use = available[len(available)-1]

// Name says which kernels are in use: "AVX-512", "AVX2", "NEON with SDOT", "NEON" or "Go".
func Name() string { return use.name }
