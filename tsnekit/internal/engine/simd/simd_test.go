package simd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"testing"
)

func floats(random *rand.Rand, n int, spread float32) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = spread * float32(random.NormFloat64())
	}
	return values
}

// sameBits runs a seeded case on every set of kernels and compares the results.
func sameBits(t *testing.T, name string, run func(random *rand.Rand) []float32) {
	t.Helper()
	defer func(chosen kernels) { use = chosen }(use)
	var want []float32
	for i, set := range available {
		use = set
		got := run(rand.New(rand.NewPCG(1, 2)))
		if i == 0 {
			want = got
		}
		for at := range want {
			if math.Float32bits(got[at]) != math.Float32bits(want[at]) {
				t.Fatalf("%s: %s gives %v at %d, its twin %v", name, set.name, got[at], at, want[at])
			}
		}
	}
}

// withBits appends 64-bit words, such as a tile's bits, as two floats each.
func withBits(sums []float32, below []uint64) []float32 {
	for _, bits := range below {
		sums = append(sums, math.Float32frombits(uint32(bits)), math.Float32frombits(uint32(bits>>32)))
	}
	return sums
}

func needAssembly(t *testing.T) {
	t.Helper()
	if len(available) == 1 {
		t.Skip("this build or processor has no assembly kernels")
	}
	t.Log("comparing the twins with kernels up to", Name())
}

func TestTileMatchesTwin(t *testing.T) {
	needAssembly(t)
	for _, op := range []Op{SquaredGap, AbsoluteGap, Product} {
		for depth := 1; depth < 40; depth++ {
			sameBits(t, fmt.Sprint(op, depth), func(random *rand.Rand) []float32 {
				var rows [TileRows][]float32
				for r := range rows {
					rows[r] = floats(random, depth, 1)
				}
				panels := 1 + depth%5
				out, below := make([]float32, panels*TileRows*Lanes), make([]uint64, panels)
				limits := [TileRows]float32{0, 1, float32(depth), float32(2 * depth)}
				Tile(op, out, below, &rows, &limits, floats(random, panels*Lanes*depth, 1))
				return withBits(out, below)
			})
		}
	}
}

func TestAboveMarksGreaterValues(t *testing.T) {
	for words := range 5 {
		sameBits(t, fmt.Sprint(words), func(random *rand.Rand) []float32 {
			values := drawn(random, 64*words, notFinite)
			limit := float32(1e-20)
			out := slices.Repeat([]uint64{0xf0f0}, words)
			Above(out, values, &limit)
			for at, v := range values {
				if (out[at/64]>>(at%64)&1 == 1) != (v > limit) {
					t.Fatalf("%s is wrong about %v", Name(), v)
				}
			}
			return withBits(nil, out)
		})
	}
}

// codePanels returns three panels of codes, and the rows that they round.
func codePanels(random *rand.Rand, cols int) (words []int32, terms []float32, rows [][]float32) {
	words = make([]int32, 3*Lanes*cols/4)
	terms = make([]float32, 3*2*Lanes)
	for i := range 3 * Lanes {
		row := floats(random, cols, 1)
		if i%5 == 0 { // Every entry as large as it can be.
			for j, v := range row {
				row[j] = float32(math.Copysign(2, float64(v)+float64(i%10)))
			}
		}
		code := Code{Words: make([]int32, cols/4)}
		new(Rounder).Set(&code, row)
		for k, word := range code.Words {
			words[(i/Lanes*cols/4+k)*Lanes+i%Lanes] = word
		}
		terms[i/Lanes*2*Lanes+i%Lanes] = code.Scale
		terms[(i/Lanes*2+1)*Lanes+i%Lanes] = code.Norm
		rows = append(rows, row)
	}
	return words, terms, rows
}

