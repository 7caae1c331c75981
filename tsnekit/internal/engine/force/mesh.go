package force

import (
	"math"

	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/portable"
	"github.com/tsne/tsne/tsnekit/internal/engine/simd"
)

// A mesh holds the smooth part of the potential φ(y) = Σⱼ w(y - yⱼ) as a cubic
// spline. Its value gives Z and its slope the push, so one convolution serves both.
type mesh struct {
	*convolver
	stride int
	alpha  float64
	count  int // Of all sources.

	layout  layout
	frame   simd.Frame
	charges charges
	charged []int32    // The grids that are being merged.
	taylor  [3]float64 // The kernel's coefficients in powers of the gap to the cut-off.
	floor   float64    // Taken off the kernel, so that a tiny map's slope is not lost in rounding.
	base    float32    // What that takes from φ.

	sources               []float32
	smoothFunc            func(float64) float64
	spreadTask, mergeTask par.Task
}

// pointChunk is how many points make one task of the passes over them.
const pointChunk = 1024

func newMesh(pool *par.Pool, n, dims int, alpha float64, maxNodes int) *mesh {
	m := &mesh{convolver: newConvolver(pool, dims, maxNodes), stride: simd.Stride(dims), alpha: alpha, count: n}
	m.charges = newCharges(pool.Workers(), n, len(m.data)/2)
	m.smoothFunc = m.smooth
	m.spreadTask = func(_, lo, hi int) {
		m.charges.use(func(grid []int32) { m.frame.Spread(m.stride, grid, m.sources[lo*m.stride:hi*m.stride]) })
	}
	m.mergeTask = func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			at := m.line(i)
			simd.Merge(m.data[at:at+m.nodes[0]], m.charged[at:], m.charges.size)
		}
	}
	return m
}

// lay takes a new layout, and transforms its kernel.
func (m *mesh) lay(l layout) {
	m.layout = l
	m.floor = 0
	edge := l.edge()
	w := portable.Pow(edge, -m.alpha)
	m.taylor = [3]float64{w, m.alpha * w / edge, m.alpha * (m.alpha + 1) / 2 * w / (edge * edge)}
	longest := max(l.nodes[0], l.nodes[1], l.nodes[2])
	m.floor = m.smooth(float64(longest * longest))
	m.reset(l.nodes, m.smoothFunc)
	m.charges.size = m.line(l.nodes[1]*l.nodes[2]-1) + m.step[1]

	// No node gets half of a point's charge, so even all points cannot overflow one.
	_, bits := math.Frexp(float64(m.count))
	charge := math.Ldexp(1, min(22, 32-bits))
	m.frame = simd.NewFrame(l.origin, float32(1/l.spacing), l.nodes, m.step,
		float32(charge), float32(-1/(2*m.alpha*l.spacing*charge)), float32(1/charge))
}

// smooth is the kernel, continued by its Taylor polynomial inside the cut-off.
func (m *mesh) smooth(squaredNodes float64) float64 {
	v := 1 + float64(squaredNodes*m.layout.spacing*m.layout.spacing)
	t := m.layout.edge() - v
	if t > 0 {
		return m.taylor[0] + float64(t*(m.taylor[1]+float64(t*m.taylor[2]))) - m.floor
	}
	return portable.Pow(v, -m.alpha) - m.floor
}

// build finds the potential of the sources, which must lie in the layout's box.
func (m *mesh) build(sources []float32) {
	n := len(sources) / m.stride
	m.sources = sources
	m.base = float32(m.floor * float64(n))
	m.pool.Run(n, max(pointChunk, par.Chunks(n, m.charges.grids())), m.spreadTask)
	m.charged = m.charges.collect()
	m.eachLine(len(m.charged)/m.charges.size, m.mergeTask)
	m.convolve()
}

// sample writes the push and the potential at each target to out.
func (m *mesh) sample(out, targets []float32) {
	m.frame.Sample(m.stride, out, m.data, targets)
	for at := 3; at < len(out); at += 4 {
		out[at] += m.base
	}
}
