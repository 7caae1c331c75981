package knn

import (
	"context"
	"slices"

	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/simd"
	"github.com/tsne/tsne/tsnekit/internal/engine/space"
)

// An entry is a stored value, rounded, and where it is in its list: a column in a point's
// list, and a slot in a column's.
type entry struct {
	at    int32
	value float32
}

func appendRounded(entries []entry, points space.Sparse, row int) []entry {
	columns, values := points.Row(row)
	for at, column := range columns {
		entries = append(entries, entry{column, float32(values[at])})
	}
	return entries
}

// Lists are runs of entries, end to end.
type lists struct {
	entries []entry
	start   []int // Of each list, and the end of the last.
}

// span returns the lists from lo up to hi.
func (l *lists) span(lo, hi int) []entry { return l.entries[l.start[lo]:l.start[hi]] }

// Postings are an inverted index: they list, for each column, the points that store a value
// in it. Points are in the order of their cells. Each has a slot, which is its position
// once every cell is padded to whole groups. Consecutive cells form a block, whose
// scores fit in the cache.
type postings struct {
	metric     space.Metric
	directions *directions
	stored     []int32  // The columns in which something is stored. Only these are numbered,
	columns    []column // and described.

	byPosition lists
	lengths    []float64 // By position, as lengthOf gives them,
	shifts     []float64 // and the points' shifts.

	firstPosition, firstSlot []int    // Of each cell, and the end of the last.
	places                   []int32  // In the shuffled order, by slot.
	shortest                 []uint64 // The slots' keys, by ascending length.
	cellsPerBlock            int

	byColumn lists
	dense    []float32 // Whole columns, by slot.

	shortcuts calibrations[shortcut]
}

// newPostings indexes the points of x, and puts them in the order of their cells.
func newPostings(ctx context.Context, pool *par.Pool, x *Index, points space.Sparse) (*postings, error) {
	compact, stored := points.Compact()
	p := &postings{metric: x.metric, stored: stored}
	err := p.cutIntoCells(ctx, pool, x, compact)
	if err != nil {
		return nil, err
	}
	n := x.Len()
	start := make([]int, n+1)
	for position, row := range x.Order {
		start[position+1] = start[position] + points.Start[row+1] - points.Start[row]
	}
	p.byPosition = lists{make([]entry, start[n]), start}
	p.lengths = make([]float64, n)
	p.shifts = make([]float64, n)
	err = pool.Try(ctx, n, 256, nil, func(_, lo, hi int) {
		for position := lo; position < hi; position++ {
			row := x.Order[position]
			p.lengths[position] = lengthOf(points, row, x.metric)
			p.shifts[position] = points.Shift[row]
			appendRounded(p.byPosition.span(position, position+1)[:0], compact, row)
		}
	})
	if err != nil {
		return nil, err
	}
	p.layOutColumns()
	p.fillSlots(x.ties)
	return p, p.fillColumns(ctx, pool)
}

func (p *postings) cells() int { return p.directions.count }

func (p *postings) slots() int { return p.firstSlot[p.cells()] }

// cutIntoCells sets the order of x, and where each cell begins.
func (p *postings) cutIntoCells(ctx context.Context, pool *par.Pool, x *Index, compact space.Sparse) (err error) {
	p.directions, err = newDirections(ctx, pool, compact, x.Order)
	if err != nil {
		return err
	}
	cells, err := p.directions.nearest(ctx, pool, compact, x.Order)
	if err != nil {
		return err
	}
	places, start, err := par.Group(ctx, pool, cells, p.cells())
	if err != nil {
		return err
	}
	x.Order = pick(x.Order, places)
	x.ties = newShuffle(places)
	p.firstPosition = start
	p.firstSlot = make([]int, len(start))
	for cell := range p.cells() {
		p.firstSlot[cell+1] = p.firstSlot[cell] + simd.Group*par.Chunks(start[cell+1]-start[cell], simd.Group)
	}
	return nil
}

// tieBreak, times a point's place in the shuffled order, is added to its length. Without it,
// all points of the least length that share no column with a query would have one score, and
// each would have to be looked at.
const tieBreak = 0x1p-80

// fillSlots sets all that is by slot, but for the input's columns.
func (p *postings) fillSlots(ties *shuffle) {
	p.places = make([]int32, p.slots())
	lengths := p.dense[lengthColumn*p.slots():][:p.slots()]
	for slot := range lengths {
		lengths[slot] = Missing // The padding stays out of every shortlist.
	}
	shortest := narrow(slices.Min(p.lengths))
	p.eachPoint(0, p.cells(), func(_, position, slot int) {
		place := ties.places[position]
		p.places[slot] = place
		excess := float32((narrow(p.lengths[position]) - shortest) / 2)
		lengths[slot] = excess + float32(tieBreak*float32(place))
		p.dense[shiftColumn*p.slots()+slot] = float32(p.shifts[position])
		p.shortest = append(p.shortest, key(lengths[slot], slot))
	})
	slices.Sort(p.shortest)
}

// eachPoint visits those of the cells from lo up to hi.
func (p *postings) eachPoint(lo, hi int, visit func(cell, position, slot int)) {
	for cell := lo; cell < hi; cell++ {
		for at := range p.firstPosition[cell+1] - p.firstPosition[cell] {
			visit(cell, p.firstPosition[cell]+at, p.firstSlot[cell]+at)
		}
	}
}
