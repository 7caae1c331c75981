package knn

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/portable"
	"github.com/tsne/tsne/tsnekit/internal/engine/space"
	"github.com/tsne/tsne/tsnekit/internal/testkit/fixture"
	"github.com/tsne/tsne/tsnekit/matrix"
)

// indexPostings returns an index of x that has postings, however few the rows are.
func indexPostings(t *testing.T, x *matrix.Sparse, metric space.Metric) (*Index, *space.Preprocessor) {
	t.Helper()
	defer func(work float64) { QuickWork = work }(QuickWork)
	defer func(size int) { blockPoints = size }(blockPoints)
	QuickWork = 0
	blockPoints = 1500
	ctx, pool := t.Context(), par.NewPool(0)
	in := fixture.Must(space.NewInput(ctx, pool, x))(t)
	learned := fixture.Must(space.Learn(ctx, pool, in, space.Options{Metric: metric}))(t)
	return fixture.Must(NewIndex(ctx, pool, learned, nil))(t), learned.Preprocessor
}

func denseRow(x *matrix.Sparse, i int) []float64 {
	row := make([]float64, x.Cols)
	x.DoRowNonZero(i, func(_, j int, v float64) { row[j] = v })
	return row
}

var plainDistances = map[space.Metric]func(a, b []float64) float64{
	space.Euclidean:   func(a, b []float64) float64 { return floats.Distance(a, b, 2) },
	space.Manhattan:   func(a, b []float64) float64 { return floats.Distance(a, b, 1) },
	space.Correlation: func(a, b []float64) float64 { return 1 - stat.Correlation(a, b, nil) },
	space.Cosine: func(a, b []float64) float64 {
		return 1 - floats.Dot(a, b)/floats.Norm(a, 2)/floats.Norm(b, 2)
	},
}

// recalls returns, for some points, the share of their neighbours that are no farther than
// a scan's. It checks the distances of a few against gonum's.
func recalls(t *testing.T, x *matrix.Sparse, index *Index, k int) []float64 {
	t.Helper()
	graph := fixture.Must(index.Neighbours(t.Context(), par.NewPool(0), k, nil))(t)
	var shares []float64
	for i := 0; i < index.Len(); i += 7 {
		radius := radiusOf(t, index, i, k)
		positions, values := graph.Row(i)
		if slices.Contains(positions, int32(i)) || len(slices.Compact(slices.Clone(positions))) != k {
			t.Fatalf("position %d lists %v", i, positions)
		}
		found := 0
		for at, value := range values {
			if value <= radius*tied {
				found++
			}
			if i%100 != 0 {
				continue
			}
			want := plainDistances[index.metric](denseRow(x, index.Order[i]), denseRow(x, index.Order[positions[at]]))
			if got := float64(value) * graph.Unit; !(math.Abs(got-want) <= 1e-4*want+1e-13) {
				t.Fatalf("position %d lists %d at %v, which is at %v", i, positions[at], got, want)
			}
		}
		shares = append(shares, float64(found)/float64(k))
	}
	return shares
}

// changed returns x with each entry replaced.
func changed(x *matrix.Sparse, change func(i, j int, v float64) float64) *matrix.Sparse {
	y := *x
	y.Value = nil
	for i := range x.Rows {
		x.DoRowNonZero(i, func(i, j int, v float64) { y.Value = append(y.Value, change(i, j, v)) })
	}
	return &y
}

func TestSparseSearchKeepsItsRecall(t *testing.T) {
	const n = 3000
	documents := fixture.Documents(n, 30)
	inputs := map[string]*matrix.Sparse{
		"documents": documents,
		"short":     fixture.Documents(n, 3),
		// Common words weigh nearly as much as the rest, so the largest products mislead.
		"even":   changed(documents, func(_, j int, v float64) float64 { return v * float64(3-2*min(j/20, 1)) }),
		"signed": changed(documents, func(i, j int, v float64) float64 { return v * float64(1-(i/7+j)%3/2*2) }),
		// Rows that have the first column differ by far less than float32 resolves.
		"dominated": changed(documents, func(_, j int, v float64) float64 { return v + 1e4*float64(1-min(j, 1)) }),
	}
	for name, x := range inputs {
		for _, metric := range slices.Sorted(maps.Keys(plainDistances)) {
			t.Run(fmt.Sprint(name, " ", metric), func(t *testing.T) {
				const k = 15
				index, _ := indexPostings(t, x, metric)
				shares := recalls(t, x, index, k)
				if mean, worst := stat.Mean(shares, nil), slices.Min(shares); !(mean >= 0.95 && worst >= 0.5) {
					t.Errorf("recall %v, at worst %v", mean, worst)
				}
				if name == "documents" && metric.Angular() && !index.postings.shortcuts.byK[k].local {
					t.Error("no query was probed locally")
				}
			})
		}
	}
}

