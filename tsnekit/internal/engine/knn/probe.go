package knn

import (
	"context"
	"slices"

	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/simd"
	"github.com/tsne/tsne/tsnekit/internal/engine/space"
)

// A sparseQuery is the state of one row's search in postings.
type sparseQuery struct {
	row, self int     // Its row among the queries, and its position or noPosition.
	length    float64 // As lengthOf gives it.
	terms     []entry // Its entries in the columns that have postings.
	place     int     // In the shuffled order, or noPosition.

	listed    []entry          // The terms whose columns have lists,
	dense     simd.Combination // and the rest of its scores.
	shortlist selector

	best selector // The nearest found, by their places in the shuffled order.
}

// A prober searches postings for a batch of queries at a time, on one goroutine. It scores
// the points, shortlists the best, and measures those.
type prober struct {
	*postings
	index   *Index
	queries space.Sparse
	batch   []*sparseQuery

	sums   []float32 // By slot. They are 0 between queries.
	scores [stretch]float32
	below  [stretch / simd.Group]uint64
	passed [256]entry

	scattered  []float32 // By column, the query that is being measured, and otherwise 0.
	runs       [][]entry
	runLengths []float64 // Of the points whose entries the runs are.
	keys       []uint64
	positions  []int32
	distances  []float32
	fetched    int32 // Of no use, but it keeps the compiler from dropping fetch's loads.
}

func (x *Index) newProber(queries space.Sparse, batchSize int) *prober {
	p := &prober{postings: x.postings, index: x, queries: queries}
	for range batchSize {
		p.batch = append(p.batch, new(sparseQuery))
	}
	p.sums = make([]float32, p.slots())
	p.scattered = make([]float32, len(p.columns))
	return p
}

// load returns a batch of count queries, given the row and position of each.
func (p *prober) load(count int, query func(i int) (row, self int)) []*sparseQuery {
	for i, q := range p.batch[:count] {
		q.row, q.self = query(i)
		q.length = lengthOf(p.queries, q.row, p.metric)
		p.setTerms(q)
		p.setDense(q)
	}
	return p.batch[:count]
}

func (p *prober) setTerms(q *sparseQuery) {
	q.terms = q.terms[:0]
	if q.self != noPosition {
		q.place = p.index.ties.placeOf(q.self)
		q.terms = append(q.terms, p.byPosition.span(q.self, q.self+1)...)
	} else {
		q.place = noPosition
		p.queries.DoRowNonZero(q.row, func(_, column int, value float64) {
			at, stored := slices.BinarySearch(p.stored, int32(column))
			if stored {
				q.terms = append(q.terms, entry{int32(at), float32(value)})
			}
		})
	}
	q.listed = q.listed[:0]
	for _, term := range q.terms {
		if p.columns[term.at].layout != withZeros {
			q.listed = append(q.listed, term)
		}
	}
}

// probeFully finds k neighbours for each query, and returns those that cannot trust them.
func (p *prober) probeFully(ctx context.Context, queries []*sparseQuery, k int) (untrusted []*sparseQuery) {
	var byBlocks []*sparseQuery
	for _, q := range queries {
		q.shortlist.reset(shortlistSize(k))
		if !p.overlapsFew(q) {
			byBlocks = append(byBlocks, q)
			continue
		}
		p.read(q.listed, 0, p.cells())
		p.offerShortest(&q.shortlist, q, func(int) bool { return false })
		p.offerOverlapping(&q.shortlist, q, q.listed)
	}
	if len(byBlocks) > 0 {
		p.offerBlocks(ctx, byBlocks)
	}
	for _, q := range queries {
		if !p.measure(q, k, nil) {
			untrusted = append(untrusted, q)
		}
	}
	return untrusted
}

// overlapsFew reports whether all of q's overlaps are in postings, and those are few.
func (p *prober) overlapsFew(q *sparseQuery) bool {
	const sumsPerPosting = 16 // A kernel looks at so many in the time that it takes to follow one.
	allListed := len(q.listed) == len(q.terms) && p.queries.Shift[q.row] == 0
	return allListed && p.postingCount(q) < p.slots()/sumsPerPosting
}

// postingCount returns how many entries the lists of q's columns have.
func (p *prober) postingCount(q *sparseQuery) (count int) {
	for _, term := range q.listed {
		count += int(p.columns[term.at].count)
	}
	return count
}

// offerBlocks takes each block in turn for all the queries, so that they share what it brings
// into the cache.
func (p *prober) offerBlocks(ctx context.Context, queries []*sparseQuery) {
	// Near points that come early leave few others to be looked at. The order changes no result.
	ownCell, _ := slices.BinarySearch(p.firstPosition[1:], queries[0].self+1)
	blocks := par.Chunks(p.cells(), p.cellsPerBlock)
	for step := 0; step < blocks && ctx.Err() == nil; step++ {
		lo := (ownCell/p.cellsPerBlock + step) % blocks * p.cellsPerBlock
		hi := min(lo+p.cellsPerBlock, p.cells())
		for _, q := range queries {
			p.read(q.listed, lo, hi)
			p.offerCells(q, lo, hi)
		}
	}
}
