package knn

import (
	"cmp"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/space"
	"github.com/tsne/tsne/tsnekit/internal/testkit/fixture"
	"github.com/tsne/tsne/tsnekit/matrix"
)

// affordGreed lets few points take the greedy probe, until the test ends.
func affordGreed(t *testing.T) {
	t.Helper()
	LeastAffordable = 1000
	t.Cleanup(func() { LeastAffordable = 0 })
}

// ofUnitLength scales the rows of x, and empties the first.
func ofUnitLength(x *matrix.Sparse) *matrix.Sparse {
	return changed(x, func(i, _ int, v float64) float64 {
		_, values := x.Row(i)
		return float64(min(i, 1)) * v / floats.Norm(values, 2)
	})
}

func TestGreedySearchKeepsItsRecall(t *testing.T) {
	affordGreed(t)
	phrases := fixture.Phrases(4000, 16)
	for _, c := range []struct {
		name   string
		x      *matrix.Sparse
		metric space.Metric
		k      int
		greedy bool
	}{
		{"cosine", phrases, space.Cosine, 90, true},
		{"correlation", phrases, space.Correlation, 15, true},
		{"hashed signs", changed(phrases, func(_, j int, v float64) float64 { return v * float64(1-j%2*2) }),
			space.Cosine, 15, true},
		// The empty row shares nothing with any other, but is the nearest to most.
		{"an empty row", ofUnitLength(phrases), space.Euclidean, 1, true},
		{"unequal lengths", phrases, space.Euclidean, 15, false},
		{"Manhattan", ofUnitLength(phrases), space.Manhattan, 15, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			index, _ := indexPostings(t, c.x, c.metric)
			shares := recalls(t, c.x, index, c.k)
			if mean, worst := stat.Mean(shares, nil), slices.Min(shares); !(mean >= 0.98 && worst >= 0.5) {
				t.Errorf("recall %v, at worst %v", mean, worst)
			}
			if greedy := index.postings.shortcuts.byK[c.k].impacts != nil; greedy != c.greedy {
				t.Errorf("greedy is %v", greedy)
			}
		})
	}
}

// Without weights, a row's neighbours are those that share several common words with it. A few such
// rows among others would not show in a sample, so each must find out for itself.
func TestGreedyProbesDistrustWhatTheyCannotSee(t *testing.T) {
	affordGreed(t)
	const k, count = 15, 290
	unweighted := changed(fixture.Phrases(30_000, 12), func(int, int, float64) float64 { return 1 })
	index, _ := indexPostings(t, unweighted, space.Cosine)
	sorted := fixture.Must(newImpacts(t.Context(), par.NewPool(0), index, nil))(t)
	p := index.newProber(index.Points.(space.Sparse), count).greedily(sorted, 0.07)
	for _, q := range p.load(count, func(i int) (row, self int) { return index.query(101*i, true) }) {
		if !p.probe(q, k) {
			continue
		}
		radius := radiusOf(t, index, q.self, k) * tied
		found := slices.DeleteFunc(q.best.keys, func(key uint64) bool { return !(distanceOf(key) <= radius) })
		if len(found) <= k/2 {
			t.Errorf("position %d trusts a probe that found %d of %d neighbours", q.self, len(found), k)
		}
	}
}

func TestGreedyProbesGiveUpWhereTheyCannotPay(t *testing.T) {
	const k = 90
	index, _ := indexPostings(t, fixture.Phrases(4000, 16), space.Cosine)
	sorted := fixture.Must(newImpacts(t.Context(), par.NewPool(0), index, nil))(t)
	p := index.newProber(index.Points.(space.Sparse), 1).greedily(sorted, -1) // No round is the last.
	q := p.load(1, func(int) (row, self int) { return index.query(0, true) })[0]
	if p.probe(q, k) || len(q.best.keys) > 0 {
		t.Error("a probe was begun where a full one is quick")
	}
	affordGreed(t)
	if p.probe(q, k) || len(q.best.keys) != k {
		t.Errorf("a probe that never settled was trusted, or found %d points", len(q.best.keys))
	}
	if slices.ContainsFunc(slices.Concat(p.sums, p.scattered), func(v float32) bool { return v != 0 }) {
		t.Error("it left values for the full probe to find")
	}
}

func TestPartialsGiveOutTheGreatestSumsOnce(t *testing.T) {
	const count = 50
	index, _ := indexPostings(t, fixture.Phrases(2000, 16), space.Cosine)
	sorted := fixture.Must(newImpacts(t.Context(), par.NewPool(0), index, nil))(t)
	p := index.newProber(index.Points.(space.Sparse), 20)
	s := partials{sums: p.sums}
	for _, q := range p.load(20, func(i int) (row, self int) { return index.query(97*i, true) }) {
		s.begin(q, sorted)
		given := map[int32]bool{}
		for _, total := range []int{500, 1000, 1000, 100_000} {
			s.readUpTo(total)
			// Whatever is no longer unread must be in the sums.
			want := make([]float64, index.Len())
			for at, term := range q.terms {
				list := sorted.span(int(term.at), int(term.at)+1)
				for _, e := range list[:len(list)-len(s.unread[at].list)] {
					want[e.at] += float64(term.value) * float64(e.value)
				}
			}
			for position := range given {
				want[position] = 0
			}
			least := slices.SortedFunc(slices.Values(want), func(a, b float64) int { return cmp.Compare(b, a) })[count-1]
			positions, enough := s.take(count)
			if !enough || len(positions) != count {
				t.Fatalf("position %d, %d products: got %d points", q.self, total, len(positions))
			}
			for _, position := range positions {
				if given[position] || !(want[position]*tied >= least) {
					t.Fatalf("position %d: got %d with a sum of %v, want %v or more", q.self, position, want[position], least)
				}
				given[position] = true
			}
		}
		if _, enough := s.take(index.Len()); enough {
			t.Error("more points were given out than there are")
		}
		if _, enough := s.take(1); !enough {
			t.Error("asking for too many lost the rest")
		}
		s.end()
		if slices.Min(p.sums) != 0 || slices.Max(p.sums) != 0 {
			t.Fatal("sums were left for the next query")
		}
	}
}

func TestImpactsAreTheColumnsFromTheLargestDown(t *testing.T) {
	signed := changed(fixture.Phrases(2000, 16), func(i, _ int, v float64) float64 { return v * float64(1-i%2*2) })
	index, _ := indexPostings(t, signed, space.Cosine)
	sorted := fixture.Must(newImpacts(t.Context(), par.NewPool(0), index, nil))(t)
	want := make([][]entry, len(index.postings.columns))
	for position := range index.Len() {
		for _, e := range index.postings.byPosition.span(position, position+1) {
			want[e.at] = append(want[e.at], entry{int32(position), max(e.value, -e.value)})
		}
	}
	for column, list := range want {
		slices.SortFunc(list, func(a, b entry) int { return cmp.Or(cmp.Compare(b.value, a.value), cmp.Compare(b.at, a.at)) })
		if got := sorted.span(column, column+1); !slices.Equal(got, list) {
			t.Fatalf("column %d is %v, want %v", column, got, list)
		}
	}
}
