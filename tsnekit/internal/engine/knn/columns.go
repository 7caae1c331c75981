package knn

import (
	"context"
	"math"

	"github.com/tsne/tsne/tsnekit/internal/engine/par"
)

// A layout is how a column is stored.
type layout uint8

const (
	listPerBlock layout = iota // For a column with fewer entries than there are cells.
	listPerCell
	withZeros // For one that more than one point in denseShare uses.
)

const denseShare = 8

// A column says where its entries are kept.
type column struct {
	first  int   // Its first list in byColumn, or its start in dense.
	count  int32 // Of its entries.
	layout layout
}

// The dense columns that come before those of the input.
const (
	lengthColumn = iota // Half of what each point's length exceeds the least by.
	shiftColumn
	firstInputColumn
)

// A block has about blockPoints points, or fewer if its dense columns would have more than
// blockValues values. The first is a variable so that tests can have several blocks of few points.
var blockPoints = 1 << 13

const blockValues = 1 << 20

// layOutColumns describes the columns, and makes room for their lists and dense values.
func (p *postings) layOutColumns() {
	p.columns = make([]column, len(p.stored))
	for _, e := range p.byPosition.entries {
		p.columns[e.at].count++
	}
	n := len(p.lengths)
	denseSize := firstInputColumn * p.slots()
	for at := range p.columns {
		c := &p.columns[at]
		if int(c.count) > n/denseShare && denseSize <= math.MaxInt32 { // A kernel's starts have 32 bits.
			c.layout = withZeros
			c.first = denseSize
			denseSize += p.slots()
		}
	}
	p.dense = make([]float32, denseSize)

	blocks := max(par.Chunks(n, blockPoints), denseSize/blockValues)
	// Each block has a list for every column, and those should not outnumber the entries.
	blocks = min(blocks, len(p.byPosition.entries)/max(1, len(p.columns)))
	p.cellsPerBlock = par.Chunks(p.cells(), max(1, blocks))
	listCount := 0
	for at := range p.columns {
		c := &p.columns[at]
		if c.layout == withZeros {
			continue
		}
		c.first = listCount
		if int(c.count) >= p.cells() {
			c.layout = listPerCell
			listCount += p.cells()
		} else {
			listCount += par.Chunks(p.cells(), p.cellsPerBlock)
		}
	}
	p.byColumn.start = make([]int, listCount+1)
}

// listOf returns which list of byColumn has a column's entries for a cell in some block.
func (c *column) listOf(block, cell int) int {
	if c.layout == listPerCell {
		return c.first + cell
	}
	return c.first + block
}

// postingsOf returns a column's entries in the cells from lo up to hi. Unless it has a list for
// each cell, those must be whole blocks.
func (p *postings) postingsOf(column int32, lo, hi int) []entry {
	c := &p.columns[column]
	return p.byColumn.span(c.listOf(lo/p.cellsPerBlock, lo), c.listOf(par.Chunks(hi, p.cellsPerBlock), hi))
}

// eachEntry visits those of a column. Of a dense one, it skips the zeros.
func (p *postings) eachEntry(column int32, visit func(entry)) {
	c := &p.columns[column]
	if c.layout != withZeros {
		for _, e := range p.postingsOf(column, 0, p.cells()) {
			visit(e)
		}
		return
	}
	for slot, value := range p.dense[c.first:][:p.slots()] {
		if value != 0 {
			visit(entry{int32(slot), value})
		}
	}
}

// fillColumns transposes the points, by a counting sort in which no two blocks share a list.
func (p *postings) fillColumns(ctx context.Context, pool *par.Pool) error {
	start := p.byColumn.start
	err := pool.Try(ctx, p.cells(), p.cellsPerBlock, nil, func(_, lo, hi int) {
		block := lo / p.cellsPerBlock
		p.eachPoint(lo, hi, func(cell, position, slot int) {
			for _, e := range p.byPosition.span(position, position+1) {
				c := &p.columns[e.at]
				if c.layout == withZeros {
					p.dense[c.first+slot] = e.value
				} else {
					start[c.listOf(block, cell)]++
				}
			}
		})
	})
	if err != nil {
		return err
	}
	for list := 1; list < len(start); list++ {
		start[list] += start[list-1] // Each is now its list's end, and moves back as that fills.
	}
	p.byColumn.entries = make([]entry, start[len(start)-1])
	return pool.Try(ctx, p.cells(), p.cellsPerBlock, nil, func(_, lo, hi int) {
		block := lo / p.cellsPerBlock
		p.eachPoint(lo, hi, func(cell, position, slot int) {
			for _, e := range p.byPosition.span(position, position+1) {
				c := &p.columns[e.at]
				if c.layout != withZeros {
					list := c.listOf(block, cell)
					start[list]--
					p.byColumn.entries[start[list]] = entry{int32(slot), e.value}
				}
			}
		})
	})
}
