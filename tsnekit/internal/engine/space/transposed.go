package space

import (
	"context"

	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/simd"
	"github.com/tsne/tsne/tsnekit/matrix"
)

// The product of dense points' transpose with a matrix is a sum over batches of rows. A task finds
// one batch's part of one patch of the result. The parts are added in the order of the rows, so it
// does not matter how many batches are under way at once.
const (
	batchRows   = 256
	patchPanels = 8 // A patch has so many panels of columns, and productRows rows.
)

// A batch is some rows of the points, and their part of the product.
type batch struct {
	panels *matrix.Dense32 // A row for each Lanes columns of the points.
	part   *matrix.Dense32
}

func (d Dense) transposeTimes(ctx context.Context, pool *par.Pool, out [][]float64, t *matrix.Dense32) error {
	panels := par.Chunks(d.Cols, simd.Lanes)
	down, across := par.Chunks(len(out), productRows), par.Chunks(panels, patchPanels)
	patches := down * across
	batches := make([]batch, par.Chunks(2*pool.Workers(), patches))
	for at := range batches {
		batches[at] = batch{newDense32(panels, batchRows*simd.Lanes), newDense32(len(out), panels*simd.Lanes)}
	}
	read := par.Scratch(pool, d.NewReader)
	rows := par.Scratch(pool, func() []float32 { return make([]float32, panels*simd.Lanes) })
	scratch := par.Scratch(pool, func() *product { return newProduct(batchRows) })

	for first := 0; first < d.Rows && ctx.Err() == nil; first += len(batches) * batchRows {
		count := min(len(batches)*batchRows, d.Rows-first)
		filled := batches[:par.Chunks(count, batchRows)]
		pool.Run(count, 4, func(worker, lo, hi int) {
			for i := lo; i < hi; i++ {
				read(worker)(rows(worker)[:d.Cols], first+i)
				to := filled[i/batchRows].panels
				simd.Move(to.Data[i%batchRows*simd.Lanes:], to.Cols, rows(worker), simd.Lanes, panels)
			}
		})
		pool.Run(len(filled)*patches, 1, func(worker, task, _ int) {
			at, patch := task/patches, task%patches
			lo := first + at*batchRows
			hi := min(lo+batchRows, d.Rows)
			factors := matrix.Dense32{Rows: hi - lo, Cols: t.Cols, Data: t.Data[lo*t.Cols : hi*t.Cols]}
			filled[at].multiply(scratch(worker), &factors, patch%down*productRows, patch/down*patchPanels)
		})
		pool.Run(len(out)*across, 4, func(_, lo, hi int) {
			for strip := lo; strip < hi; strip++ {
				row, left := strip%len(out), strip/len(out)*patchPanels*simd.Lanes
				sums := out[row][left:min(left+patchPanels*simd.Lanes, d.Cols)]
				for _, b := range filled {
					addRow(sums, 1, b.part.Row(row)[left:])
				}
			}
		})
	}
	return ctx.Err()
}

// multiply sets the patch of the batch's part that begins at a row and a panel. The factors are the
// batch's rows of the other matrix.
func (b batch) multiply(p *product, factors *matrix.Dense32, top, firstPanel int) {
	height := min(productRows, b.part.Rows-top)
	for r, row := range p.rows[:height] {
		for i := range factors.Rows {
			row[i] = factors.Data[i*factors.Cols+top+r]
		}
		clear(row[factors.Rows:])
	}
	for k := firstPanel; k < min(firstPanel+patchPanels, b.panels.Rows); k++ {
		p.run(height, b.panels.Row(k), func(r int, sums []float32) { copy(b.part.Row(top + r)[k*simd.Lanes:], sums) })
	}
}
