package force

import (
	"slices"
	"testing"
)

func TestOnlyTasksThatOverlapTakeMoreGrids(t *testing.T) {
	c := newCharges(64, 1<<20, 2)
	c.size = 2
	add := func(grid []int32) { grid[1]++ }
	c.use(func(grid []int32) {
		add(grid)
		c.use(add)
		c.use(add)
	})
	c.use(add)
	charged := c.collect()
	if want := []int32{0, 2, 0, 2}; !slices.Equal(charged, want) {
		t.Errorf("the grids are %v, want %v", charged, want)
	}
	for range c.grids() {
		c.use(add)
	}
	if got, want := c.collect(), []int32{0, 64}; !slices.Equal(got, want) {
		t.Errorf("the grids are %v, want %v", got, want)
	}
}
