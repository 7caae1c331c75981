package engine

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/tsne/tsne/tsnekit/internal/engine/force"
	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/simd"
	"github.com/tsne/tsne/tsnekit/internal/memory"
)

// A descent moves points under a pull and a push, a chunk of them to each task.
// Fitting and placing both drive one. It stays in float64, so that points which
// float32 would merge can part again.
type descent struct {
	pool              *par.Pool
	kernel            Kernel
	gains             Gains
	n                 int
	y, velocity, gain []float64
	// The next step subtracts this from y. A pass of its own would read the whole map again.
	centre [3]float64

	edges     *force.Attraction
	perWeight float64      // Turns an edge's weight into its p.
	endpoints []float32    // What the edges' indices refer to: any fixed points, and then y.
	next      []float32    // What a step writes the same to, while the forces read the old.
	push      *force.Probe // Measured by the caller before each step.

	moments []moments // Of each chunk, after a step.
	scratch func(worker int) *descentScratch

	// The pass under way. The task is made once, since a method value allocates.
	steps    int // Counted from 1.
	phase    Phase
	z        float64
	stepTask par.Task
}

// moments are the sums of the coordinates and of their squares, along each axis.
type moments struct{ sum, square [3]float64 }

type descentScratch struct {
	sums     simd.Block
	pulls    []float32 // For one chunk.
	gradient []float64

	fetchedAt int    // The step for which the worker last fetched the points.
	fetched   uint32 // Of no use, but it keeps the compiler from dropping those loads.
}

// newDescent starts at rest on y, which it keeps. The endpoints must end with room for y.
func newDescent(
	pool *par.Pool, kernel Kernel, gains Gains, y []float64,
	edges *force.Attraction, perWeight float64, endpoints []float32, push *force.Probe,
) *descent {
	n := len(y) / kernel.Dims
	d := &descent{
		pool: pool, kernel: kernel, gains: gains, n: n,
		y: y, velocity: memory.Make[float64](len(y)), gain: memory.Make[float64](len(y)),
		edges: edges, perWeight: perWeight, push: push,
		endpoints: endpoints, next: append(memory.Make[float32](len(endpoints))[:0], endpoints...),
		moments: make([]moments, par.Chunks(n, edges.Chunk)),
	}
	floats.AddConst(1, d.gain)
	d.scratch = par.Scratch(pool, func() *descentScratch {
		size := min(n, edges.Chunk)
		return &descentScratch{pulls: make([]float32, 4*size), gradient: make([]float64, 3*size)}
	})
	d.stepTask = d.stepChunk
	d.show()
	return d
}

// ownZ, in place of Z, gives each point a Q of its own.
const ownZ = 0

// own returns the part of some endpoints that is y, as package force reads it.
func (d *descent) own(endpoints []float32) []float32 {
	return endpoints[len(endpoints)-d.n*simd.Stride(d.kernel.Dims):]
}

// points returns y as the forces see it.
func (d *descent) points() []float32 { return d.own(d.endpoints) }

// step moves y.
func (d *descent) step(phase Phase, z float64) {
	d.steps++
	d.phase = phase
	d.z = z
	d.pool.Run(d.n, d.edges.Chunk, d.stepTask)
	d.endpoints, d.next = d.next, d.endpoints
	d.centre = [3]float64{}
}

func (d *descent) stepChunk(worker, lo, hi int) {
	d.fetchPoints(d.scratch(worker))
	dims := d.kernel.Dims
	from, to := lo*dims, hi*dims
	y := d.y[from:to]
	Update(y, d.velocity[from:to], d.gain[from:to], d.gradient(worker, lo, hi), dims, d.phase, d.gains)
	d.moments[lo/d.edges.Chunk] = d.finish(d.own(d.next)[lo*simd.Stride(dims):], y)
}

// mostFetching is the number of workers beyond which each uses too few of the points to fetch all.
const mostFetching = 8

// fetchPoints reads the points in order, once for each worker and step. Other cores have just written
// many of them, and those come over far sooner in one stream than one by one as the edges name them.
func (d *descent) fetchPoints(s *descentScratch) {
	if s.fetchedAt == d.steps || d.pool.Workers() == 1 || d.pool.Workers() > mostFetching {
		return
	}
	const perCacheLine = 16
	points := d.points()
	var sum uint32
	for at := 0; at < len(points); at += perCacheLine {
		sum += math.Float32bits(points[at])
	}
	s.fetched = sum
	s.fetchedAt = d.steps
}

