package web

import (
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"

	"github.com/tsne/tsne/tsnekit/chart/internal/scene"
	"github.com/tsne/tsne/tsnekit/internal/web/contrastwasm"
	"github.com/tsne/tsne/tsnekit/quality"
)

const (
	// mostSymbols is the most points that ECharts redraws quickly enough for a zoom or an animation.
	// A larger map is sent without series, and the viewer paints it.
	mostSymbols = 500
	// mostPlainRows is the most rows whose columns are sent as plain JSON. Longer ones are packed.
	mostPlainRows = 10_000
)

// cloud is a scene's cloud in which any list may be a [packed] one.
type cloud struct {
	*scene.Cloud
	X          any         `json:"x"`
	Y          any         `json:"y"`
	Z          any         `json:"z,omitempty"`
	IDs        any         `json:"ids,omitempty"`
	Colourings []colouring `json:"colourings"`
	Backdrop   *cloud      `json:"backdrop,omitempty"`
	Series     []group     `json:"series,omitempty"`
	Neighbours *neighbours `json:"neighbours,omitempty"`
	Pictures   *pictures   `json:"pictures,omitempty"`
	// ContrastModule is the WebAssembly that says what sets a selection apart, if there are numbers to say it of.
	ContrastModule *packed `json:"contrastModule,omitempty"`

	Legend      scene.Legend `json:"legend,omitempty"`
	Axes        scene.Axes   `json:"axes,omitempty"`
	FixedRadius bool         `json:"fixedRadius,omitempty"`
	Named       bool         `json:"named,omitempty"`
}

type colouring struct {
	*scene.Colouring
	Styles       any  `json:"styles"`
	Codes        any  `json:"codes,omitempty"`
	Classes      any  `json:"classes,omitempty"`
	Values       any  `json:"values,omitempty"`
	Text         any  `json:"text,omitempty"`
	SharedDigits int  `json:"sharedDigits,omitempty"`
	Feature      bool `json:"feature,omitempty"`
}

// group is a [Group] with its rows in place of its data, which the cloud holds already.
type group struct {
	charts.SingleSeries
	Rows []int `json:"rows"`
}

type neighbours struct {
	PerRow        int    `json:"perRow"`
	Rows          packed `json:"rows"`
	Distances     packed `json:"distances"`
	Ranks         packed `json:"ranks"`
	FarRank       int    `json:"farRank"`
	MostExactRank int    `json:"mostExactRank"`
}

type pictures struct {
	Bytes  packed  `json:"bytes"`
	Width  int     `json:"width,omitempty"`
	Height int     `json:"height,omitempty"`
	Starts *packed `json:"starts,omitempty"` // of each file in Bytes, and then the end of the last
}

func (p *packer) cloud(in *scene.Cloud) *cloud {
	if in == nil {
		return nil
	}
	long := len(in.X) > mostPlainRows
	out := &cloud{
		Cloud:      in,
		X:          column(in.X, long, p.numbers),
		Y:          column(in.Y, long, p.numbers),
		Z:          column(in.Z, long, p.numbers),
		IDs:        column(in.IDs, long, p.texts),
		Backdrop:   p.cloud(in.Backdrop),
		Neighbours: p.neighbours(in.Details.Neighbours),
		Pictures:   p.pictures(in.Details.Pictures),

		Legend:      in.Print.Legend,
		Axes:        in.Print.Axes,
		FixedRadius: in.Print.FixedRadius,
		Named:       in.Print.Named,
	}
	firstFeature := len(in.Colourings) - in.Details.Features
	for k := range in.Colourings {
		feature := k >= firstFeature
		converted := p.colouring(&in.Colourings[k], long || feature)
		converted.Feature = feature
		out.Colourings = append(out.Colourings, converted)
	}
	if slices.ContainsFunc(out.Colourings, func(c colouring) bool { return c.Values != nil }) {
		out.ContrastModule = new(p.bytes(whole, 1, []byte(contrastwasm.Module)))
	}
	if len(in.X) <= mostSymbols && in.Z == nil {
		for _, g := range converter.Groups(in) {
			g.Data = nil
			out.Series = append(out.Series, group{SingleSeries: g.SingleSeries, Rows: append([]int{}, g.Rows...)})
		}
	}
	return out
}

// column returns a list as it is sent: packed, as it stands, or not at all.
func column[List ~[]Entry, Entry any](list List, long bool, pack func(List) packed) any {
	switch {
	case list == nil:
		return nil
	case long:
		return pack(list)
	}
	return list
}

func (p *packer) colouring(in *scene.Colouring, long bool) colouring {
	numbers := in.Numbers()
	// Plain JSON would round a count such as 1,234,567, and the page would show the result as exact.
	large := slices.ContainsFunc(numbers, func(x float64) bool { return math.Abs(x) >= 1e6 })
	return colouring{
		Colouring:    in,
		Styles:       column(in.Styles, long, p.styles),
		Codes:        column(in.Codes, long, func(codes []int) packed { return wholes(p, codes) }),
		Classes:      column(in.Classes, len(in.Classes) > mostPlainRows, p.texts),
		Values:       column(numbers, long || large, p.numbers),
		Text:         column(in.Text, long, p.texts),
		SharedDigits: numbers.SharedDigits(),
	}
}

func (p *packer) neighbours(in *scene.Neighbours) *neighbours {
	if in == nil {
		return nil
	}
	return &neighbours{
		PerRow:        in.PerRow,
		Rows:          wholes(p, in.Rows),
		Distances:     p.roughly(in.Distances),
		Ranks:         wholes(p, in.Ranks()),
		FarRank:       in.FarRank,
		MostExactRank: quality.MostExactRank,
	}
}

func (p *packer) pictures(in *scene.Pictures) *pictures {
	if in == nil {
		return nil
	}
	out := &pictures{Bytes: p.bytes(whole, 1, in.Bytes), Width: in.Width, Height: in.Height}
	if in.Sizes != nil {
		starts := make([]int, len(in.Sizes)+1)
		for row, size := range in.Sizes {
			starts[row+1] = starts[row] + size
		}
		out.Starts = new(wholes(p, starts))
	}
	return out
}
