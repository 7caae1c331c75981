package knn

import (
	"context"
	"math"
	"slices"

	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/space"
)

// Impacts are an inverted index in which each column lists its largest entries first, so that a
// query can read what matters most and stop at any time. That is impact ordering (Manning, Raghavan
// and Schütze 2008, section 7.1.5). The entries are by position, and have lost their signs.
type impacts struct {
	lists
	length float64 // Of nearly all the points,
	short  []int32 // and the positions of those that are shorter.
}

// shortPoints returns those that are shorter than the rest, and whether they are few. Only then do
// products rank the other points as distances do. An empty document is such a point.
func (p *postings) shortPoints() (positions []int32, few bool) {
	const most = 8
	usual := 0.999 * slices.Max(p.lengths)
	for position, length := range p.lengths {
		if length < usual {
			positions = append(positions, int32(position))
		}
	}
	return positions, len(positions) <= most && p.metric != space.Manhattan
}

// newImpacts sorts a copy of the postings of x.
func newImpacts(ctx context.Context, pool *par.Pool, x *Index, short []int32) (*impacts, error) {
	p := x.postings
	start := make([]int, len(p.columns)+1)
	for at, c := range p.columns {
		start[at+1] = start[at] + int(c.count)
	}
	sorted := &impacts{lists{make([]entry, len(p.byPosition.entries)), start}, slices.Max(p.lengths), short}
	return sorted, pool.Try(ctx, len(p.columns), 16, nil, func(_, lo, hi int) {
		var keys []uint64
		for column := lo; column < hi; column++ {
			keys = keys[:0]
			p.eachEntry(int32(column), func(e entry) {
				position := x.ties.positions[p.places[e.at]]
				keys = append(keys, key(magnitude(e.value), int(position)))
			})
			sortKeys(keys)
			list := sorted.span(column, column+1)
			for at, key := range keys {
				list[len(keys)-1-at] = entry{int32(positionOf(key)), distanceOf(key)}
			}
		}
	})
}

func magnitude(v float32) float32 { return float32(math.Abs(float64(v))) }
