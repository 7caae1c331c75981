package simd

// The Fourier kernels work on a tile: Lanes complex sequences side by side,
// each element stored as a Vector of real parts and then one of imaginary parts.

// Element is how many floats one element of a tile takes.
const Element = 2 * Lanes

// Butterflies runs one stage of a Fourier transform, of radix 2, 3 or 4, in
// place. The tile is a series of blocks, each of radix runs of run elements and
// each with radix-1 twiddle factors (real part, imaginary part). Forwards, run r
// is multiplied by its factor and then the runs are mixed:
//
//	outⱼ = Σᵣ exp(2πi jr/radix) · twiddleᵣ · inᵣ
//
// The inverse undoes that, but leaves the tile radix times larger.
func Butterflies(radix int, inverse bool, tile, twiddles []float32, run int) {
	use.butterfly(radix, inverse, tile[:len(twiddles)/2/(radix-1)*radix*run*Element], twiddles, run)
}

// Transpose copies a square of Lanes rows from src to dst, rows becoming columns.
func Transpose(dst []float32, dstStep int, src []float32, srcStep int) {
	use.transpose(dst[:(Lanes-1)*dstStep+Lanes], dstStep, src[:(Lanes-1)*srcStep+Lanes], srcStep)
}

// Move copies count Vectors, which start srcStep apart in src and dstStep apart in dst.
func Move(dst []float32, dstStep int, src []float32, srcStep, count int) {
	if count == 0 {
		return
	}
	use.move(dst[:(count-1)*dstStep+Lanes], dstStep, src[:(count-1)*srcStep+Lanes], srcStep, count)
}

// Scale multiplies each element of a tile by the next Lanes real factors.
func Scale(tile, factors []float32) { use.scale(tile, factors[:len(tile)/2]) }

// Merge sets row to the sum of several rows of integers, which start step
// apart in grids. The length is a multiple of Lanes.
func Merge(row []float32, grids []int32, step int) { use.merge(row, grids, step) }

// number is a complex number whose arithmetic is never fused.
type number struct{ re, im float32 }

func (a number) plus(b number) number   { return number{a.re + b.re, a.im + b.im} }
func (a number) minus(b number) number  { return number{a.re - b.re, a.im - b.im} }
func (a number) plusI(b number) number  { return number{a.re - b.im, a.im + b.re} }
func (a number) minusI(b number) number { return number{a.re + b.im, a.im - b.re} }
func (a number) scaled(s float32) number {
	return number{mul(a.re, s), mul(a.im, s)}
}

func (a number) times(b number) number {
	return number{float32(a.re*b.re) - float32(a.im*b.im), float32(a.re*b.im) + float32(a.im*b.re)}
}

// element is one element of a tile. The inverse stage exchanges its two parts,
// which conjugates the twiddles and the mixing at once.
type element struct{ re, im *Vector }

func (e element) get(lane int) number    { return number{e.re[lane], e.im[lane]} }
func (e element) set(lane int, v number) { e.re[lane], e.im[lane] = v.re, v.im }

func butterflyGo(radix int, inverse bool, tile, twiddles []float32, run int) {
	var runs [4]element
	var w [4]number
	for ; len(twiddles) > 0; tile, twiddles = tile[radix*run*Element:], twiddles[2*(radix-1):] {
		for r := 1; r < radix; r++ {
			w[r] = number{twiddles[2*r-2], twiddles[2*r-1]}
		}
		for k := range run {
			for r := range radix {
				at := tile[(r*run+k)*Element:]
				runs[r] = element{(*Vector)(at), (*Vector)(at[Lanes:])}
				if inverse {
					runs[r] = element{runs[r].im, runs[r].re}
				}
			}
			if inverse {
				mix(radix, &runs)
			}
			for r := 1; r < radix; r++ {
				twiddle(runs[r], w[r])
			}
			if !inverse {
				mix(radix, &runs)
			}
		}
	}
}

func twiddle(e element, w number) {
	for lane := range Lanes {
		e.set(lane, e.get(lane).times(w))
	}
}

func mix(radix int, runs *[4]element) {
	a, b, c, d := runs[0], runs[1], runs[2], runs[3]
	for lane := range Lanes {
		x0, x1 := a.get(lane), b.get(lane)
		switch radix {
		case 2:
			a.set(lane, x0.plus(x1))
			b.set(lane, x0.minus(x1))
		case 3:
			const sin60 = 0.8660254037844386
			sum, gap := x1.plus(c.get(lane)), x1.minus(c.get(lane)).scaled(sin60)
			middle := x0.minus(sum.scaled(0.5))
			a.set(lane, x0.plus(sum))
			b.set(lane, middle.plusI(gap))
			c.set(lane, middle.minusI(gap))
		default:
			evenSum, evenGap := x0.plus(c.get(lane)), x0.minus(c.get(lane))
			oddSum, oddGap := x1.plus(d.get(lane)), x1.minus(d.get(lane))
			a.set(lane, evenSum.plus(oddSum))
			b.set(lane, evenGap.plusI(oddGap))
			c.set(lane, evenSum.minus(oddSum))
			d.set(lane, evenGap.minusI(oddGap))
		}
	}
}

func transposeGo(dst []float32, dstStep int, src []float32, srcStep int) {
	for row := range Lanes {
		for column, v := range src[row*srcStep:][:Lanes] {
			dst[column*dstStep+row] = v
		}
	}
}

func moveGo(dst []float32, dstStep int, src []float32, srcStep, count int) {
	for i := range count {
		*(*Vector)(dst[i*dstStep:]) = Vector(src[i*srcStep:])
	}
}

func scaleGo(tile, factors []float32) {
	for ; len(tile) > 0; tile, factors = tile[Element:], factors[Lanes:] {
		both := (*[Element]float32)(tile)
		for lane, factor := range (*Vector)(factors) {
			both[lane] *= factor
			both[Lanes+lane] *= factor
		}
	}
}

func mergeGo(row []float32, grids []int32, step int) {
	for x := range row {
		sum := int32(0)
		for at := x; at < len(grids); at += step {
			sum += grids[at]
		}
		row[x] = float32(sum)
	}
}
