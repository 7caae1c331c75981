package knn

import (
	"context"
	"sync"

	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/portable"
	"github.com/tsne/tsne/tsnekit/internal/engine/space"
	"github.com/tsne/tsne/tsnekit/matrix"
)

// A search among many sparse points has three steps. A query stops at the first whose result
// it can trust:
//
//  1. A shortcut reads few of its postings. Where the points form clusters, a local probe reads
//     those in the cells near it. Otherwise a greedy probe reads those with the largest products.
//     Either is left out unless it serves most of a sample.
//  2. A full probe reads all its columns everywhere. That is exact, but for float32's rounding.
//  3. A scan does the same in float64.

const (
	scannedPointCost = 3 // What each point costs a scan, in postings that it reads.
	termsPerPosting  = 4 // So many terms of dense distances take as long as a posting.
)

// indexSparse prepares to scan the points and, if that would be slow, to probe them.
func (x *Index) indexSparse(ctx context.Context, pool *par.Pool, points space.Sparse) (err error) {
	// Most searches by postings never scan, so the transpose waits until one does.
	x.measure = sparseMeasure(points, x.metric, sync.OnceValue(func() *matrix.Sparse {
		byColumn, _ := space.Transpose(context.Background(), par.NewPool(1), points.Sparse) // Only a context can fail it.
		return byColumn
	}))
	counts := make([]float64, points.Cols)
	for _, column := range points.Index {
		counts[column]++
	}
	rows := float64(points.Rows)
	scanCost := float64(scannedPointCost*rows) + portable.Dot(counts, counts)/rows
	if termsPerPosting*scanCost*float64(x.Len()) > QuickWork {
		x.postings, err = newPostings(ctx, pool, x, points)
	}
	return err
}

// searchSparse fills a graph with the neighbours of sparse queries.
func (x *Index) searchSparse(
	ctx context.Context, pool *par.Pool, graph *Graph, queries space.Sparse, self bool, progress func(done, total int),
) error {
	chosen, err := x.postings.shortcuts.get(graph.K, func() (shortcut, error) {
		return x.chooseShortcut(ctx, pool, graph.K)
	})
	if err != nil {
		return err
	}
	size := max(1, min(1<<14/graph.K, par.Chunks(graph.Len(), 8*pool.Workers())))
	probers := par.Scratch(pool, func() shortProber { return x.newShortProber(chosen, queries, size) })
	scanners := par.Scratch(pool, func() scanner { return x.newScanner(queries) })
	return pool.Try(ctx, graph.Len(), size, progress, func(worker, lo, hi int) {
		p := probers(worker)
		batch := p.load(hi-lo, func(i int) (row, own int) { return x.query(lo+i, self) })
		var pending []*sparseQuery
		for _, q := range batch {
			if !p.probe(q, graph.K) {
				pending = append(pending, q)
			}
		}
		for _, q := range p.probeFully(ctx, pending, graph.K) {
			if ctx.Err() != nil {
				return
			}
			q.best.reset(graph.K)
			_ = scanners(worker)(&q.best, q.row, q.self) // Sparse points are never at a bad distance.
		}
		for i, q := range batch {
			x.ties.toPositions(&q.best)
			q.best.store(graph, lo+i, false)
		}
	})
}
