package scene

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"
)

// ScaleOf returns the range of the values. If logarithmic, it covers at most six powers of ten.
func ScaleOf(values []float64, log bool) Axis {
	var scale Axis
	scale.Min, scale.Max = Extent(values)
	if log && scale.Max > 0 {
		scale.Log = true
		scale.Min = scale.Max
		for _, v := range values {
			if v > 0 {
				scale.Min = min(scale.Min, max(v, scale.Max*1e-6))
			}
		}
	}
	return scale
}

// RobustScaleOf returns the range of the values without their extremes, which would leave the rest in
// one colour. An end moves in to the 1st or 99th percentile if the values beyond that would take up over
// a quarter of the scale.
func RobustScaleOf(values []float64) Axis {
	const fewestToTrim = 20
	sorted := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	scale := ScaleOf(sorted, false)
	if len(sorted) < fewestToTrim {
		return scale
	}
	slices.Sort(sorted)
	// Values that are tied at one end do not count towards the percentile at the other.
	// Otherwise a marker that is zero in 99% of cells would have no scale at all.
	aboveLeast := len(sorted) - countEqual(sorted, scale.Min)
	belowGreatest := len(sorted) - countEqual(sorted, scale.Max)
	low := sorted[(belowGreatest+99)/100]
	high := sorted[len(sorted)-1-(aboveLeast+99)/100]
	if !Resolvable(low, high) {
		return scale
	}
	step := Step(high-low, 40) // to which a moved end is rounded
	if scale.Max-high > (high-low)/3 {
		scale.Max = math.Ceil(high/step-1e-9) * step
	}
	if low-scale.Min > (high-low)/3 {
		scale.Min = math.Floor(low/step+1e-9) * step
	}
	return scale
}

func countEqual(values []float64, wanted float64) (count int) {
	for _, v := range values {
		if v == wanted {
			count++
		}
	}
	return count
}

// ByNumber spreads the ramp over the scale, as [Colouring.Spread] does. It keeps the slice.
func ByNumber(name string, values []float64, ramp Ramp, scale Axis) Colouring {
	c := Colouring{Name: name, Values: values, numbers: values}
	c.Spread(ramp, scale)
	return c
}

// Numbers returns the numbers of a colouring by number, with NaN for a gap, or else nil.
func (c *Colouring) Numbers() Numbers { return c.numbers }

// Spread colours the numbers by their place on the scale. One beyond it gets the nearer end's colour, and NaN is grey.
func (c *Colouring) Spread(ramp Ramp, scale Axis) {
	if scale.Min > scale.Max { // there are only gaps
		scale = Axis{}
	}
	c.Range = scale
	c.Styles = ramp.styles()
	c.Codes = make([]int, len(c.numbers))
	c.Gaps = 0
	graded := Resolvable(scale.Min, scale.Max)
	for i, v := range c.numbers {
		switch {
		case math.IsNaN(v):
			c.Codes[i] = levels
			c.Gaps++
		case graded:
			c.Codes[i] = int(math.Round(scale.Share(min(max(v, scale.Min), scale.Max)) * (levels - 1)))
		case v >= scale.Min:
			c.Codes[i] = levels / 2
		}
	}
	if c.Gaps > 0 {
		c.Styles = append(c.Styles, Style{gapGrey, Circle})
	}
	c.Scale = []Tick{{At: 0.5, Label: Format(scale.Max, 4)}}
	if graded {
		c.Scale = spacedOut(scaleTicks(scale))
	}
}

// Levels returns the styles along the scale, without that of the gaps.
func (c *Colouring) Levels() []Style { return c.Styles[:levels] }

// NoteExtremes says, in the note and at the ends of the scale, how many numbers lie beyond it.
func (c *Colouring) NoteExtremes() {
	var below, above int
	for _, v := range c.numbers {
		if v < c.Range.Min {
			below++
		}
		if v > c.Range.Max {
			above++
		}
	}
	c.Note = ""
	if below+above == 0 {
		return
	}
	var ends []Tick
	var counts []string
	digits := Numbers{c.Range.Min, c.Range.Max}.Digits()
	if below > 0 {
		ends = append(ends, Tick{At: 0, Label: "≤" + Format(c.Range.Min, digits)})
		counts = append(counts, fmt.Sprint(below, " below"))
	}
	if above > 0 {
		ends = append(ends, Tick{At: 1, Label: "≥" + Format(c.Range.Max, digits)})
		counts = append(counts, fmt.Sprint(above, " above"))
	}
	c.Note = strings.Join(counts, " and ") + " the scale"
	c.Scale = spacedOut(append(ends, scaleTicks(c.Range)...))
}

// scaleTicks returns round numbers on a scale, each at its share of the way along it.
func scaleTicks(scale Axis) []Tick {
	ticks := scale.Ticks(6)
	for i, tick := range ticks {
		ticks[i].At = math.Round(scale.Share(tick.At)*1e4) / 1e4
	}
	return ticks
}

// spacedOut leaves out each tick whose label would touch an earlier one's, and sorts the rest.
func spacedOut(ticks []Tick) []Tick {
	const perCharacter = 0.03 // of the scale's length, at its shortest
	half := func(t Tick) float64 { return perCharacter * float64(len([]rune(t.Label))) / 2 }
	var kept []Tick
	for _, tick := range ticks {
		touches := func(other Tick) bool { return math.Abs(tick.At-other.At) < half(tick)+half(other) }
		if !slices.ContainsFunc(kept, touches) {
			kept = append(kept, tick)
		}
	}
	sort.Slice(kept, func(i, j int) bool { return kept[i].At < kept[j].At })
	return kept
}

// Resolvable reports whether two numbers differ by more than rounding, so that a scale can run between them.
func Resolvable(low, high float64) bool {
	return high-low > max(1e-11*max(-low, high), 1e-290)
}
