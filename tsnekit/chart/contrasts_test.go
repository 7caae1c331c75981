//go:build !js

package chart_test

import (
	"encoding/base64"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/tsne/tsne/tsnekit/chart"
	"github.com/tsne/tsne/tsnekit/internal/testkit/browsertest"
	"github.com/tsne/tsne/tsnekit/internal/web/contrastwasm"
	"github.com/tsne/tsne/tsnekit/quality"
)

// wantContrasts checks that the page has the library's answer to the last bit, and shows it rounded.
func (p tab) wantContrasts(s study, rows []int) {
	p.t.Helper()
	columns := slices.DeleteFunc(slices.Clone(s.opts.Columns), func(c chart.Column) bool { return c.Values == nil })
	_, features := s.opts.Features.Dims()
	names := s.opts.FeatureNames
	if names == nil {
		names = numbered("feature ", features+1)[1:]
	}
	for j, name := range names {
		columns = append(columns, chart.Column{Name: name, Values: mat.Col(nil, j, s.opts.Features)})
	}
	x := mat.NewDense(len(s.opts.Labels), len(columns), nil)
	for j, column := range columns {
		x.SetCol(j, column.Values)
	}
	want := must(quality.Contrasts(x, rows))
	shown := p.lines(".tk-contrasts .tk-line")
	if len(shown) != min(len(want), 8) {
		p.t.Fatalf("these set the selection apart: %q, want %v", shown, want)
	}
	held := browsertest.Eval[[][3]float64](p.Page, `[...document.querySelectorAll(".tk-contrasts .tk-line")]
		.map(line => [line, ...line.querySelectorAll("data")].map(part => Number(part.value)))`)
	for k, line := range shown {
		c := want[k]
		if name := columns[c.Feature].Name; line[0] != name || held[k] != [3]float64{c.Score, c.Inside, c.Outside} {
			p.t.Errorf("contrast %d is %q with %v, want %s with %+v", k+1, line, held[k], name, c)
		}
		p.wantNumber("the mean of "+line[0], line[1], c.Inside)
		p.wantNumber("the others' mean of "+line[0], line[2], c.Outside)
	}
}

// awkwardFeatures has one awkward feature in each column, and a plain column with a gap.
func awkwardFeatures() study {
	gap := math.NaN()
	x := mat.NewDense(4, 9, []float64{
		0x1p900, 0x1p-900, 0x1p100, 1e15 + 1, 7, gap, 1, gap, -1,
		gap, 0, 3, 1e15 + 2, 7, gap, 2, gap, -1,
		-0x1p899, 0x1p-901, 1, 1e15 + 4, 7, 1, gap, gap, 1,
		0, 0, 2, 1e15 + 9, 7, 2, gap, gap, 1,
	})
	y, _ := blobs(4, 2, 1)
	return study{y, chart.MapOptions{
		Labels:   []string{"in", "in", "out", "out"},
		Columns:  []chart.Column{{Name: "plain", Values: []float64{gap, 5, 1, 2}}},
		Features: x,
	}}
}

func awkwardContrasts(p tab) {
	s := awkwardFeatures()
	p.explore(s.figure())
	for query, rows := range map[string][]int{"in": {0, 1}, "out": {2, 3}, "row 1": {0}, "row 4": {3}} {
		p.fill(".tk-finder input", query)
		p.wantContrasts(s, rows)
	}
}

func contrastsWithoutWebAssembly(p tab) {
	page := string(written(p.t, awkwardFeatures().figure(), chart.HTML, chart.Size{}))
	policy := `<head><meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline'">`
	p.GoHTML(strings.Replace(page, "<head>", policy, 1))
	p.fill(".tk-finder input", "in")
	p.wantText(".tk-selection header strong", "2 rows selected")
	if text := p.text(".tk-contrasts"); !strings.Contains(text, "needs WebAssembly") {
		p.t.Errorf("the page says %q", text)
	}
}

func TestOnlyMapsWithNumbersCarryTheModule(t *testing.T) {
	s := awkwardFeatures()
	module := base64.StdEncoding.EncodeToString([]byte(contrastwasm.Module))
	for want, figure := range []*chart.Figure{
		chart.Map(s.y, chart.MapOptions{Labels: s.opts.Labels}),
		chart.Grid(chart.GridOptions{}, s.figure(), s.figure()),
	} {
		if got := strings.Count(string(jsonOf(t, figure)), module); got != want {
			t.Errorf("%s has the module %d times, want %d", figure.Description(), got, want)
		}
	}
}
