//go:build !js

package chart_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/tsne/tsne/tsnekit/internal/jupyter/ipynb"
	"github.com/tsne/tsne/tsnekit/internal/testkit/browsertest"
	"github.com/tsne/tsne/tsnekit/internal/testkit/labtest"
)

// twoMaps is a cell that shows the figure of [digits], and then a large map.
const twoMaps = `import (
	"github.com/tsne/tsne/tsnekit"
	"github.com/tsne/tsne/tsnekit/chart"
	"github.com/tsne/tsne/tsnekit/dataset"
	"github.com/tsne/tsne/tsnekit/notebook"
)
%%
x, labels := dataset.Digits()
model, err := tsnekit.Fit(context.Background(), x, tsnekit.Options{})
notebook.Check(err)
model.Map.Apply(func(_, _ int, v float64) float64 { return math.Round(1024*v) / 1024 }, model.Map)
neighbours, err := tsnekit.FindNeighbours(context.Background(), x, 15, tsnekit.Options{})
notebook.Check(err)
names := make([]string, 64)
for j := range names {
	names[j] = fmt.Sprint("pixel ", j)
}
notebook.Show(chart.Map(model.Map, chart.MapOptions{
	Labels: labels, LabelName: "digit", Neighbours: neighbours,
	Features: x, FeatureNames: names, Pictures: chart.PixelPictures(x, 0),
}))
many, families := dataset.Families(70_000, 1)
notebook.Show(chart.Map(many.Slice(0, 70_000, 0, 2), chart.MapOptions{Title: "Two columns", Labels: families}))`

func TestInJupyterLab(t *testing.T) {
	dir := t.TempDir()
	if err := ipynb.FromCode(twoMaps).Write(filepath.Join(dir, "maps.ipynb")); err != nil {
		t.Fatal(err)
	}
	p := tab{browsertest.Open(t, labtest.Serve(t, dir).URL("maps.ipynb")), t}
	p.Resize(1400, 1400)
	labtest.RunAll(t, p.Page)
	p.Wait(`document.querySelectorAll(".tk-echarts:has(canvas)").length === 2`)
	questionsInLab(p)
	p.click("Reset", 1)
	habitsOfLab(p)
	labtest.SaveAndReload(t, p.Page)
	searchForSevens(p)
	p.AssertClean()
}

func searchForSevens(p tab) {
	s := digits()
	p.fill(".tk-finder input", "7")
	p.wantSelected(s, s.rowsWhere(func(row int) bool { return s.opts.Labels[row] == "7" }))
}

func questionsInLab(p tab) {
	s := digits()
	trueNeighbours(p, s)
	searchForSevens(p)
	p.check(p.Keyboard.Type(input.Escape))
	p.wantText(".tk-selection", "")
	selecting(p, s)
	p.click("×", 1) // which also waits for the drawing that would hide a tooltip
	picturesFromPixels(p)
}

// JupyterLab has its own uses for the wheel, the keys and the focus, and its own way to change theme.
func habitsOfLab(p tab) {
	whole := p.view(0)
	p.Screenshot("chart-lab-light")

	p.check(p.element(".tk-stage").Click(proto.InputMouseButtonLeft, 1))
	p.check(p.Mouse.Scroll(0, -200, 1))
	p.check(p.Keyboard.Type(input.Equal, input.ArrowUp))
	if v := p.view(0); !(math.Abs(v.Across/whole.Across-1.5*math.Exp(0.5)) <= 0.05) {
		p.t.Errorf("the wheel and the + key zoomed from %+v to %+v", whole, v)
	}

	// In command mode these keys would add, cut and delete cells.
	p.check(p.element(".tk-finder input").Click(proto.InputMouseButtonLeft, 1))
	p.check(p.Keyboard.Type(input.KeyA, input.KeyX, input.KeyD, input.KeyD))
	p.wantText(".tk-finder [role=status]", "No row matches")
	if typed := browsertest.Eval[string](p.Page, `document.querySelector(".tk-finder input").value`); typed != "axdd" {
		p.t.Errorf("the search box holds %q", typed)
	}

	for _, item := range [][2]string{
		{".lm-MenuBar-itemLabel", "^Settings$"},
		{".lm-Menu-itemLabel", "^Theme$"},
		{".lm-Menu-itemLabel", "^JupyterLab Dark$"},
	} {
		element, err := p.ElementR(item[0], item[1])
		p.check(err)
		p.check(element.Click(proto.InputMouseButtonLeft, 1))
	}
	p.Wait(`document.querySelector(".tk-dark") && !document.querySelector("#jupyterlab-splash")`)
	if ink := p.view(0).Ink; ink == whole.Ink {
		p.t.Errorf("the ink is still %s in the dark theme", ink)
	}
	p.Screenshot("chart-lab-dark")
}