// finish subtracts the centre from some of y, writes that as points, and returns its moments.
func (d *descent) finish(points []float32, y []float64) moments {
	m := recentre(y, d.centre[:d.kernel.Dims])
	d.kernel.narrow(points, y)
	return m
}

// recentre subtracts a centre from each point of y, and returns their moments after that.
func recentre(y, centre []float64) (m moments) {
	if len(centre) == 2 { // The usual case has both axes at once, so that four sums are under way.
		var sumX, sumY, squareX, squareY float64
		centreX, centreY := centre[0], centre[1]
		for at := 1; at < len(y); at += 2 {
			atX, atY := y[at-1]-centreX, y[at]-centreY
			y[at-1], y[at] = atX, atY
			sumX, sumY = sumX+atX, sumY+atY
			squareX, squareY = squareX+float64(atX*atX), squareY+float64(atY*atY)
		}
		return moments{sum: [3]float64{sumX, sumY}, square: [3]float64{squareX, squareY}}
	}
	for axis, shift := range centre {
		var sum, square float64
		for at := axis; at < len(y); at += len(centre) {
			y[at] -= shift
			sum += y[at]
			square += float64(y[at] * y[at])
		}
		m.sum[axis], m.square[axis] = sum, square
	}
	return m
}

// gradient is the twin of the step Gradient, for one chunk. Since q = w/Z, the
// formula splits into a pull over the edges and a push from all points:
//
//	4 Σ p w (yᵢ - yⱼ)  -  4/Z Σ w² (yᵢ - yⱼ)
func (d *descent) gradient(worker, lo, hi int) []float64 {
	dims := d.kernel.Dims
	scratch := d.scratch(worker)
	pulls := scratch.pulls[:4*(hi-lo)]
	pushes := d.push.Values[4*lo : 4*hi]
	d.edges.Pull(pulls, simd.Stride(dims), d.endpoints, lo, &scratch.sums)

	unit := d.kernel.unit()
	perPull := 4 * unit * d.perWeight * d.edges.Unit * d.phase.Exaggeration
	perPush := 4 * unit / d.z
	ownQ := d.z == ownZ
	for i := range hi - lo {
		pull, push := (*[4]float32)(pulls[4*i:]), (*[4]float32)(pushes[4*i:])
		if ownQ {
			perPush = 4 * unit / max(float64(push[3]), leastZ)
		}
		// Axes that the map lacks are overwritten by the next point.
		slope := (*[3]float64)(scratch.gradient[i*dims:])
		slope[0] = float64(perPull*float64(pull[0])) - float64(perPush*float64(push[0]))
		slope[1] = float64(perPull*float64(pull[1])) - float64(perPush*float64(push[1]))
		if dims == 3 {
			slope[2] = float64(perPull*float64(pull[2])) - float64(perPush*float64(push[2]))
		}
	}
	return scratch.gradient[:(hi-lo)*dims]
}

// spread returns the mean and the standard deviation along an axis after a step.
func (d *descent) spread(axis int) (mean, deviation float64) {
	var sum, square float64
	for i := range d.moments {
		sum += d.moments[i].sum[axis]
		square += d.moments[i].square[axis]
	}
	mean = sum / float64(d.n)
	return mean, math.Sqrt(math.Abs(square/float64(d.n) - float64(mean*mean)))
}

// stretch multiplies the map and its velocity along one axis.
func (d *descent) stretch(axis int, factor float64) {
	for at := axis; at < len(d.y); at += d.kernel.Dims {
		d.y[at] *= factor
		d.velocity[at] *= factor
	}
}

// show subtracts the centre now, and lets the forces see y after a change.
func (d *descent) show() {
	dims := d.kernel.Dims
	d.pool.Run(d.n, 8*d.edges.Chunk, func(_, lo, hi int) {
		d.finish(d.points()[lo*simd.Stride(dims):], d.y[lo*dims:hi*dims])
	})
	d.centre = [3]float64{}
}
