package contrast

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortAgreesWithAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{0, 1, 2, 3, 13, 14, 1000} {
		got := make([]Contrast, n)
		for j := range got {
			got[j] = Contrast{Feature: j, Score: float64(random.IntN(41) - 20)}
		}
		want := slices.Clone(got)
		slices.SortStableFunc(want, func(a, b Contrast) int {
			return cmp.Compare(math.Abs(b.Score), math.Abs(a.Score))
		})
		Sort(got)
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
