package knn

import "github.com/tsne/tsne/tsnekit/internal/engine/space"

// A greedyProber serves points that form no clusters, such as short texts. It reads a query's
// largest products and measures the points that have most from them. It goes on in rounds, each of
// which adds half again to the work, until one finds few new neighbours.
type greedyProber struct {
	*prober
	partials partials
	impacts  *impacts
	settled  float64 // A round that finds at most this share of the neighbours is the last.
}

const (
	productsPerMeasured = 40 // Reading so many takes about as long as measuring a point.

	// leastGreedy is the fewest neighbours that a probe looks for. With fewer, too many rounds
	// would find none by luck.
	leastGreedy = 64
)

func (p *prober) greedily(index *impacts, settled float64) *greedyProber {
	return &greedyProber{prober: p, partials: partials{sums: p.sums}, impacts: index, settled: settled}
}

// probe finds k neighbours for q, and reports whether it can trust them.
func (p *greedyProber) probe(q *sparseQuery, k int) bool {
	affordable := p.affordable(q, k)
	judged := max(k, leastGreedy)
	if affordable < leastGreedyWork(k) {
		return false
	}
	p.scatter(q)
	defer p.unscatter(q)
	p.partials.begin(q, p.impacts)
	defer p.partials.end()
	q.best.reset(judged)
	p.measureShort(q)

	measured := 0
	for total := grown(judged); total <= affordable; total = grown(total) {
		p.partials.readUpTo(productsPerMeasured * total)
		positions, enough := p.partials.take(total - measured)
		if !enough {
			return false
		}
		measured = total
		gained := p.improve(q, positions)
		if float64(gained) <= p.settled*float64(judged) && p.standOut(q) {
			q.best.k = k
			q.best.trim()
			return true
		}
	}
	return false
}

// standOut reports whether q's neighbours overlap it by far more than a point is likely to in the
// products that are still unread. If not, as when common words weigh much, a round may have found
// nothing only because the nearest points are not yet touched.
func (p *greedyProber) standOut(q *sparseQuery) bool {
	const deviations = 10
	squared := float64(q.best.limit)
	if p.metric == space.Euclidean {
		squared = float64(squared * squared)
	}
	least := (q.length + p.impacts.length - squared) / 2
	mean, deviation := p.partials.unreadOverlap(p.index.Len())
	return least > mean+float64(deviations*deviation)
}

func grown(work int) int { return work * 3 / 2 }

// leastGreedyWork returns how many points are measured in the two rounds that any probe takes.
func leastGreedyWork(k int) int { return grown(grown(max(k, leastGreedy))) }

// LeastAffordable is how many points a greedy probe may always measure. Tests raise it to reach
// that probe with few points.
var LeastAffordable = 0

// affordable returns how many points a greedy probe for k neighbours may measure before a full
// one would have been quicker. The costs are roughly in nanoseconds.
func (p *prober) affordable(q *sparseQuery, k int) int {
	postings := p.postingCount(q)
	denseTerms := len(q.terms) - len(q.listed)
	full := postings + p.slots()*(8+denseTerms)/32
	if p.overlapsFew(q) {
		full = 4 * postings
	}
	entriesPerPoint := len(p.byPosition.entries) / p.index.Len()
	perMeasured := 2*productsPerMeasured + entriesPerPoint
	return max(LeastAffordable, shortlistSize(k)+full/perMeasured)
}

// measureShort offers q the short points, which may be near it whatever they share with it. It keeps
// those, and q itself, out of the rounds.
func (p *greedyProber) measureShort(q *sparseQuery) {
	if q.self != noPosition {
		p.partials.exclude(int32(q.self))
	}
	p.improve(q, p.partials.exclude(p.impacts.short...))
}

// improve offers q some points, and returns how many of them are now among its best.
func (p *greedyProber) improve(q *sparseQuery, positions []int32) (gained int) {
	p.keys = p.keys[:0]
	for at, distance := range p.distancesTo(q, positions) {
		if distance <= q.best.limit {
			place := p.index.ties.placeOf(int(positions[at]))
			p.keys = append(p.keys, key(distance, place))
			q.best.offer(distance, place)
		}
	}
	q.best.trim()
	for _, key := range p.keys {
		if key <= q.best.bound {
			gained++
		}
	}
	return gained
}
