package scene

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// NoAnchor stands for a class that has no place of its own on the map.
const NoAnchor = -1

// mostAnchors is more names than any map has room for.
const mostAnchors = 300

// FindAnchors chooses for each class the point that its name refers to. That is the point at which the
// class is densest, among those where it clearly outnumbers the other classes. Only the largest classes get one.
func (c *Cloud) FindAnchors(classes *Colouring) []int {
	members := make([][]int, len(classes.Classes))
	for row, code := range classes.Codes {
		members[code] = append(members[code], row)
	}
	anchors := slices.Repeat([]int{NoAnchor}, len(members))
	// Among classes of one size, such as the words of a vocabulary, the first rows tend to matter most.
	sort.Slice(members, func(i, j int) bool {
		a, b := members[i], members[j]
		return cmp.Or(len(b)-len(a), a[0]-b[0]) < 0
	})
	for _, rows := range members[:min(len(members), mostAnchors)] {
		candidates := c.densestFirst(evenSample(rows, 64))
		// A class that is mixed with others is mixed nearly everywhere, so a few tries settle it.
		for _, row := range evenSample(candidates, 12) {
			if c.prevailsAt(row, rows) {
				anchors[classes.Codes[row]] = row
				break
			}
		}
	}
	return anchors
}

// evenSample returns at most count of the rows, evenly spaced from the first.
func evenSample(rows []int, count int) []int {
	sample := make([]int, min(count, len(rows)))
	for k := range sample {
		sample[k] = rows[k*len(rows)/len(sample)]
	}
	return sample
}

// densestFirst sorts the rows by the radius that holds a third of them.
func (c *Cloud) densestFirst(rows []int) []int {
	radius := make(map[int]float64, len(rows))
	for _, row := range rows {
		radius[row] = c.radiusHolding(row, rows, len(rows)/3+1)
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(radius[a], radius[b]) })
	return rows
}

// prevailsAt reports whether the members of a class make up two thirds of the points around one of them.
func (c *Cloud) prevailsAt(centre int, members []int) bool {
	own := min(len(members), max(12, len(members)/20))
	radius := c.radiusHolding(centre, members, own)
	within := func(row int) bool { return c.distance(centre, row) <= radius }
	var inside, ownInside int
	for row := range c.X {
		if within(row) {
			inside++
		}
	}
	for _, row := range members {
		if within(row) {
			ownInside++
		}
	}
	return 3*ownInside >= 2*inside
}

// radiusHolding returns the least distance from the centre within which count of the rows lie.
func (c *Cloud) radiusHolding(centre int, rows []int, count int) float64 {
	distances := make([]float64, len(rows))
	for k, row := range rows {
		distances[k] = c.distance(centre, row)
	}
	slices.Sort(distances)
	return distances[count-1]
}

// distance is the Manhattan distance, which needs no squares and so cannot overflow.
func (c *Cloud) distance(a, b int) float64 {
	distance := math.Abs(c.X[a]-c.X[b]) + math.Abs(c.Y[a]-c.Y[b])
	if c.Z != nil {
		distance += math.Abs(c.Z[a] - c.Z[b])
	}
	return distance
}