// radiusOf returns the distance of a position's k-th neighbour, by a scan.
func radiusOf(t *testing.T, index *Index, position, k int) float32 {
	t.Helper()
	var best selector
	best.reset(k)
	fixture.Must(0, index.newScanner(index.Points)(&best, index.Order[position], position))(t)
	best.trim()
	return best.limit
}

// The search would hide a faulty probe, by scanning instead.
func TestFullProbesAreExact(t *testing.T) {
	const k, count = 20, 50
	signed := changed(fixture.Documents(3000, 30), func(i, j int, v float64) float64 {
		return v * float64(1-(i/7+j)%3/2*2)
	})
	// Each row shares a column with fewer than k others, so the rest of its neighbours are short rows.
	thin := &matrix.Sparse{Rows: 3000, Cols: 1000, Start: []int{0}}
	random := portable.NewRand(1)
	for i := range thin.Rows {
		thin.Index = append(thin.Index, int32(random.IntN(500)), int32(500+random.IntN(500)))
		thin.Value = append(thin.Value, float64(1+random.IntN(1000)), float64(random.IntN(1000))-499.5)
		thin.Start = append(thin.Start, 2*(i+1))
	}
	for name, x := range map[string]*matrix.Sparse{"signed": signed, "thin": thin} {
		for metric := range plainDistances {
			index, _ := indexPostings(t, x, metric)
			p := index.newProber(index.Points.(space.Sparse), count)
			batch := p.load(count, func(i int) (row, self int) { return index.query(index.Len()-1-59*i, true) })
			if few := p.overlapsFew(batch[0]); few != (x == thin && metric != space.Correlation) {
				t.Errorf("%s, %v: overlapsFew is %v", name, metric, few)
			}
			if untrusted := p.probeFully(t.Context(), batch, k); len(untrusted) > 0 {
				t.Errorf("%s, %v: %d queries would be scanned", name, metric, len(untrusted))
			}
			for _, q := range batch {
				got, want := q.best.limit, radiusOf(t, index, q.self, k)
				if !(got <= want*tied && want <= got*tied) {
					t.Errorf("%s, %v: position %d has neighbours within %v, want %v", name, metric, q.self, got, want)
				}
			}
		}
	}
}

// A topic is too small for a cell of its own, so its rows lie among those of other topics. A
// sample would miss them, so each must find out for itself that its cells are not enough.
func TestScatteredNeighboursAreFound(t *testing.T) {
	const n, k, every = 6000, 30, 151
	x := fixture.Documents(n, 30)
	marked := &matrix.Sparse{Rows: n, Cols: x.Cols, Start: []int{0}}
	for i := range n {
		columns, values := x.Row(i)
		marked.Index = append(marked.Index, columns...)
		marked.Value = append(marked.Value, values...)
		if i%every == 0 {
			marked.Index = append(marked.Index, int32(x.Cols-1))
			marked.Value = append(marked.Value, 8)
		}
		marked.Start = append(marked.Start, len(marked.Index))
	}
	index, _ := indexPostings(t, marked, space.Cosine)
	graph := fixture.Must(index.Neighbours(t.Context(), par.NewPool(0), k, nil))(t)
	if !index.postings.shortcuts.byK[k].local {
		t.Fatal("no query was probed locally")
	}
	for row := 0; row < n; row += every {
		_, found := graph.Row(index.Positions[row])
		radius := radiusOf(t, index, index.Positions[row], k)
		if !(slices.Max(found) <= radius*tied) {
			t.Errorf("row %d has neighbours at %v, but its true ones are within %v", row, found, radius)
		}
	}
}

