package knn

import (
	"context"
	"math"
	"slices"

	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/portable"
	"github.com/tsne/tsne/tsnekit/internal/engine/simd"
	"github.com/tsne/tsne/tsnekit/internal/engine/space"
)

// Directions are the centres of spherical k-means, which cuts sparse points into cells by
// their angles. Under any metric, only the search's speed depends on how well it does that.
type directions struct {
	count, stride int       // Of the cells, and that rounded up to whole groups.
	start         []int     // Where each column's values are in sums, or notKept.
	sums          []float32 // Of each cell's members, scaled to length 1: stride values for each kept column.
	scales        []float32 // What brings each cell's sum to length 1.
}

const notKept = -1

const (
	keptColumns      = 1 << 13 // Directions have only so many columns, the commonest.
	directionSamples = 64      // For each cell.
	directionRounds  = 4
)

// newDirections finds about √n for n rows, by a few rounds of Lloyd's algorithm on a sample.
func newDirections(ctx context.Context, pool *par.Pool, points space.Sparse, rows []int) (*directions, error) {
	count := int(math.Sqrt(float64(len(rows))))
	if count > simd.Group { // A part of a group would cost as much as the whole.
		count = (count + simd.Group/2) / simd.Group * simd.Group
	}
	d := &directions{count: count, stride: simd.Group * par.Chunks(count, simd.Group), scales: make([]float32, count)}
	sample := pick(rows, portable.Sample(len(rows), count*directionSamples))
	d.keepCommonest(points, sample)
	d.moveToMeans(points, sample[:count], nil)
	for range directionRounds {
		cells, err := d.nearest(ctx, pool, points, sample)
		if err != nil {
			return nil, err
		}
		d.moveToMeans(points, sample, cells)
	}
	return d, nil
}

// keepCommonest makes room for the columns that some rows use most.
func (d *directions) keepCommonest(points space.Sparse, rows []int) {
	counts := make([]int, points.Cols)
	for _, row := range rows {
		columns, _ := points.Row(row)
		for _, column := range columns {
			counts[column]++
		}
	}
	tooFew := 1
	if len(counts) > keptColumns {
		tooFew = max(tooFew, slices.Sorted(slices.Values(counts))[len(counts)-1-keptColumns])
	}
	d.start = make([]int, points.Cols)
	size := 0
	for column, count := range counts {
		d.start[column] = notKept
		if count > tooFew {
			d.start[column] = size
			size += d.stride
		}
	}
	d.sums = make([]float32, size)
}

// moveToMeans turns each direction to that of the rows in its cell. With no cells given,
// each row has its own.
func (d *directions) moveToMeans(points space.Sparse, rows []int, cells []int32) {
	clear(d.sums)
	squares := make([]float64, d.count)
	for i, row := range rows {
		cell := i
		if cells != nil {
			cell = int(cells[i])
		}
		columns, values := points.Row(row)
		scale := inverseRoot(portable.Dot(values, values))
		for at, column := range columns {
			if d.start[column] != notKept {
				before := float64(d.sums[d.start[column]+cell])
				after := before + float64(scale*values[at])
				d.sums[d.start[column]+cell] = float32(after)
				squares[cell] += float64(after*after) - float64(before*before)
			}
		}
	}
	for cell, square := range squares {
		d.scales[cell] = float32(inverseRoot(square))
	}
}

// inverseRoot returns what scales a vector of some squared length to 1, or 0 if it is negligible.
func inverseRoot(square float64) float64 {
	if square < underflow {
		return 0
	}
	return 1 / math.Sqrt(square)
}

// nearest returns the cell of each of some rows.
func (d *directions) nearest(ctx context.Context, pool *par.Pool, points space.Sparse, rows []int) ([]int32, error) {
	cells := make([]int32, len(rows))
	rankers := par.Scratch(pool, d.newRanker)
	return cells, pool.Try(ctx, len(rows), 256, nil, func(worker, lo, hi int) {
		var entries []entry
		for i := lo; i < hi; i++ {
			entries = appendRounded(entries[:0], points, rows[i])
			cells[i] = int32(greatest(rankers(worker).similarities(entries)))
		}
	})
}

// greatest returns the place of the first greatest value.
func greatest(values []float32) (place int) {
	most := values[0]
	for at, v := range values {
		if v > most {
			place = at
			most = v
		}
	}
	return place
}

// A cellRanker compares rows with the directions, on one goroutine.
type cellRanker struct {
	*directions
	combination   simd.Combination
	zeros, scores []float32
	below         []uint64
}

func (d *directions) newRanker() *cellRanker {
	return &cellRanker{
		directions: d,
		zeros:      make([]float32, d.stride),
		scores:     make([]float32, d.stride),
		below:      make([]uint64, d.stride/simd.Group),
	}
}

// similarities returns a row's product with each direction.
func (r *cellRanker) similarities(row []entry) []float32 {
	r.combination.Reset()
	for _, e := range row {
		if r.start[e.at] != notKept {
			r.combination.Add(r.start[e.at], e.value)
		}
	}
	r.combination.Run(r.scores, r.below, r.zeros, r.sums, 0)
	for cell, scale := range r.scales {
		r.scores[cell] *= scale
	}
	return r.scores[:r.count]
}
