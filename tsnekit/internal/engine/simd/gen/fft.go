package main

import "math"

const elementBytes = 2 * vectorBytes

type number struct{ re, im op }

func (v isa) plus(a, b number) number   { return number{v.add(a.re, b.re), v.add(a.im, b.im)} }
func (v isa) minus(a, b number) number  { return number{v.sub(a.re, b.re), v.sub(a.im, b.im)} }
func (v isa) plusI(a, b number) number  { return number{v.sub(a.re, b.im), v.add(a.im, b.re)} }
func (v isa) minusI(a, b number) number { return number{v.add(a.re, b.im), v.sub(a.im, b.re)} }
func (v isa) scaled(a number, s op) number {
	return number{v.mul(a.re, s), v.mul(a.im, s)}
}

func (v isa) times(a, b number) number {
	return number{v.sub(v.mul(a.re, b.re), v.mul(a.im, b.im)), v.add(v.mul(a.re, b.im), v.mul(a.im, b.re))}
}

func (v isa) butterfly() {
	v.function("butterfly", "radix int, inverse bool, tile, twiddles []float32, run int")
	spill := v.newSpillArea(6)
	v.choose(v.integer("radix"), []int{4, 3, 2}, func(radix int) {
		v.choose(v.boolean("inverse"), []int{0, 1}, func(inverse int) { v.stage(*spill, radix, inverse == 1) })
	})
}

func (v isa) stage(spill spillArea, radix int, inverse bool) {
	tile, twiddles, runBytes := v.slice("tile"), v.slice("twiddles"), v.integer("run")
	v.assignProduct(runBytes, runBytes, elementBytes)
	var half, sin60 vec
	if radix == 3 {
		half, sin60 = v.constant(0.5), v.constant(float32(math.Sqrt(3)/2))
	}
	re, im := 0, vectorBytes
	if inverse {
		re, im = im, re
	}
	v.repeat(v.length("twiddles"), 2*(radix-1), func() {
		runs := []mem{tile}
		w := make([]number, radix)
		for r := 1; r < radix; r++ {
			w[r].re = spill.keep(v.broadcast(twiddles.Offset(8*r - 8)))
			w[r].im = spill.keep(v.broadcast(twiddles.Offset(8*r - 4)))
			runs = append(runs, mem{Base: v.newScalar()})
			v.assignAddress(runs[r].Base, runs[r-1].Idx(runBytes, 1))
		}
		twiddled := func(r int, x number, now bool) number {
			if r == 0 || !now {
				return x
			}
			return v.times(x, w[r])
		}
		v.repeat(v.integer("run"), 1, func() {
			v.parts(func(offset int) {
				x := make([]number, radix)
				for r, run := range runs {
					x[r] = number{v.load(run.Offset(offset + re)), v.load(run.Offset(offset + im))}
					x[r] = twiddled(r, x[r], !inverse)
				}
				v.mix(x, half, sin60, func(r int, y number) {
					y = twiddled(r, y, inverse)
					v.store(y.re, runs[r].Offset(offset+re))
					v.store(y.im, runs[r].Offset(offset+im))
				})
			})
			for _, run := range runs {
				v.advance(run, elementBytes)
			}
		})
		v.assign(tile.Base, runs[radix-1].Base)
		v.advance(twiddles, 8*(radix-1))
	})
	v.finish()
}

func (v isa) mix(x []number, half, sin60 vec, set func(r int, y number)) {
	switch len(x) {
	case 2:
		set(0, v.plus(x[0], x[1]))
		set(1, v.minus(x[0], x[1]))
	case 3:
		sum, gap := v.plus(x[1], x[2]), v.scaled(v.minus(x[1], x[2]), sin60)
		middle := v.minus(x[0], v.scaled(sum, half))
		set(0, v.plus(x[0], sum))
		set(1, v.plusI(middle, gap))
		set(2, v.minusI(middle, gap))
	default:
		evenSum, evenGap := v.plus(x[0], x[2]), v.minus(x[0], x[2])
		oddSum, oddGap := v.plus(x[1], x[3]), v.minus(x[1], x[3])
		set(0, v.plus(evenSum, oddSum))
		set(1, v.plusI(evenGap, oddGap))
		set(2, v.minus(evenSum, oddSum))
		set(3, v.minusI(evenGap, oddGap))
	}
}

func (v isa) transpose() {
	v.function("transpose", "dst []float32, dstStep int, src []float32, srcStep int")
	src, srcStep, dstStep := v.slice("src"), v.floats("srcStep"), v.floats("dstStep")
	v.parts(func(offset int) {
		// Each quarter reads its own four rows of src.
		var groups []mem
		for quarter := range v.quarters() {
			group := v.newScalar()
			v.assignProduct(group, srcStep, offset/4+4*quarter)
			v.increase(group, src.Base)
			groups = append(groups, mem{Base: group})
		}
		dst := v.slice("dst").Offset(offset)
		thrice := v.newScalar()
		v.assignProduct(thrice, srcStep, 3)
		for column := 0; column < lanes; column += 4 {
			var r [4]vec
			for k := range r {
				r[k] = v.join(func(quarter int) mem {
					at := groups[quarter].Offset(4 * column)
					return [4]mem{at, at.Idx(srcStep, 1), at.Idx(srcStep, 2), at.Idx(thrice, 1)}[k]
				})
			}
			for _, row := range v.flip(r, 4) {
				v.store(row, dst)
				v.increase(dst.Base, dstStep)
			}
		}
	})
	v.finish()
}

func (v isa) move() {
	v.function("move", "dst []float32, dstStep int, src []float32, srcStep, count int")
	dst, dstStep, src, srcStep := v.slice("dst"), v.floats("dstStep"), v.slice("src"), v.floats("srcStep")
	v.repeat(v.integer("count"), 1, func() {
		v.parts(func(offset int) { v.store(v.load(src.Offset(offset)), dst.Offset(offset)) })
		v.increase(dst.Base, dstStep)
		v.increase(src.Base, srcStep)
	})
	v.finish()
}

func (v isa) scale() {
	v.function("scale", "tile, factors []float32")
	tile, factors := v.slice("tile"), v.slice("factors")
	v.repeat(v.length("factors"), lanes, func() {
		v.parts(func(offset int) {
			factor := v.load(factors.Offset(offset))
			for _, part := range []mem{tile.Offset(offset), tile.Offset(offset + vectorBytes)} {
				v.store(v.mul(factor, part), part)
			}
		})
		v.advance(tile, elementBytes)
		v.advance(factors, vectorBytes)
	})
	v.finish()
}

func (v isa) merge() {
	v.function("merge", "row []float32, grids []int32, step int")
	row, grids, step := v.slice("row"), v.slice("grids"), v.floats("step")
	end := v.length("grids")
	v.assignAddress(end, grids.Idx(end, 4))
	v.repeat(v.length("row"), v.width, func() {
		sum := v.zero()
		at := mem{Base: v.newScalar()}
		v.assign(at.Base, grids.Base)
		v.repeatBelow(at.Base, end, func() {
			v.accumulateInts(sum, at)
			v.increase(at.Base, step)
		})
		v.store(v.toFloat(sum), row)
		v.advance(row, 4*v.width)
		v.advance(grids, 4*v.width)
	})
	v.finish()
}
