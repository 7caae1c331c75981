package knn

import (
	"math"

	"github.com/tsne/tsne/tsnekit/internal/engine/space"
)

// leastJudged is the fewest neighbours by which a result is judged. With fewer, too many
// poor ones would pass by luck.
const leastJudged = 32

// strayShare is how many of a trusted result's neighbours may turn up where none was expected.
const strayShare = 0.05

// Distances within this factor of each other may differ by rounding alone.
const tied = 1 + 1e-5

// shortlistSize has a few points to spare, which show whether float32 could rank them.
func shortlistSize(k int) int { return max(k, leastJudged)*9/8 + 4 }

// measure takes the k nearest from q's shortlist and the keys of any far points, and reports
// whether they can be trusted.
func (p *prober) measure(q *sparseQuery, k int, far []uint64) bool {
	judged := max(k, leastJudged)
	q.shortlist.trim()
	near := q.shortlist.keys
	if len(near) < q.shortlist.k {
		return false
	}
	selectNth(near, judged)

	p.scatter(q)
	q.best.reset(judged)
	p.measureAll(q, near)
	p.measureAll(q, far)
	p.unscatter(q)
	q.best.trim()

	strays := 0
	for _, key := range near[judged:] { // Neighbours here show that float32 cannot rank the points.
		if distanceOf(key)*tied < q.best.limit {
			strays++
		}
	}
	for _, key := range far { // Those here show that the near cells miss others too.
		if key <= q.best.bound {
			strays++
		}
	}
	q.best.k = k
	q.best.trim()
	return float64(strays) <= strayShare*float64(judged)
}

// scatter makes q the query that is being measured.
func (p *prober) scatter(q *sparseQuery) {
	for _, term := range q.terms {
		p.scattered[term.at] = term.value
	}
}

func (p *prober) unscatter(q *sparseQuery) {
	for _, term := range q.terms {
		p.scattered[term.at] = 0
	}
}

// measureAll replaces the scores in a shortlist's keys by distances, and offers those to q.
func (p *prober) measureAll(q *sparseQuery, keys []uint64) {
	p.positions = p.positions[:0]
	for _, listed := range keys {
		p.positions = append(p.positions, p.index.ties.positions[positionOf(listed)])
	}
	for at, distance := range p.distancesTo(q, p.positions) {
		place := positionOf(keys[at])
		keys[at] = key(distance, place)
		q.best.offer(distance, place)
	}
}

// distancesTo returns those from q, which must be scattered, to some points. It loads all that it
// needs of them first, so that the loads do not wait for each other.
func (p *prober) distancesTo(q *sparseQuery, positions []int32) []float32 {
	p.runs = p.runs[:0]
	p.runLengths = p.runLengths[:0]
	for _, position := range positions {
		p.runs = append(p.runs, p.byPosition.span(int(position), int(position)+1))
		p.runLengths = append(p.runLengths, p.lengths[position])
	}
	p.fetch(p.runs)
	p.distances = p.distances[:0]
	for at, position := range positions {
		p.distances = append(p.distances, p.distance(q, int(position), p.runs[at], p.runLengths[at]))
	}
	return p.distances
}

// A distance is found again from the unrounded points where the rounding of the entries
// would show: if it is a small share of the two lengths, or their products may underflow.
const (
	cancellation = 1.0 / 64
	underflow    = 1e-30
)

// distance returns that from q to one point, given its entries and length.
func (p *prober) distance(q *sparseQuery, position int, entries []entry, length float64) float32 {
	overlap := overlapOf(p.scattered, entries, p.metric == space.Manhattan)
	shift := p.queries.Shift[q.row]
	if shift != 0 {
		overlap -= float64(float64(p.queries.Cols) * shift * p.shifts[position])
	}
	distance := fromOverlap(overlap, q.length, length, false)
	if distance < float64(cancellation*(q.length+length))+underflow {
		distance = p.index.sparseTerms(p.queries, q.row, p.index.Points.(space.Sparse), p.index.Order[position])
	}
	if p.metric == space.Euclidean {
		distance = math.Sqrt(distance)
	}
	return narrow(distance)
}

// overlapOf returns that of a point's list with a query that is given by column.
func overlapOf(dense []float32, list []entry, manhattan bool) float64 {
	sum := 0.0
	if manhattan {
		for _, e := range list {
			sum += sharedLength(float64(dense[e.at]), float64(e.value))
		}
		return sum
	}
	product := func(e entry) float32 { return float32(dense[e.at] * e.value) }
	for ; len(list) >= 4; list = list[4:] {
		sum += float64((product(list[0]) + product(list[1])) + (product(list[2]) + product(list[3])))
	}
	for _, e := range list {
		sum += float64(product(e))
	}
	return sum
}
