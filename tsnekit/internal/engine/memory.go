package engine

import (
	"fmt"

	"github.com/tsne/tsne/tsnekit/internal/engine/space"
	"github.com/tsne/tsne/tsnekit/internal/memory"
)

// Bytes that a fit needs for each thing, besides the input.
const (
	perNeighbour = 13
	perRow       = 250
	perPCAEntry  = 24
	// A sparse entry is copied once as a point, and once more into the transpose.
	perSparseEntry = 36
	// To be searched without PCA, it goes into indexes by row, by column and by size instead.
	perIndexedEntry = 64
	// A neighbour that is handed to the caller is copied, with a float64 distance.
	perExportedNeighbour = 12
)

// CheckMemory refuses a fit with k neighbours for each row, if it cannot fit.
func CheckMemory(in *space.Input, geometry Geometry, k int, exported bool) error {
	each := perNeighbour
	if exported {
		each += perExportedNeighbour
	}
	bytes := float64(float64(in.Rows) * float64(each*k+perRow))
	if geometry.Plan.Variable == 0 { // Otherwise the points' size is not known yet.
		bytes += pointBytes(in, geometry)
	}
	what := fmt.Sprintf("tsnekit: a graph of %d neighbours for each row of %d rows × %d columns", k, in.Rows, in.Cols)
	return memory.Check(what, bytes)
}

func checkPointMemory(in *space.Input, geometry Geometry) error {
	return memory.Check(fmt.Sprintf("tsnekit: a copy of %d rows × %d columns", in.Rows, in.Cols), pointBytes(in, geometry))
}

func pointBytes(in *space.Input, geometry Geometry) float64 {
	rows := float64(in.Rows)
	components := float64(geometry.Components)
	reduced := float64(4*rows*components) + float64(perPCAEntry*float64(in.Cols)*(components+1))
	switch {
	case geometry.Metric == space.Precomputed:
		return 0
	case geometry.Metric == space.Custom:
		return float64(8 * rows * float64(in.Cols))
	case in.Sparse != nil && geometry.Components == 0:
		return reduced + float64(perIndexedEntry*len(in.Sparse.Index))
	case in.Sparse != nil:
		return reduced + float64(perSparseEntry*len(in.Sparse.Index))
	case geometry.Components > 0:
		return reduced
	}
	return float64(4 * rows * float64(in.Cols))
}
