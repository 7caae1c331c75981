package space

import (
	"context"
	"slices"

	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/portable"
	"github.com/tsne/tsne/tsnekit/internal/engine/simd"
	"github.com/tsne/tsne/tsnekit/internal/memory"
	"github.com/tsne/tsne/tsnekit/matrix"
)

// A multiplier is a matrix X of points, as PCA needs it.
type multiplier interface {
	// subset returns the given rows of X.
	subset(rows []int) multiplier
	columns() int
	// squaredLengths returns that of each row.
	squaredLengths(ctx context.Context, pool *par.Pool) ([]float64, error)
	// times sets out to X·basis.
	times(ctx context.Context, pool *par.Pool, out, basis *matrix.Dense32) error
	// transposeTimes adds column c of Xᵀ·t to out[c].
	transposeTimes(ctx context.Context, pool *par.Pool, out [][]float64, t *matrix.Dense32) error
}

func multiplierOf(points Points) multiplier {
	if s, ok := points.(Sparse); ok {
		return &sparseMultiplier{Sparse: s}
	}
	return points.(Dense)
}

func newDense32(rows, cols int) *matrix.Dense32 {
	return &matrix.Dense32{Rows: rows, Cols: cols, Data: memory.Make[float32](rows * cols)}
}

func roundUp(n, multiple int) int { return par.Chunks(n, multiple) * multiple }

func (d Dense) columns() int { return d.Cols }

func (d Dense) subset(rows []int) multiplier { return d.Pick(rows) }

func (d Dense) squaredLengths(ctx context.Context, pool *par.Pool) ([]float64, error) {
	lengths := make([]float64, d.Rows)
	read := par.Scratch(pool, d.NewReader)
	return lengths, pool.Try(ctx, d.Rows, rowChunk(d.Cols), nil, func(worker, lo, hi int) {
		row := make([]float32, d.Cols)
		for i := lo; i < hi; i++ {
			read(worker)(row, i)
			sum := 0.0
			for _, v := range row {
				sum += float64(float64(v) * float64(v))
			}
			lengths[i] = sum
		}
	})
}

// A product is scratch for multiplying rows by panels.
type product struct {
	rows   [][]float32
	limits [simd.TileRows]float32
	sums   simd.Block
	below  [1]uint64
}

// productRows is how many rows share one reading of a panel.
const productRows = 8 * simd.TileRows

func newProduct(depth int) *product {
	return &product{rows: slices.Collect(slices.Chunk(make([]float32, productRows*depth), depth))}
}

// run multiplies the first count rows by a panel, and gives store each result.
func (p *product) run(count int, panel []float32, store func(row int, sums []float32)) {
	for first := 0; first < count; first += simd.TileRows {
		simd.Tile(simd.Product, p.sums[:], p.below[:], (*[simd.TileRows][]float32)(p.rows[first:]), &p.limits, panel)
		for r := range min(simd.TileRows, count-first) {
			store(first+r, p.sums[r*simd.Lanes:][:simd.Lanes])
		}
	}
}

func (d Dense) times(ctx context.Context, pool *par.Pool, out, basis *matrix.Dense32) error {
	panels := newDense32(par.Chunks(basis.Cols, simd.Lanes), d.Cols*simd.Lanes)
	for k := range panels.Rows {
		for j := range d.Cols {
			copy(panels.Row(k)[j*simd.Lanes:][:simd.Lanes], basis.Row(j)[k*simd.Lanes:])
		}
	}
	read := par.Scratch(pool, d.NewReader)
	scratch := par.Scratch(pool, func() *product { return newProduct(d.Cols) })
	return pool.Try(ctx, d.Rows, productRows, nil, func(worker, lo, hi int) {
		p := scratch(worker)
		for i := lo; i < hi; i++ {
			read(worker)(p.rows[i-lo], i)
		}
		for k := range panels.Rows {
			p.run(hi-lo, panels.Row(k), func(r int, sums []float32) { copy(out.Row(lo + r)[k*simd.Lanes:], sums) })
		}
	})
}

type sparseMultiplier struct {
	Sparse
	transposed *matrix.Sparse
}

func (s *sparseMultiplier) columns() int { return s.Cols }

func (s *sparseMultiplier) subset(rows []int) multiplier {
	if len(rows) == s.Rows {
		return s
	}
	part := Sparse{Sparse: &matrix.Sparse{Rows: len(rows), Cols: s.Cols, Start: []int{0}}}
	for _, i := range rows {
		columns, values := s.Row(i)
		part.Index = append(part.Index, columns...)
		part.Value = append(part.Value, values...)
		part.Start = append(part.Start, len(part.Index))
		part.Shift = append(part.Shift, s.Shift[i])
	}
	return &sparseMultiplier{Sparse: part}
}

// shifted reports whether any point has a shift.
func (s Sparse) shifted() bool {
	return slices.ContainsFunc(s.Shift, func(shift float64) bool { return shift != 0 })
}

// SquaredLength returns that of point i, whose Shift, if any, brings its mean to 0.
func (s Sparse) SquaredLength(i int) float64 {
	_, values := s.Row(i)
	return portable.Dot(values, values) - float64(float64(s.Cols)*s.Shift[i]*s.Shift[i])
}

func (s *sparseMultiplier) squaredLengths(context.Context, *par.Pool) ([]float64, error) {
	lengths := make([]float64, s.Rows)
	for i := range lengths {
		lengths[i] = s.SquaredLength(i)
	}
	return lengths, nil
}

// addRow adds factor·row to sums.
func addRow(sums []float64, factor float64, row []float32) {
	for c, v := range row[:len(sums)] {
		sums[c] += float64(factor * float64(v))
	}
}

// sparseTimes calls store with each row of s·m + shift(row)·extra.
func sparseTimes(
	ctx context.Context, pool *par.Pool, s *matrix.Sparse, m *matrix.Dense32,
	extra []float64, shift func(i int) float64, store func(i int, sums []float64),
) error {
	return pool.Try(ctx, s.Rows, 64, nil, func(_, lo, hi int) {
		sums := make([]float64, len(extra))
		for i := lo; i < hi; i++ {
			clear(sums)
			portable.AddScaled(sums, shift(i), extra)
			s.DoRowNonZero(i, func(_, j int, v float64) { addRow(sums, v, m.Row(j)) })
			store(i, sums)
		}
	})
}

func (s *sparseMultiplier) times(ctx context.Context, pool *par.Pool, out, basis *matrix.Dense32) error {
	totals := make([]float64, out.Cols)
	if s.shifted() {
		for j := range basis.Rows {
			addRow(totals, 1, basis.Row(j))
		}
	}
	shift := func(i int) float64 { return s.Shift[i] }
	return sparseTimes(ctx, pool, s.Sparse.Sparse, basis, totals, shift, func(i int, sums []float64) {
		for c, v := range sums {
			out.Row(i)[c] = float32(v)
		}
	})
}

func (s *sparseMultiplier) transposeTimes(ctx context.Context, pool *par.Pool, out [][]float64, t *matrix.Dense32) error {
	if s.transposed == nil {
		transposed, err := Transpose(ctx, pool, s.Sparse.Sparse)
		if err != nil {
			return err
		}
		s.transposed = transposed
	}
	shifted := make([]float64, len(out))
	for i, shift := range s.Shift {
		addRow(shifted, shift, t.Row(i))
	}
	return sparseTimes(ctx, pool, s.transposed, t, shifted, func(int) float64 { return 1 }, func(j int, sums []float64) {
		for c, v := range sums {
			out[c][j] += v
		}
	})
}
