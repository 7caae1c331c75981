package knn

import "slices"

const (
	nearSimilarity = 0.5 // A near cell has at least this share of the nearest one's similarity.
	mostNearShare  = 8   // With more than one point in so many near, a local probe saves nothing.

	// farCells is how many cells' worth of postings a probe reads everywhere, besides those of rare
	// columns. A cluster that got no cell is smaller than most, so its main columns fit in that.
	farCells = 8
)

// A localProber scores in full only the points of the cells near a query. The far points are
// scored by a few of its columns, and the best are measured. That finds the neighbours which
// share its rarest or largest entries, and shows whether there are many more to find.
type localProber struct {
	*prober
	ranker *cellRanker

	nearCells            []uint64 // Their keys, nearest first.
	everywhere, nearOnly []entry  // The query's listed terms, by where they are read.
	far                  selector
}

func (p *prober) locally() *localProber {
	return &localProber{prober: p, ranker: p.directions.newRanker()}
}

// probe finds k neighbours for q, and reports whether it can trust them.
func (p *localProber) probe(q *sparseQuery, k int) bool {
	points := p.chooseCells(q)
	if points <= shortlistSize(k) || points > p.index.Len()/mostNearShare {
		return false
	}
	p.divideTerms(q)
	p.read(p.everywhere, 0, p.cells())
	q.shortlist.reset(shortlistSize(k))
	for _, key := range p.nearCells {
		cell := positionOf(key)
		p.read(p.nearOnly, cell, cell+1)
		p.offerCells(q, cell, cell+1)
	}
	p.far.reset(max(k, leastJudged) / 3)
	p.offerShortest(&p.far, q, p.isNear)
	p.offerOverlapping(&p.far, q, p.everywhere)
	p.far.trim()
	return p.measure(q, k, p.far.keys)
}

// chooseCells sets the cells that are near q, and returns how many points they hold.
func (p *localProber) chooseCells(q *sparseQuery) (points int) {
	similarities := p.ranker.similarities(q.terms)
	least := nearSimilarity * similarities[greatest(similarities)]
	p.nearCells = p.nearCells[:0]
	for cell, similarity := range similarities {
		if similarity >= least {
			p.nearCells = append(p.nearCells, key(asDistance(-similarity), cell))
			points += p.firstPosition[cell+1] - p.firstPosition[cell]
		}
	}
	sortKeys(p.nearCells)
	return points
}

func (p *localProber) isNear(slot int) bool {
	return slices.ContainsFunc(p.nearCells, func(key uint64) bool {
		cell := positionOf(key)
		return p.firstSlot[cell] <= slot && slot < p.firstSlot[cell+1]
	})
}

// divideTerms chooses those that are read everywhere: the terms of rare columns, and the
// largest others for which a budget of postings is enough.
func (p *localProber) divideTerms(q *sparseQuery) {
	p.everywhere = p.everywhere[:0]
	p.nearOnly = p.nearOnly[:0]
	p.keys = p.keys[:0]
	for at, term := range q.listed {
		if p.columns[term.at].layout == listPerBlock {
			p.everywhere = append(p.everywhere, term)
		} else {
			p.keys = append(p.keys, key(magnitude(term.value), at))
		}
	}
	sortKeys(p.keys)
	budget := farCells * p.index.Len() / p.cells()
	for _, key := range slices.Backward(p.keys) {
		term := q.listed[positionOf(key)]
		count := int(p.columns[term.at].count)
		if count <= budget {
			budget -= count
			p.everywhere = append(p.everywhere, term)
		} else {
			p.nearOnly = append(p.nearOnly, term)
		}
	}
}
