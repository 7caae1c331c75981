package quality

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/tsne/tsne/tsnekit/internal/contrast"
)

// A Contrast says how a selection of rows differs from the others in one feature.
type Contrast struct {
	// Feature is the index of its column.
	Feature int
	// Score is the mean of the selected rows' standard scores: how many standard deviations
	// they lie above the mean of all rows. A gap scores 0.
	Score float64
	// Inside and Outside are the feature's means in the selection and in the other rows.
	Inside, Outside float64
}

// Contrasts says which columns of x set the selected rows apart, as a page of package chart does.
// The contrasts are sorted by the size of their scores, the greatest first. Where there are no gaps,
// that is the order of Student's t-test.
//
// NaN is a gap. A column is left out if it does not vary, or if the selection or the rest has only gaps.
func Contrasts(x mat.Matrix, selected []int) ([]Contrast, error) {
	if x == nil {
		return nil, errors.New("quality: the input is missing")
	}
	n, features := x.Dims()
	isSelected := make([]bool, n)
	for _, i := range selected {
		if i < 0 || i >= n {
			return nil, fmt.Errorf("quality: the selection has the index %d, but the input has %d rows", i, n)
		}
		isSelected[i] = true
	}
	rows := make([]int32, n)
	count := contrast.Split(rows, isSelected)
	values := make([]float64, n)
	var sorted []contrast.Contrast
	for j := range features {
		mat.Col(values, j, x)
		infinite := slices.IndexFunc(values, func(v float64) bool { return math.IsInf(v, 0) })
		if infinite >= 0 {
			return nil, fmt.Errorf("quality: the input is infinite in row %d, column %d", infinite+1, j+1)
		}
		c, found := contrast.Of(j, values, contrast.MomentsOf(values), rows[:count], rows[count:])
		if found {
			sorted = append(sorted, c)
		}
	}
	contrast.Sort(sorted)
	var contrasts []Contrast
	for _, c := range sorted {
		contrasts = append(contrasts, Contrast(c))
	}
	return contrasts, nil
}