func TestRowsWithoutClustersAreSearchedExactly(t *testing.T) {
	const k = 15
	random := portable.NewRand(1)
	noise := mat.NewDense(2000, 500, nil)
	noise.Apply(func(_, _ int, _ float64) float64 { return float64(random.IntN(1000)) }, noise)
	x := fixture.Sparse(noise, func(v float64) bool { return v < 40 })
	index, _ := indexPostings(t, x, space.Cosine)
	if worst := slices.Min(recalls(t, x, index, k)); worst != 1 || index.postings.shortcuts.byK[k] != (shortcut{}) {
		t.Errorf("recall %v at worst, and shortcuts %v", worst, index.postings.shortcuts.byK)
	}
}

func TestScoresKeepTheirOrderAsDistances(t *testing.T) {
	scores := []float32{-1e30, -1, -1e-30, 0, 1e-30, 1, 1e37}
	for at, score := range scores {
		distance := asDistance(score)
		above := scoreAbove(distance)
		if !(distance >= 0 && score < above && asDistance(above) > distance) {
			t.Errorf("%v is as %v, above which is %v", score, distance, above)
		}
		if at > 0 && !(scoreAbove(asDistance(scores[at-1])) < score) {
			t.Errorf("%v is not above %v", score, scores[at-1])
		}
	}
}

func TestSparseSearchForFewAndForAll(t *testing.T) {
	x := fixture.Documents(700, 10)
	index, _ := indexPostings(t, x, space.Cosine)
	for _, k := range []int{1, 2, index.Len() - 1} {
		if mean := stat.Mean(recalls(t, x, index, k), nil); !(mean >= 0.95) {
			t.Errorf("k %d: recall %v", k, mean)
		}
	}
}

// Rows that share no column with any other are equally far from all.
func TestSparseTiesFollowTheShuffle(t *testing.T) {
	const k = 5
	x := fixture.Documents(3000, 30)
	index, preprocessor := indexPostings(t, x, space.Cosine)
	alien := oneRow(x.Cols, []int32{int32(x.Cols - 1)}, []float64{1})
	got := searchFor(t, index, preprocessor, alien, k).Index
	want := slices.Sorted(slices.Values(index.ties.positions[:k]))
	if !slices.Equal(got, want) {
		t.Errorf("the neighbours are %v, want %v", got, want)
	}
}

func oneRow(cols int, columns []int32, values []float64) *matrix.Sparse {
	return &matrix.Sparse{Rows: 1, Cols: cols, Start: []int{0, len(values)}, Index: columns, Value: values}
}

func searchFor(t *testing.T, index *Index, preprocessor *space.Preprocessor, x *matrix.Sparse, k int) *Graph {
	t.Helper()
	ctx, pool := t.Context(), par.NewPool(0)
	in := fixture.Must(space.NewInput(ctx, pool, x))(t)
	queries := fixture.Must(preprocessor.Apply(ctx, pool, in))(t)
	return fixture.Must(index.Search(ctx, pool, queries, k, nil))(t)
}

func TestNewSparseRowsDoNotDependOnTheirBatch(t *testing.T) {
	t.Run("local", func(t *testing.T) { searchAloneAndTogether(t, fixture.Documents(3000, 30)) })
	t.Run("greedy", func(t *testing.T) {
		affordGreed(t)
		searchAloneAndTogether(t, fixture.Phrases(3000, 16))
	})
}

func searchAloneAndTogether(t *testing.T, x *matrix.Sparse) {
	t.Helper()
	const k = 10
	index, preprocessor := indexPostings(t, x, space.Cosine)
	together := searchFor(t, index, preprocessor, x, k)
	for i := 0; i < x.Rows; i += 37 {
		columns, values := x.Row(i)
		alone := searchFor(t, index, preprocessor, oneRow(x.Cols, columns, values), k)
		positions, distances := together.Row(i)
		if !slices.Equal(alone.Index, positions) || !slices.Equal(alone.Value, distances) {
			t.Fatalf("row %d finds %v alone, and %v among others", i, alone.Index, positions)
		}
		at := slices.Index(positions, int32(index.Positions[i]))
		if at < 0 || distances[at] != 0 {
			t.Fatalf("row %d does not find itself at 0, but %v at %v", i, positions, distances)
		}
	}
}

func TestCancelledSparseSearchLeavesNoCalibration(t *testing.T) {
	index, _ := indexPostings(t, fixture.Documents(700, 10), space.Cosine)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := index.Neighbours(ctx, par.NewPool(0), 5, nil)
	if !errors.Is(err, context.Canceled) || len(index.postings.shortcuts.byK) > 0 {
		t.Errorf("error %v, calibrations %v", err, index.postings.shortcuts.byK)
	}
}
