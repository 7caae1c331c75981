// Package contrast measures how a selection of rows differs from the others. It is the arithmetic of
// quality.Contrasts, and pages run it too.
//
// They run it without Go's runtime, so it must not allocate, read a package variable, or call through a
// function value, an interface or a type parameter. See package contrastwasm.
//
// In a column of values NaN is a gap, and all else is finite.
package contrast

import "math"

// A Contrast is a quality.Contrast.
type Contrast struct {
	Feature                int
	Score, Inside, Outside float64
}

// Moments describe a whole column, whatever is selected.
type Moments struct {
	// scale is a power of two that brings the values near 1, so that no square overflows or vanishes.
	scale float64
	// mean and deviation are those of the scaled values. The deviation is 0 if they do not vary.
	mean, deviation float64
}

// MomentsOf returns the moments of a column.
func MomentsOf(values []float64) Moments {
	low, high := math.MaxFloat64, -math.MaxFloat64
	for _, v := range values {
		if v < low {
			low = v
		}
		if v > high {
			high = v
		}
	}
	if low >= high {
		return Moments{}
	}
	const exponentBits, leastExponent = 0x7ff << 52, 1 << 52
	exponent := max(math.Float64bits(low)&exponentBits, math.Float64bits(high)&exponentBits, leastExponent)
	scale := 1 / math.Float64frombits(exponent)

	// The conversions stop a processor from fusing a product with a sum, which would change the last bits.
	var sum, count, squares float64
	for _, v := range values {
		if !math.IsNaN(v) {
			sum += float64(v * scale)
			count++
		}
	}
	mean := sum / count
	for _, v := range values {
		if !math.IsNaN(v) {
			difference := float64(v*scale) - mean
			squares += float64(difference * difference)
		}
	}
	return Moments{scale: scale, mean: mean, deviation: math.Sqrt(squares / count)}
}

// Split fills rows with the selected rows and then the others, and returns how many are selected.
func Split(rows []int32, selected []bool) int {
	count := 0
	for _, isSelected := range selected {
		if isSelected {
			count++
		}
	}
	inside, outside := 0, count
	for row, isSelected := range selected {
		if isSelected {
			rows[inside] = int32(row)
			inside++
		} else {
			rows[outside] = int32(row)
			outside++
		}
	}
	return count
}

// Of contrasts two sets of rows in a column with the given moments. It reports false if the column
// does not vary, or if either set has only gaps.
func Of(feature int, values []float64, m Moments, inside, outside []int32) (Contrast, bool) {
	if m.deviation == 0 {
		return Contrast{}, false
	}
	// Subtracting the selection's sum from the column's would be quicker, but one huge value among
	// the selected would then cancel every digit of the others' mean.
	insideMean, excess := m.over(values, inside)
	outsideMean, _ := m.over(values, outside)
	score := excess / m.deviation / float64(len(inside))
	c := Contrast{Feature: feature, Score: score, Inside: insideMean, Outside: outsideMean}
	return c, !math.IsNaN(insideMean) && !math.IsNaN(outsideMean)
}

// over returns the mean of some rows' values, and the sum of their scaled differences from the column's mean.
func (m Moments) over(values []float64, rows []int32) (mean, excess float64) {
	var sum, count float64
	for _, row := range rows {
		v := values[row]
		if !math.IsNaN(v) {
			sum += v
			count++
			excess += float64(v*m.scale) - m.mean
		}
	}
	return sum / count, excess
}

// Sort orders contrasts by the size of their scores, the greatest first, and equal ones by feature.
// It is Shell's sort, because those of package slices take type parameters.
func Sort(contrasts []Contrast) {
	gap := 1
	for gap < len(contrasts)/3 {
		gap = 3*gap + 1
	}
	for ; gap > 0; gap /= 3 {
		for i := gap; i < len(contrasts); i++ {
			for k := i; k >= gap && contrasts[k].before(contrasts[k-gap]); k -= gap {
				contrasts[k], contrasts[k-gap] = contrasts[k-gap], contrasts[k]
			}
		}
	}
}

func (c Contrast) before(other Contrast) bool {
	size, otherSize := math.Abs(c.Score), math.Abs(other.Score)
	return size > otherSize || size == otherSize && c.Feature < other.Feature
}
