package force

import "sync/atomic"

// Charges are several grids, so that as many tasks can spread points at once. They hold integers,
// so it cannot change their sum how many there are, or which point goes on which.
//
// A task takes the first grid that no other is using. Where workers outnumber the cores that they
// really get, most grids are thus never touched, and cost neither memory nor time.
type charges struct {
	values []int32
	size   int // Of one grid.
	claims []claim
}

// A claim says how a grid is used.
type claim struct {
	busy    atomic.Bool
	charged bool
}

// Every grid that is used must be merged, so there are more only while that is cheap beside spreading.
const (
	leastGrids    = 2 // These can be used whatever their size, given the workers.
	pointsPerGrid = 8192
	nodesPerPoint = 64 // In all the grids together.
)

// newCharges returns those for n points, on grids of up to the largest size.
func newCharges(workers, n, largest int) charges {
	grids := min(workers, max(leastGrids, n/pointsPerGrid))
	values := make([]int32, min(grids*largest, max(leastGrids*largest, nodesPerPoint*n)))
	return charges{values: values, claims: make([]claim, grids)}
}

// grids returns how many tasks may call use before the next collect.
func (c *charges) grids() int { return min(len(c.claims), len(c.values)/c.size) }

// use lets a task add to a grid. The first to do so clears it, which also brings it into that
// core's cache.
func (c *charges) use(spread func(grid []int32)) {
	at := 0
	for c.claims[at].busy.Swap(true) {
		at++
	}
	grid := c.values[at*c.size:][:c.size]
	if !c.claims[at].charged {
		clear(grid)
	}
	spread(grid)
	c.claims[at].charged = true
	c.claims[at].busy.Store(false)
}

// collect returns the grids that were added to, end to end.
func (c *charges) collect() []int32 {
	used := 0
	for at := range c.claims {
		if c.claims[at].charged {
			c.claims[at].charged = false
			used = at + 1
		}
	}
	return c.values[:used*c.size]
}
