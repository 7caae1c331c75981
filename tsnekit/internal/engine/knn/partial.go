package knn

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tsne/tsne/tsnekit/internal/engine/par"
	"github.com/tsne/tsne/tsnekit/internal/engine/simd"
)

// Partials add up the largest of a query's products with the points, and give out the points whose
// sums are greatest. No step takes time for a point that the query has not touched.
type partials struct {
	sums   []float32 // By position. They are 0 between queries.
	unread []cursor

	// The log has a record for each product: whose it was, and the sum that it made. Searching
	// that is quicker than searching the sums. A record whose sum has since changed is stale.
	positions []int32
	logged    []float32

	negligible float32 // A sum so small is as good as 0.
	limit      float32 // The sums that were last given out exceeded this.
	above      []uint64
	keys       []uint64
	taken      []int32 // The positions that were given out or excluded.
}

// A cursor is what remains to be read of one of the query's columns.
type cursor struct {
	list     []entry
	factor   float32 // The size of the query's entry.
	priority float32 // Entries are read in the order of their values times this.
}

// begin starts on a query.
func (s *partials) begin(q *sparseQuery, index *impacts) {
	s.unread = s.unread[:0]
	for _, term := range q.terms {
		list := index.span(int(term.at), int(term.at)+1)
		factor := magnitude(term.value)
		// Of two equal products, that in the rarer column is more often a neighbour's.
		commonness := float32(math.Sqrt(math.Sqrt(float64(len(list)))))
		s.unread = append(s.unread, cursor{list, factor, factor / commonness})
	}
	s.negligible = float32(q.length / 4096)
	s.limit = float32(q.length / 8)
}

// end clears the sums.
func (s *partials) end() {
	sums := s.sums
	for _, position := range s.positions {
		sums[position] = 0
	}
	for _, position := range s.taken {
		sums[position] = 0
	}
	s.positions = s.positions[:0]
	s.logged = s.logged[:0]
	s.taken = s.taken[:0]
}

// exclude keeps some points from being given out, and returns those for which that is new.
func (s *partials) exclude(positions ...int32) []int32 {
	before := len(s.taken)
	for _, position := range positions {
		if s.sums[position] != -Missing {
			s.sums[position] = -Missing
			s.taken = append(s.taken, position)
		}
	}
	return s.taken[before:]
}

// readUpTo adds products, about in the order of their priority, until so many are added in all.
func (s *partials) readUpTo(total int) {
	done := len(s.positions)
	positions := slices.Grow(s.positions, total-done)[:total]
	logged := slices.Grow(s.logged, total-done)[:total]
	for done < total {
		var first float32
		for _, c := range s.unread {
			if len(c.list) > 0 {
				first = max(first, float32(c.priority*c.list[0].value))
			}
		}
		if first < underflow {
			break
		}
		last := 0.85 * first
		if done < total/8 { // So far from the end, the order does not matter.
			last = 0.6 * first
		}
		for at := range s.unread {
			c := &s.unread[at]
			run := c.list[:min(len(c.list), total-done)]
			count := addDownTo(s.sums, positions[done:], logged[done:], run, c.factor, last/c.priority)
			c.list = c.list[count:]
			done += count
		}
	}
	s.positions = positions[:done]
	s.logged = logged[:done]
}

// addDownTo adds and logs the products of a run's entries until one is below a least value, and
// returns how many it added. Inlined, its loop would not keep to registers.
//
//go:noinline
func addDownTo(sums []float32, positions []int32, logged []float32, run []entry, factor, least float32) int {
	positions = positions[:len(run)]
	logged = logged[:len(run)]
	for at, e := range run {
		if e.value < least {
			return at
		}
		sum := sums[e.at] + float32(factor*e.value)
		sums[e.at] = sum
		positions[at] = e.at
		logged[at] = sum
	}
	return len(run)
}

// unreadOverlap estimates the mean and standard deviation, over so many points, of what the unread
// products would add to a sum. It takes the columns to be independent.
func (s *partials) unreadOverlap(points int) (mean, deviation float64) {
	var variance float64
	for _, c := range s.unread {
		if len(c.list) > 0 {
			share := float64(len(c.list)) / float64(points)
			typical := float64(c.factor * c.list[len(c.list)/2].value)
			mean += float64(share * typical)
			variance += float64(share * (1 - share) * typical * typical)
		}
	}
	return mean, math.Sqrt(variance)
}

// take returns the positions with the count greatest sums among those not yet given out, and
// whether there were so many. It lowers a limit until enough records pass.
func (s *partials) take(count int) (positions []int32, enough bool) {
	words := par.Chunks(len(s.logged), sieveBlock)
	padded := slices.Grow(s.logged, sieveBlock)[:words*sieveBlock]
	clear(padded[len(s.logged):])
	s.logged = padded[:len(s.logged)]
	s.above = slices.Grow(s.above[:0], words)[:words]
	s.keys = s.keys[:0]
	s.limit = 1.75 * max(s.limit, s.negligible) // The sums have grown since the last time.
	for len(s.keys) <= count && s.limit > 0 {
		s.limit *= 0.8
		if s.limit < s.negligible {
			s.limit = 0
		}
		simd.Above(s.above, padded, &s.limit)
		passed := 0
		for _, word := range s.above {
			passed += bits.OnesCount64(word)
		}
		if passed > count*3/2 || s.limit == 0 { // Some will prove stale.
			s.collect(passed)
		}
	}
	if len(s.keys) <= count {
		return nil, false
	}
	selectNth(s.keys, count)
	before := len(s.taken)
	for _, key := range s.keys[:count] {
		s.exclude(int32(positionOf(key)))
	}
	return s.taken[before:], true
}

// collect makes keys of the records that passed the limit, in which greater sums are less. It
// zeroes the stale ones instead. Working on bits lets the compiler do that without a branch.
func (s *partials) collect(passed int) {
	keys := slices.Grow(s.keys[:0], passed)[:passed]
	sums, positions, logged := s.sums, s.positions, s.logged
	count := 0
	for block, word := range s.above {
		for ; word != 0; word &= word - 1 {
			at := block*sieveBlock + bits.TrailingZeros64(word)
			sum := math.Float32bits(logged[at])
			if math.Float32bits(sums[positions[at]]) != sum {
				sum = 0
			}
			logged[at] = math.Float32frombits(sum)
			keys[count] = uint64(math.MaxInt32-sum)<<32 | uint64(positions[at])
			count += int(-sum >> 31) // That is 1 unless the sum is 0.
		}
	}
	s.keys = keys[:count]
}