func TestCodesMatchTwinsAndTheirRows(t *testing.T) {
	for cols := Lanes; cols <= 20*Lanes; cols += Lanes {
		sameBits(t, fmt.Sprint(cols), func(random *rand.Rand) []float32 {
			words, terms, rows := codePanels(random, cols)
			var codes [TileRows]*Code
			queries := [TileRows][]float32{rows[0], rows[1], rows[5], rows[47]}
			for r := range codes {
				codes[r] = &Code{Words: make([]int32, cols/4)}
				new(Rounder).Set(codes[r], queries[r])
			}
			out := make([]float32, 3*TileRows*Lanes)
			below := make([]uint64, 3)
			new(CodeTiler).Run(out, below, &codes, &[TileRows]float32{0, 1, float32(2 * cols), 1e9}, words, terms)
			for _, code := range codes {
				out = append(out, code.Scale, code.Norm, code.Error, float32(code.Sum))
			}
			for i, row := range rows {
				gaps := SquaredGaps(new(Block), row, &queries)
				for r, gap := range gaps {
					want := 0.0
					for j, v := range row {
						difference := float64(v) - float64(queries[r][j])
						want += difference * difference
					}
					coded := float64(out[(i/Lanes*TileRows+r)*Lanes+i%Lanes])
					if !(math.Abs(float64(gap)-want) <= 1e-6*want && math.Abs(coded-want) <= 0.02*want+1e-3) {
						t.Fatalf("%d columns: %v, and %v by codes, want %v", cols, gap, coded, want)
					}
				}
				out = append(out, gaps[:]...)
			}
			return withBits(out, below)
		})
	}
}

var repellers = []Repeller{
	NewRepeller(1), NewRepeller(0.6), NewRepeller(40), NewRepeller(1).Near(20), NewRepeller(2.5).Near(9),
}

func TestForcesMatchTwins(t *testing.T) {
	needAssembly(t)
	for _, stride := range []int{2, 4} {
		for count := range 35 {
			sameBits(t, fmt.Sprint("attract ", stride, count), func(random *rand.Rand) []float32 {
				shift := count % 27
				index, weight := make([]uint32, (count+1)*Lanes), make([]uint32, count*Lanes)
				for i := range index {
					index[i] = random.Uint32N(50 << shift)
				}
				for i := range weight {
					weight[i] = random.Uint32()
				}
				var out Block
				format := EdgeFormat{IndexShift: shift, WeightMask: math.MaxInt32 >> (count % 20)}
				format.Attract(stride, &out, floats(random, 50*stride, 3), index, weight)
				return out[:]
			})
			for i, r := range repellers {
				sameBits(t, fmt.Sprint("repel ", stride, count, i), func(random *rand.Rand) []float32 {
					sums := floats(random, 4*Lanes, 0.01)
					targets := (*Block)(floats(random, 4*Lanes, 2))
					r.Add(stride, (*Block)(sums), targets, floats(random, count*stride, 2))
					return sums
				})
			}
		}
	}
}

func TestSplinesMatchTwins(t *testing.T) {
	needAssembly(t)
	for stride, nodes := range map[int][3]int{2: {16, 12, 1}, 4: {16, 12, 9}} {
		frame := NewFrame([3]float32{-2, -2, -1}, 2.3, nodes, [3]int{1, 16, 16 * 12}, 1<<20, -0.3, 0.7)
		for count := range 20 {
			sameBits(t, fmt.Sprint(stride, count), func(random *rand.Rand) []float32 {
				const size = 16 * 12 * 9
				points := floats(random, count*stride, 2)
				grids, grid := make([]int32, 2*size), make([]float32, size)
				frame.Spread(stride, grids, points)
				frame.Spread(stride, grids[size:], floats(random, 9*stride, 1))
				Merge(grid, grids, size)
				if slices.Max(grid) == 0 {
					t.Error("no charge was spread")
				}
				for at, sum := range grid {
					if sum != float32(grids[at]+grids[size+at]) {
						t.Fatalf("Merge makes %v of %d and %d", sum, grids[at], grids[size+at])
					}
				}
				out := make([]float32, 4*count)
				frame.Sample(stride, out, grid, points)
				return append(out, grid...)
			})
		}
	}
}

func TestFourierKernelsMatchTwins(t *testing.T) {
	needAssembly(t)
	for radix := 2; radix <= 4; radix++ {
		for run := 1; run <= 5; run++ {
			for _, inverse := range []bool{false, true} {
				sameBits(t, fmt.Sprint(radix, run, inverse), func(random *rand.Rand) []float32 {
					tile := floats(random, 3*radix*run*Element, 1)
					Butterflies(radix, inverse, tile, floats(random, 3*2*(radix-1), 1), run)
					Scale(tile, floats(random, len(tile)/2, 1))
					return tile
				})
			}
		}
	}
	sameBits(t, "transpose and move", func(random *rand.Rand) []float32 {
		dst := make([]float32, Lanes*19)
		Transpose(dst, 19, floats(random, Lanes*23, 1), 23)
		Move(dst, 40, floats(random, 100, 1), 17, 3)
		return dst
	})
}

