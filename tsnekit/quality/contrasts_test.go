package quality

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/tsne/tsne/tsnekit/dataset"
	"github.com/tsne/tsne/tsnekit/internal/testkit/fixture"
)

func TestContrastsAreInTheOrderOfStudentsT(t *testing.T) {
	x, _ := dataset.Digits()
	const size = 30
	selected := make([]int, size)
	for i := range selected {
		selected[i] = i
	}
	contrasts := fixture.Must(Contrasts(x, selected))(t)
	if len(contrasts) != 61 { // Three pixels are always blank.
		t.Fatalf("there are %d contrasts", len(contrasts))
	}
	previous := math.Inf(1)
	for _, c := range contrasts {
		column := mat.Col(nil, c.Feature, x)
		inside, insideVariance := stat.PopMeanVariance(column[:size], nil)
		outside, outsideVariance := stat.PopMeanVariance(column[size:], nil)
		// This is t, but for a factor that depends only on the two sizes.
		student := math.Abs(inside-outside) / math.Sqrt(size*insideVariance+float64(len(column)-size)*outsideVariance)
		if !(student <= previous+1e-12) {
			t.Errorf("%+v has t = %v, but comes after %v", c, student, previous)
		}
		previous = student
		mean, deviation := stat.PopMeanStdDev(column, nil)
		want := []float64{(inside - mean) / deviation, inside, outside}
		if !floats.EqualApprox([]float64{c.Score, c.Inside, c.Outside}, want, 1e-12) {
			t.Errorf("got %+v, want %v", c, want)
		}
	}
}

func TestContrastsKeepTheirDigits(t *testing.T) {
	const tiny = 0x1p-1070
	x := mat.NewDense(4, 3, []float64{
		1e30, 1e15 + 1, tiny,
		1e30, 1e15 + 1, tiny,
		1, 1e15 + 3, 3 * tiny,
		2, 1e15 + 3, 3 * tiny,
	})
	want := []Contrast{{0, 1, 1e30, 1.5}, {1, -1, 1e15 + 1, 1e15 + 3}, {2, -1, tiny, 3 * tiny}}
	if got := fixture.Must(Contrasts(x, []int{1, 0}))(t); !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestContrastsPassOverGaps(t *testing.T) {
	gap := math.NaN()
	x := mat.NewDense(4, 3, []float64{
		0x1p900, gap, 1,
		gap, gap, 2,
		-0x1p900, 1, gap,
		gap, 2, gap,
	})
	got := fixture.Must(Contrasts(x, []int{0, 1, 1}))(t)
	if want := []Contrast{{Score: 0.5, Inside: 0x1p900, Outside: -0x1p900}}; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if _, err := Contrasts(x, []int{4}); err == nil {
		t.Error("a row past the end was selected")
	}
	if _, err := Contrasts(mat.NewDense(2, 1, []float64{0, math.Inf(1)}), []int{0}); err == nil {
		t.Error("an infinite value was taken")
	}
}
