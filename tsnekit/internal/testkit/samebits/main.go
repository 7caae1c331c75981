// Samebits prints a hash of the result of every method and kind of input. Its test
// builds it for each platform and requires the same output from all.
package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"log"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/tsne/tsne/tsnekit"
	"github.com/tsne/tsne/tsnekit/dataset"
	"github.com/tsne/tsne/tsnekit/internal/engine/knn"
	"github.com/tsne/tsne/tsnekit/internal/engine/simd"
	"github.com/tsne/tsne/tsnekit/internal/testkit/fixture"
	"github.com/tsne/tsne/tsnekit/quality"
	"github.com/tsne/tsne/tsnekit/sweep"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func hash(values ...any) uint32 {
	var all []byte
	for _, v := range values {
		all = must(binary.Append(all, binary.LittleEndian, v))
	}
	return crc32.ChecksumIEEE(all)
}

// widened returns a start so large that the grid needs near pairs, with a runaway.
func widened(n, dims int) *mat.Dense {
	start := tsnekit.UniformStart(n, dims, 1)
	start.Scale([]float64{1: 3000, 2: 60, 3: 30}[dims], start)
	start.Set(0, 0, 1e5)
	return start
}

type options = tsnekit.Options

// A fit is one case. A wide one has its points spread out by hand, since Fit would
// shrink such a start.
type fit struct {
	name string
	x    mat.Matrix
	opts options
	wide bool
}

func fits(ctx context.Context, small *mat.Dense) []fit {
	large, _ := dataset.Noise(9000, 6, 1)
	wide, _ := fixture.Clusters(400, 170)
	sparse := fixture.Sparse(small, func(v float64) bool { return math.Abs(v) > 4 })
	graph := must(tsnekit.FindNeighbours(ctx, small, 202, options{}))
	var counts, flags mat.Dense
	counts.Apply(func(_, _ int, v float64) float64 { return math.Round(max(0, v)) }, small)
	flags.Apply(func(_, _ int, v float64) float64 { return math.Round(v / 6) }, small)
	firstColumn := func(a, b []float64) float64 { return math.Abs(a[0] - b[0]) }
	return []fit{
		{"approximate neighbours", large, options{Perplexity: 4}, false},
		{"coded neighbours", wide, options{Metric: tsnekit.Cosine}, false},
		{"exact", small, options{Method: tsnekit.Exact, Start: tsnekit.StartPhyllotaxis}, false},
		{"all pairs in 1-D", small, options{Dims: 1, Start: tsnekit.StartGaussian, Metric: tsnekit.Manhattan}, false},
		{"all pairs in 3-D", small, options{Dims: 3, Perplexities: []float64{3, 20}, Standardise: true, PCA: 5}, false},
		{"heavy tails", small, options{DegreesOfFreedom: 0.5, Metric: tsnekit.Cosine, Standardise: true}, false},
		{"grid in 1-D", small, options{Method: tsnekit.Grid, Dims: 1}, true},
		{"grid in 2-D", small, options{Method: tsnekit.Grid, Dims: 2, DegreesOfFreedom: 2}, true},
		{"grid in 3-D", small, options{Method: tsnekit.Grid, Dims: 3}, true},
		{"given start", small, options{StartMap: widened(203, 2)}, false},
		{"sparse", sparse, options{Metric: tsnekit.Correlation}, false},
		{"approximate sparse neighbours", fixture.Documents(3000, 30),
			options{Metric: tsnekit.Cosine, Perplexity: 3}, false},
		{"greedy sparse neighbours", fixture.Phrases(2000, 16), options{Metric: tsnekit.Cosine, Perplexity: 3}, false},
		{"sparse, reduced", sparse, options{Standardise: true, PCA: 4}, false},
		{"counts", fixture.Sparse(&counts, func(v float64) bool { return v != 0 }),
			options{Prepare: "normalise,log1p,variable=12", PCA: 4}, false},
		{"arcsinh", small, options{Prepare: "arcsinh=5"}, false},
		{"identical rows", &flags, options{}, false},
		{"graph", graph, options{Metric: tsnekit.Precomputed}, false},
		{"function", small, options{Distance: firstColumn}, false},
	}
}

func (f fit) run(ctx context.Context) *tsnekit.Model {
	f.opts.Schedule = []tsnekit.Phase{
		{Iterations: 8, Exaggeration: 4, Momentum: 0.5},
		{Iterations: 22, Exaggeration: 1, Momentum: 0.8, MaxStep: 1},
	}
	o := must(tsnekit.NewOptimiser(ctx, f.x, f.opts))
	if f.wide {
		n, _ := f.x.Dims()
		must(0, o.SetMap(widened(n, f.opts.Dims)))
	}
	for done, err := range o.Steps(ctx) {
		must(done, err)
	}
	return o.Model()
}

func main() {
	fmt.Println("kernels:", simd.Name())
	knn.QuickWork = 1e7
	knn.LeastAffordable = 1000
	ctx := context.Background()
	small, labels := fixture.Clusters(203, 21)
	for _, f := range fits(ctx, small) {
		model := f.run(ctx)
		var file bytes.Buffer
		must(model.WriteTo(&file))
		_, cols := f.x.Dims()
		first := mat.NewDense(19, cols, nil)
		first.Copy(f.x)
		placed := must(model.Place(ctx, first, tsnekit.TransformOptions{}))
		fmt.Printf("%s: map %08x, model %08x, places %08x\n", f.name, hash(model.Map.RawMatrix().Data, model.KL),
			hash(file.Bytes()[:file.Len()-4]), hash(placed.Map.RawMatrix().Data, placed.Novelty))
	}
	brief := options{Schedule: []tsnekit.Phase{{Iterations: 30, Exaggeration: 1}}}
	last := must(sweep.Run(ctx, small, sweep.Options{Fit: brief, Seeds: []uint64{1, 2}}))[1].Map
	r := must(quality.Score(ctx, small, last, quality.Options{Labels: labels}))
	fmt.Printf("sweep: map %08x, scores %08x\n", hash(last.RawMatrix().Data),
		hash(r.KL, r.Trustworthiness, r.Continuity, r.Spearman, r.Recall, *r.LabelAgreement, r.Points, r.LabelShare))
}
