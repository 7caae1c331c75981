package force

import (
	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/portable"
	"github.com/tsne/tsne/tsnekit/internal/engine/simd"
)

// A convolver convolves a real grid, in place, with a kernel that depends on
// distance alone, by transforming along one axis after another.
//
// A transform turns a real line into a complex one. The kernel's spectrum is real, so it
// never mixes the two parts, and each can go on as a real line of its own: the grid doubles
// along z, and then along y. Each line along x is transformed, multiplied by the spectrum
// and transformed back in one go, while it is in the cache.
type convolver struct {
	pool     *par.Pool
	nodes    [3]int // A flat grid has 1 along z.
	step     [3]int
	data     []float32
	spectrum []float32 // In the order in which the pass along x needs it.
	axes     [3]*fourier
	sharpen  [3][]float32 // The factor that undoes the splines' smoothing and the transform's gain.
	tile     func(worker int) []float32

	// The pass under way.
	axis     int
	inverse  bool
	ofKernel bool // Whether the data is the kernel, whose spectrum is to be kept.
	kernel   func(squaredNodes float64) float64

	columnsTask, rowsTask, kernelTask par.Task
}

// chunkNodes is the least work worth handing to another core.
const chunkNodes = 4096

// paddedRow keeps a column from falling into one set of the cache.
func paddedRow(nodes int) int { return nodes + lanes }

// newConvolver returns one for grids of up to maxNodes, padding included.
func newConvolver(pool *par.Pool, dims, maxNodes int) *convolver {
	c := &convolver{pool: pool, data: make([]float32, maxNodes<<max(1, dims-1)), spectrum: make([]float32, maxNodes)}
	longest := min(maxAxisNodes, maxNodes/lanes)
	for axis := range c.axes {
		c.axes[axis] = newFourier(longest)
		c.sharpen[axis] = make([]float32, longest)
	}
	c.tile = par.Scratch(pool, func() []float32 { return make([]float32, longest*simd.Element) })
	c.columnsTask = c.columns
	c.rowsTask = c.rows
	c.kernelTask = c.fillKernel
	return c
}

// reset sets the grid's shape and the kernel. It overwrites the data.
func (c *convolver) reset(nodes [3]int, kernel func(squaredNodes float64) float64) {
	c.nodes = nodes
	c.step = [3]int{1, paddedRow(nodes[0]), 2 * nodes[1] * paddedRow(nodes[0])}
	c.kernel = kernel
	for axis, f := range c.axes {
		if f.size == nodes[axis] {
			continue
		}
		f.resize(nodes[axis])
		for k, turn := range f.turns {
			// A cubic B-spline scales this frequency by (2 + cos)/3, in spreading and again in sampling.
			_, cos := portable.SinCos(turn)
			c.sharpen[axis][k] = float32(9 / ((2 + cos) * (2 + cos) * float64(f.size)))
		}
		if f.size == 1 {
			c.sharpen[axis][0] = 1
		}
	}
	c.eachLine(1, c.kernelTask)
	c.ofKernel = true
	c.forwards()
	c.ofKernel = false
}

// eachLine runs task over the lines along x, for each of which it reads that of so many grids.
func (c *convolver) eachLine(grids int, task par.Task) {
	c.pool.Run(c.nodes[1]*c.nodes[2], par.Chunks(chunkNodes, grids*c.nodes[0]), task)
}

// line returns where a line along x starts.
func (c *convolver) line(i int) int { return i%c.nodes[1]*c.step[1] + i/c.nodes[1]*c.step[2] }

// fillKernel writes one corner of the kernel. Each node counts for its mirror
// images too, so that the real part of the transform is the whole spectrum.
func (c *convolver) fillKernel(_, lo, hi int) {
	for i := lo; i < hi; i++ {
		y, z := i%c.nodes[1], i/c.nodes[1]
		line := c.data[c.line(i):][:c.nodes[0]]
		for x := range line {
			images := 1 << (min(x, 1) + min(y, 1) + min(z, 1))
			line[x] = float32(float64(images) * c.kernel(float64(x*x+y*y+z*z)))
		}
	}
}

func (c *convolver) convolve() {
	c.forwards()
	c.along(1, true)
	c.along(2, true)
}

func (c *convolver) forwards() {
	c.along(2, false)
	c.along(1, false)
	c.pool.Run(c.planes()*2*c.nodes[1]/lanes, par.Chunks(chunkNodes, lanes*c.nodes[0]), c.rowsTask)
}

// planes returns how many planes the doubled grid has.
func (c *convolver) planes() int {
	if c.nodes[2] == 1 {
		return 1
	}
	return 2 * c.nodes[2]
}

// along transforms the whole grid along y or z. A sheet is the lines that differ only in x.
func (c *convolver) along(axis int, inverse bool) {
	if c.nodes[axis] == 1 {
		return
	}
	sheets := c.planes()
	if axis == 2 {
		sheets = c.nodes[1]
	}
	c.axis = axis
	c.inverse = inverse
	c.pool.Run(sheets*c.nodes[0]/lanes, par.Chunks(chunkNodes, lanes*c.nodes[axis]), c.columnsTask)
}

// columns transforms along y or z, Lanes columns at a time.
func (c *convolver) columns(worker, lo, hi int) {
	size, step := c.nodes[c.axis], c.step[c.axis]
	across := c.nodes[0] / lanes // Tasks in a sheet.
	tile := c.tile(worker)[:size*simd.Element]
	for task := lo; task < hi; task++ {
		re := c.data[task/across*c.step[3-c.axis]+task%across*lanes:]
		im := re[size*step:]
		simd.Move(tile, simd.Element, re, step, size)
		if c.inverse {
			simd.Move(tile[lanes:], simd.Element, im, step, size)
		} else {
			simd.Move(tile[lanes:], simd.Element, zeros[:], 0, size)
		}
		c.axes[c.axis].transform(tile, c.inverse)
		simd.Move(re, step, tile, simd.Element, size)
		if !c.inverse {
			simd.Move(im, step, tile[lanes:], simd.Element, size)
		}
	}
}

var zeros simd.Vector

// rows does all the work along x, Lanes rows at a time.
func (c *convolver) rows(worker, lo, hi int) {
	size, step := c.nodes[0], c.step[1]
	down := c.nodes[1] / lanes // Tasks in the real half of a plane.
	tile := c.tile(worker)[:size*simd.Element]
	for task := lo; task < hi; task++ {
		y, z := task%(2*down), task/(2*down)
		if c.ofKernel && (y >= down || z >= c.nodes[2]) {
			continue // An imaginary part.
		}
		rows := c.data[task*lanes*step:]
		spectrum := c.spectrum[(z%c.nodes[2]*down+y%down)*lanes*size:][:lanes*size]
		for x := 0; x < size; x += lanes {
			simd.Transpose(tile[x*simd.Element:], simd.Element, rows[x:], step)
		}
		simd.Move(tile[lanes:], simd.Element, zeros[:], 0, size)
		c.axes[0].transform(tile, false)
		if c.ofKernel {
			for at := range spectrum {
				x, lane := at/lanes, at%lanes
				spectrum[at] = tile[x*simd.Element+lane] * c.sharpen[0][x] * c.sharpen[1][y*lanes+lane] * c.sharpen[2][z]
			}
			continue
		}
		simd.Scale(tile, spectrum)
		c.axes[0].transform(tile, true)
		for x := 0; x < size; x += lanes {
			simd.Transpose(rows[x:], step, tile[x*simd.Element:], simd.Element)
		}
	}
}
