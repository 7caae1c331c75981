package prepare

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sort"

	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/portable"
)

// meanBins is the number of groups into which columns are put by their means.
const meanBins = 20

// A candidate is a column that is not constant.
type candidate struct {
	column     int
	dispersion float64 // log(variance / mean)
	score      float64 // The dispersion's z-score among columns of a similar mean.
}

// variableColumns returns, ascending, at most count columns with the highest
// normalised dispersion once each row is scaled to add up to total.
//
// A count's variance grows with its mean, so a column is compared only with
// others of a similar mean. This is the "seurat" flavour of scanpy's
// highly_variable_genes, which also measures the values before the logarithm.
func variableColumns(ctx context.Context, pool *par.Pool, raw *rawRows, total float64, count int) ([]int, error) {
	means, variances, err := columnMoments(ctx, pool, raw, total)
	if err != nil {
		return nil, err
	}
	var candidates []candidate
	for _, bin := range binByMean(means, variances) {
		scoreBin(bin)
		candidates = append(candidates, bin...)
	}
	if len(candidates) == 0 {
		return nil, errors.New("no column varies from row to row, so there are no variable ones to keep")
	}
	sort.Slice(candidates, func(i, j int) bool {
		a, b := candidates[i], candidates[j]
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.column, b.column)) < 0
	})
	kept := make([]int, min(count, len(candidates)))
	for at := range kept {
		kept[at] = candidates[at].column
	}
	slices.Sort(kept)
	return kept, nil
}

// columnMoments returns the mean and the sample variance of each normalised column.
func columnMoments(
	ctx context.Context, pool *par.Pool, raw *rawRows, total float64,
) (means, variances []float64, err error) {
	type sums struct{ values, squares float64 }
	// The rows are cut by their number alone, so the order of the sums is fixed.
	const maxGroups = 32
	groupRows := max(par.Chunks(raw.Rows, maxGroups), rowsPerTask)
	groups := make([][]sums, par.Chunks(raw.Rows, groupRows))
	for g := range groups {
		groups[g] = make([]sums, raw.Cols)
	}
	err = raw.each(ctx, pool, groupRows, func(i int, columns []int32, values []float64) {
		raw.normalise(values, i, total)
		group := groups[i/groupRows]
		for at, j := range columns {
			v := values[at]
			group[j].values += v
			group[j].squares += float64(v * v)
		}
	})
	if err != nil {
		return nil, nil, err
	}
	n := float64(raw.Rows)
	means = make([]float64, raw.Cols)
	variances = make([]float64, raw.Cols)
	for j := range raw.Cols {
		var all sums
		for _, group := range groups {
			all.values += group[j].values
			all.squares += group[j].squares
		}
		means[j] = all.values / n
		deviations := all.squares - float64(all.values*means[j])
		// Less than this is the rounding error of a constant column.
		if deviations > 1e-10*all.squares {
			variances[j] = deviations / (n - 1)
		}
	}
	return means, variances, nil
}

// binByMean puts the columns that vary into bins of equal width in log(1 + mean).
// A bin includes its upper edge.
func binByMean(means, variances []float64) [meanBins][]candidate {
	lowest := log1p(slices.Min(means))
	width := (log1p(slices.Max(means)) - lowest) / meanBins
	var bins [meanBins][]candidate
	for j, mean := range means {
		if variances[j] == 0 {
			continue
		}
		bin := 0
		if width > 0 {
			bin = int(math.Ceil((log1p(mean)-lowest)/width)) - 1
			bin = min(max(bin, 0), meanBins-1)
		}
		bins[bin] = append(bins[bin], candidate{column: j, dispersion: portable.Log(variances[j] / mean)})
	}
	return bins
}

// scoreBin sets the scores of the columns in one bin. A column that is alone
// scores 1, and columns that are all alike score 0.
func scoreBin(bin []candidate) {
	if len(bin) == 1 {
		bin[0].score = 1
		return
	}
	n := float64(len(bin))
	sum := 0.0
	for _, c := range bin {
		sum += c.dispersion
	}
	mean := sum / n
	squares := 0.0
	for _, c := range bin {
		squares += float64((c.dispersion - mean) * (c.dispersion - mean))
	}
	if squares == 0 {
		return
	}
	deviation := math.Sqrt(squares / (n - 1))
	for at, c := range bin {
		bin[at].score = (c.dispersion - mean) / deviation
	}
}