func doubles(values []float32) []float64 {
	wide := make([]float64, len(values))
	for i, v := range values {
		wide[i] = float64(v) / 3 // Fills the low bits.
	}
	return wide
}

func TestAccelerateMatchesTwin(t *testing.T) {
	m := Momentum{Momentum: 0.8, LearningRate: 1.7, Increase: 0.2, Decay: 0.8, Floor: 0.01, Limit: 0.7}
	reports := map[bool]int{}
	for n := range 70 {
		for _, extreme := range []bool{false, true} {
			sameBits(t, fmt.Sprint(n, extreme), func(random *rand.Rand) (out []float32) {
				velocity, gain := doubles(floats(random, n, 0.7)), doubles(floats(random, n, 1))
				gradient := doubles(floats(random, n, 1))
				if extreme {
					gradient = doubles(drawn(random, n, notFinite))
				}
				exceeded := m.Accelerate(velocity, gain, gradient)
				reports[exceeded]++
				if exceeded != slices.ContainsFunc(velocity, func(v float64) bool { return math.Abs(v) > m.Limit }) {
					t.Errorf("%s reports %v for %v", Name(), exceeded, velocity)
				}
				for _, v := range append(velocity, gain...) {
					if math.IsNaN(v) {
						v = math.NaN()
					}
					out = withBits(out, []uint64{math.Float64bits(v)})
				}
				return out
			})
		}
	}
	if len(reports) != 2 {
		t.Errorf("the cases only ever report %v", reports)
	}
}

func TestRowKernelsMatchTwins(t *testing.T) {
	for n := range 40 {
		sameBits(t, fmt.Sprint(n), func(random *rand.Rand) []float32 {
			row := append(floats(random, n, 1), drawn(random, n, notFinite)...)
			random.Shuffle(len(row), func(i, j int) { row[i], row[j] = row[j], row[i] })
			wide, out := make([]float64, len(row)), make([]float32, len(row))
			Widen(wide, row)
			Divide(wide, 3)
			Narrow(out, wide, 6, 1.5)
			for i, v := range row {
				if !math.IsNaN(float64(v)) && out[i] != min(max(2*v, -1.5), 1.5) {
					t.Fatalf("%s makes %v of %v", Name(), out[i], v)
				}
			}
			return out
		})
	}
}

func TestExtremesAreThoseOfEachLane(t *testing.T) {
	for n := range 70 {
		sameBits(t, fmt.Sprint(n), func(random *rand.Rand) []float32 {
			block, values := (*Block)(floats(random, 4*Lanes, 1)), floats(random, n, 1)
			want := *block
			for at, v := range values {
				want[at%Lanes] = min(want[at%Lanes], v)
				want[Lanes+at%Lanes] = max(want[Lanes+at%Lanes], v)
			}
			Extremes(block, values)
			if *block != want {
				t.Fatalf("%s gives %v, want %v", Name(), *block, want)
			}
			return block[:]
		})
	}
}

func TestPowerIsAccurate(t *testing.T) {
	for _, alpha := range []float64{0.1, 0.5, 2, 10} {
		r := NewRepeller(alpha)
		for v := float32(1); math.Pow(float64(v), -alpha) > 1e-15 && v < 1e12; v *= 1.07 {
			got, want := float64(power(v, &r.constants)), math.Pow(float64(v), -alpha)
			if !(math.Abs(got/want-1) <= 2e-5) {
				t.Fatalf("%v^-%v = %v, want %v", v, alpha, got, want)
			}
		}
	}
}

// The generator would quietly use the upper registers if it ran out of the
// lower ones, and no machine with AVX-512 would notice.
func TestAVX2KernelsNeedOnlyAVX2(t *testing.T) {
	source, err := os.ReadFile("kernels_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	bodies := regexp.MustCompile(`(?s)TEXT ·\w+AVX2\(.*?\n\n//`).FindAll(source, -1)
	if len(bodies) != reflect.TypeFor[kernels]().NumField()-1 { // One field is the name.
		t.Fatalf("found %d AVX2 kernels", len(bodies))
	}
	for _, body := range bodies {
		if found := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|[ZK]\d+)\b`).Find(body); found != nil {
			t.Errorf("%.30s uses %s", body, found)
		}
	}
}
