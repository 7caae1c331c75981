package scene

import (
	"math"
	"math/bits"
	"sort"
	"strconv"
)

// Stack is two or more rows at exactly one place, as identical rows are. They are drawn as one larger dot.
type Stack struct {
	Rows  []int   `json:"rows"`
	Scale float64 `json:"scale"`           // the dot's radius, as a multiple of one point's
	Label string  `json:"label,omitempty"` // the number of rows, if it is worth writing beside the dot
}

// FindStacks returns the cloud's stacks, largest first.
//
// A stack's dot has the area of its rows' dots together, up to a limit. It is labelled if it is
// past that limit or holds a noticeable share of the map, so that a few pairs do not litter a large one.
func (c *Cloud) FindStacks() []Stack {
	const (
		largestRadius   = 9 // in CSS pixels
		largestScale    = 6
		noticeableShare = 0.005
	)
	limit := max(1, min(largestScale, largestRadius/c.Radius))
	var stacks []Stack
	for _, rows := range c.coincident() {
		count := float64(len(rows))
		stack := Stack{Rows: rows, Scale: math.Round(100*min(math.Sqrt(count), limit)) / 100}
		if count > limit*limit || count >= noticeableShare*float64(len(c.X)) {
			stack.Label = "×" + strconv.Itoa(len(rows))
		}
		stacks = append(stacks, stack)
	}
	sort.SliceStable(stacks, func(i, j int) bool { return len(stacks[i].Rows) > len(stacks[j].Rows) })
	return stacks
}

// coincident returns each group of two or more rows that have equal coordinates.
func (c *Cloud) coincident() [][]int {
	firstAt := map[[3]float64]int{}
	groupOf := map[int]int{} // by its first row
	var groups [][]int
	for _, row := range c.sharingAHash() {
		place := [3]float64{c.X[row], c.Y[row]}
		if c.Z != nil {
			place[2] = c.Z[row]
		}
		first, taken := firstAt[place]
		if !taken {
			firstAt[place] = row
			continue
		}
		group, known := groupOf[first]
		if !known {
			group = len(groups)
			groupOf[first] = group
			groups = append(groups, []int{first})
		}
		groups[group] = append(groups[group], row)
	}
	return groups
}

// sharingAHash returns the rows whose places hash to the same number as another's. They include all that
// share a place, but few of the rest, and two bits for each hash are far quicker than a map of every place.
func (c *Cloud) sharingAHash() []int {
	hashBits := bits.Len(uint(len(c.X))) + 5
	hashOf := func(row int) (word, bit uint64) {
		const golden = 0x9e3779b97f4a7c15 // Fibonacci hashing
		// Adding 0 turns -0 into 0.
		hash := (bits.RotateLeft64(math.Float64bits(c.X[row]+0)*golden, 32) ^ math.Float64bits(c.Y[row]+0)) * golden
		hash >>= 64 - hashBits
		return hash / 64, 1 << (hash % 64)
	}
	seen := make([]struct{ once, twice uint64 }, 1<<hashBits/64)
	for row := range c.X {
		word, bit := hashOf(row)
		seen[word].twice |= seen[word].once & bit
		seen[word].once |= bit
	}
	var rows []int
	for row := range c.X {
		word, bit := hashOf(row)
		if seen[word].twice&bit != 0 {
			rows = append(rows, row)
		}
	}
	return rows
}
