package knn

import (
	"context"
	"slices"

	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/portable"
	"github.com/tsne/tsne/tsnekit/internal/engine/space"
)

// A shortcut is the probe that sparse queries try before a full one, if any.
type shortcut struct {
	local   bool
	impacts *impacts // With these, it is greedy,
	settled float64  // and this says when it stops.
}

// A shortProber has a shortcut's probe, which finds k neighbours for q and reports whether it can
// trust them.
type shortProber struct {
	*prober
	probe func(q *sparseQuery, k int) bool
}

func (x *Index) newShortProber(s shortcut, queries space.Sparse, batchSize int) shortProber {
	p := x.newProber(queries, batchSize)
	switch {
	case s.local:
		return shortProber{p, p.locally().probe}
	case s.impacts != nil:
		return shortProber{p, p.greedily(s.impacts, s.settled).probe}
	}
	return shortProber{p, func(*sparseQuery, int) bool { return false }}
}

// leastServed is the share of a sample that must trust a shortcut. Where fewer do, it saves
// little, and too many of the rest would trust it wrongly.
const leastServed = 0.75

// chooseShortcut returns the quickest that serves a sample of the indexed points.
func (x *Index) chooseShortcut(ctx context.Context, pool *par.Pool, k int) (shortcut, error) {
	sample := portable.Sample(x.Len(), calibrationQueries)
	local := shortcut{local: true}
	served, recall, err := x.try(ctx, pool, local, sample, k)
	if err != nil || served >= leastServed && recall >= wantedRecall {
		return local, err
	}
	short, few := x.postings.shortPoints()
	if !few || !x.canAffordGreed(sample, k) {
		return shortcut{}, nil
	}
	sorted, err := newImpacts(ctx, pool, x, short)
	if err != nil {
		return shortcut{}, err
	}
	for _, settled := range []float64{0.07, 0.04, 0.02} { // Each finds more than the last, and serves fewer.
		greedy := shortcut{impacts: sorted, settled: settled}
		served, recall, err := x.try(ctx, pool, greedy, sample, k)
		if err != nil || served < leastServed {
			return shortcut{}, err
		}
		if recall >= wantedRecall {
			return greedy, nil
		}
	}
	return shortcut{}, nil
}

// canAffordGreed reports whether most of a sample have time for more than the shortest greedy probe.
// Otherwise its index is not worth building.
func (x *Index) canAffordGreed(sample []int, k int) bool {
	p := x.newProber(x.Points.(space.Sparse), len(sample))
	able := 0
	for _, q := range p.load(len(sample), func(i int) (row, own int) { return x.query(sample[i], true) }) {
		if p.affordable(q, k) >= grown(leastGreedyWork(k)) {
			able++
		}
	}
	return float64(able) >= leastServed*float64(len(sample))
}

// try returns the share of a sample of positions that trust a shortcut to k neighbours, and their recall.
func (x *Index) try(
	ctx context.Context, pool *par.Pool, s shortcut, sample []int, k int,
) (served, recall float64, err error) {
	recalls := make([]float64, len(sample)) // They stay -1 for those that do not trust the probe.
	probers := par.Scratch(pool, func() shortProber { return x.newShortProber(s, x.Points.(space.Sparse), 1) })
	err = pool.Try(ctx, len(sample), 1, nil, func(worker, i, _ int) {
		p := probers(worker)
		batch := p.load(1, func(int) (row, own int) { return x.query(sample[i], true) })
		recalls[i] = -1
		if !p.probe(batch[0], k) {
			return
		}
		found := slices.Clone(batch[0].best.keys)
		if len(p.probeFully(ctx, batch, k)) == 0 {
			radius := batch[0].best.limit * tied
			found = slices.DeleteFunc(found, func(key uint64) bool { return distanceOf(key) > radius })
			recalls[i] = float64(len(found)) / float64(k)
		}
	})
	var count, total float64
	for _, recall := range recalls {
		if recall >= 0 {
			count++
			total += recall
		}
	}
	return count / float64(len(sample)), total / count, err
}
