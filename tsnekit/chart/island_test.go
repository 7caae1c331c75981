//go:build !js

package chart_test

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
	"gonum.org/v1/gonum/mat"

	"github.com/tsne/tsne/tsnekit/chart"
	"github.com/tsne/tsne/tsnekit/internal/testkit/browsertest"
)

// downloaded returns the selection as the page saves it, header first.
func (p tab) downloaded() [][]string {
	p.t.Helper()
	dir := p.t.TempDir()
	wait := p.Browser().WaitDownload(dir)
	p.click("Download CSV", 1)
	file := must(os.ReadFile(filepath.Join(dir, wait().GUID)))
	return must(csv.NewReader(bytes.NewReader(bytes.TrimPrefix(file, []byte("\ufeff")))).ReadAll())
}

// trace drags the mouse through places on one of the page's maps, with the named tool.
func (p tab) trace(plot int, tool string, places ...[2]float64) {
	p.t.Helper()
	p.moveTo(p.pixel(plot, places[0][0], places[0][1]))
	p.check(must(p.Elements("[aria-label=" + tool + "]"))[plot].Click(proto.InputMouseButtonLeft, 1))
	for k, place := range places {
		p.moveTo(p.pixel(plot, place[0], place[1]))
		if k == 0 {
			p.check(p.Mouse.Down(proto.InputMouseButtonLeft, 1))
		}
	}
	p.check(p.Mouse.Up(proto.InputMouseButtonLeft, 1))
	p.Settle()
}

func (s study) rowsWhere(passes func(row int) bool) (rows []int) {
	for row := range s.opts.Labels {
		if passes(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// wantSelected checks the rows that the page saves, and all that it says of them.
func (p tab) wantSelected(s study, rows []int) {
	p.t.Helper()
	saved := p.downloaded()[1:]
	if len(saved) != len(rows) || len(rows) == 0 {
		p.t.Fatalf("%d rows are saved, want %d", len(saved), len(rows))
	}
	_, features := s.opts.Features.Dims()
	for k, row := range rows {
		line := saved[k]
		x := must(strconv.ParseFloat(line[1], 64))
		last := must(strconv.ParseFloat(line[len(line)-1], 64))
		if line[0] != strings.TrimPrefix(s.name(row), "row ") || line[3] != s.opts.Labels[row] ||
			!(math.Abs(x-s.y.At(row, 0)) <= 1e-4) || !(math.Abs(last-s.opts.Features.At(row, features-1)) <= 1e-4) {
			p.t.Fatalf("row %d is saved as %q", row, line)
		}
	}
	size := strings.ReplaceAll(p.text(".tk-selection header strong"), ",", "")
	if !strings.HasPrefix(size, fmt.Sprint(len(rows), " row")) {
		p.t.Errorf("the page says %q of %d rows", size, len(rows))
	}
	p.wantMakeUp(s, rows)
	p.wantContrasts(s, rows)
}

func (p tab) wantMakeUp(s study, rows []int) {
	p.t.Helper()
	counts := map[string]int{}
	for _, row := range rows {
		counts[s.opts.Labels[row]]++
	}
	shown := p.lines(".tk-make-up .tk-line")
	if len(shown) != min(len(counts), 5) {
		p.t.Fatalf("the make-up is %q, want %v", shown, counts)
	}
	for _, line := range shown {
		p.wantNumber("the count of "+line[0], line[1], float64(counts[line[0]]))
		p.wantNumber("its share", strings.TrimSuffix(line[2], "%"), shareAsShown(counts[line[0]], len(rows)))
		for class, count := range counts {
			if count > counts[line[0]] {
				p.t.Errorf("%s is listed before %s, in %q", line[0], class, shown)
			}
		}
		delete(counts, line[0])
	}
}

// shareAsShown is a percentage, to two digits if it is below ten.
func shareAsShown(part, whole int) float64 {
	share := 100 * float64(part) / float64(whole)
	if share < 10 {
		return must(strconv.ParseFloat(fmt.Sprintf("%.2g", share), 64))
	}
	return share
}

func selecting(p tab, s study) {
	within := func(row int, left, bottom, right, top float64) bool {
		x, y := s.y.At(row, 0), s.y.At(row, 1)
		return left < x && x < right && bottom < y && y < top
	}
	// The lasso is a square with a triangle cut out of its right side. No edge passes through a point.
	const a = 17.0003
	p.trace(0, "lasso", [2]float64{-a, -a}, [2]float64{a, -a}, [2]float64{3e-4, 0}, [2]float64{a, a}, [2]float64{-a, a})
	inLasso := func(row int) bool {
		return within(row, -a, -a, a, a) && s.y.At(row, 0) < 3e-4+math.Abs(s.y.At(row, 1))*(a-3e-4)/a
	}
	p.Screenshot(p.t.Name() + "-lasso")
	p.wantSelected(s, s.rowsWhere(inLasso))

	p.check(p.Keyboard.Press(input.AltLeft))
	p.trace(0, "box", [2]float64{-20, -20}, [2]float64{20, -a / 3})
	p.check(p.Keyboard.Release(input.AltLeft))
	left := s.rowsWhere(func(row int) bool { return inLasso(row) && !within(row, -20, -20, 20, -a/3) })
	p.wantSelected(s, left)

	// A click on what sets the selection apart colours the map by that, and the selection stays.
	feature := p.lines(".tk-contrasts .tk-line")[0][0]
	p.check(p.element(".tk-contrasts .tk-line").Click(proto.InputMouseButtonLeft, 1))
	if scale := p.text(".tk-scale"); !strings.HasPrefix(scale, feature+"|") {
		p.t.Errorf("the map is coloured by %q, want %s", scale, feature)
	}
	p.wantMakeUp(s, left)

	labels := []string{cmp.Or(s.opts.LabelName, "label")}
	p.check(p.element(".tsnekit-figure select").Select(labels, true, rod.SelectorTypeText))
	p.check(p.element(".tk-count").Click(proto.InputMouseButtonLeft, 1))
	p.wantSelected(s, s.rowsWhere(func(row int) bool { return s.opts.Labels[row] == s.opts.Labels[0] }))
}

func searching(p tab) {
	s := reviews()
	p.explore(s.figure())
	// The last runs from the end of one text into the next, and must not match there.
	for _, query := range []string{"coffee", "CAFÉ ☕", `🙂 "q`, "(tea) a.b", "view-1049", "type 3", "slow1"} {
		p.fill(".tk-finder input", query)
		want := s.rowsWhere(func(row int) bool {
			texts := strings.Join([]string{s.opts.IDs[row], s.opts.Labels[row], s.opts.Columns[0].Text[row]}, "\n")
			return strings.Contains(strings.ToLower(texts), strings.ToLower(query))
		})
		if want == nil {
			p.wantText("[role=status]", "No row matches")
			continue
		}
		saved := p.downloaded()[1:]
		same := func(line []string, row int) bool {
			return line[0] == s.opts.IDs[row] && line[4] == s.opts.Columns[0].Text[row]
		}
		if !slices.EqualFunc(saved, want, same) {
			p.t.Errorf("%q finds %d rows, want %d", query, len(saved), len(want))
		}
		if query == "coffee" {
			p.Screenshot("chart-search")
		}
	}

	texts := chart.Column{Name: "review", Text: []string{"great coffee", "weak tea"}}
	p.show(chart.Map(mat.NewDense(2, 2, []float64{0, 0, 1, 1}), chart.MapOptions{Columns: []chart.Column{texts}}))
	for query, want := range map[string]string{"Coffee": "row 1 · great coffee", "Row 2": "row 2 · weak tea"} {
		p.fill(".tk-finder input", query)
		p.wantText(".tk-selection .tk-words", want)
	}
}

func safeForASpreadsheet(p tab) {
	texts := []string{"=1+1", " @SUM(A1)", "+cmd", "-2+3", "\tx", "-2.5", "a,\"b\"\nc", hostile[0]}
	y, _ := blobs(len(texts), 2, 1)
	p.explore(chart.Map(y, chart.MapOptions{IDs: texts, Labels: make([]string, len(texts)), LabelName: "=name"}))
	p.check(p.element(".tk-count").Click(proto.InputMouseButtonLeft, 1))
	saved := p.downloaded()
	var ids []string
	for _, line := range saved[1:] {
		ids = append(ids, line[0])
	}
	if want := []string{"id", "t-SNE 1", "t-SNE 2", "'=name"}; !slices.Equal(saved[0], want) {
		p.t.Errorf("the header is %q, want %q", saved[0], want)
	}
	want := append([]string{"'=1+1", "' @SUM(A1)", "'+cmd", "'-2+3", "'\tx"}, texts[5:]...)
	if !slices.Equal(ids, want) {
		p.t.Errorf("the ids are %q, want %q", ids, want)
	}
}

// bright returns, for each small map of the page, how many of its points are in colour.
func (p tab) bright() []int {
	p.t.Helper()
	p.Settle()
	return browsertest.Eval[[]int](p.Page, `[...document.querySelectorAll(".tk-echarts")].map(host =>
		echarts.getInstanceByDom(host).getOption().series.flatMap(series => series.data)
			.filter(item => item?.itemStyle && item.itemStyle.color !== "#d9dbdf").length)`)
}

func linkedMaps(p tab) {
	y, labels := blobs(300, 2, 3)
	other, _ := blobs(50, 2, 3)
	p.explore(chart.Grid(chart.GridOptions{Columns: 2},
		chart.Map(y, chart.MapOptions{Title: "Classes", Labels: labels}),
		chart.Map(y, chart.MapOptions{Title: "Numbers", Values: mat.Col(nil, 0, y)}),
		chart.Map(other, chart.MapOptions{Title: "Other rows"}),
	))
	want := func(counts ...int) {
		p.t.Helper()
		if got := p.bright(); !slices.Equal(got, counts) {
			p.t.Errorf("the maps have %v points in colour, want %v", got, counts)
		}
	}
	p.click("type 1", 1)
	want(200, 200, 50)
	p.trace(1, "box", [2]float64{-20, -20}, [2]float64{5, 3})
	inBox := study{y, chart.MapOptions{Labels: labels}}.rowsWhere(func(row int) bool {
		x, up := y.At(row, 0), y.At(row, 1)
		return labels[row] != "type 1" && -20 < x && x < 5 && -20 < up && up < 3
	})
	want(len(inBox), len(inBox), 50)
	p.Screenshot("chart-linked")
	p.check(p.Keyboard.Type(input.Escape))
	want(200, 200, 50)
}

func styleIsFollowed(p tab) {
	y, labels := blobs(300, 2, 3)
	values := mat.Col(nil, 0, y)
	values[0], values[1] = math.NaN(), 1e6
	opts := chart.MapOptions{Labels: labels, Values: values, NameClusters: true}
	opts.Style = chart.Style{Axes: chart.AxesCorner, Legend: chart.LegendBelow}
	p.explore(chart.Map(y, opts))
	p.Screenshot("chart-style")
	if browsertest.Eval[bool](p.Page, "document.documentElement.scrollHeight > innerHeight") {
		p.t.Error("the legend lies below the window")
	}
	title := browsertest.Eval[string](p.Page, "document.title")
	if title != "A 2-D map of 300 points, coloured by value" {
		p.t.Errorf("the tab is titled %q", title)
	}
	p.wantText(".tk-corner", "t-SNE 1|t-SNE 2")
	p.wantText(".tk-view .tk-scale > :is(.tk-soft, .tk-gaps)", "3 above the scale|no value (1)")
	p.fill(".tk-finder input", "type 1") // The other classes are dimmed, and keep their names.
	p.Settle()
	drawn := browsertest.Eval[[]string](p.Page, `echarts.getInstanceByDom(document.querySelector(".tk-echarts"))
		.getZr().storage.getDisplayList().flatMap(shape => shape.style.text || []).sort()`)
	if want := []string{"type 0", "type 1", "type 2"}; !slices.Equal(drawn, want) {
		p.t.Errorf("the map's only text should be the names of its classes, but it has %q", drawn)
	}

	opts.Legend = chart.LegendNone
	p.show(chart.Map(y, opts))
	p.wantText(".tk-legend", "")
}

func islandOnAPhone(p tab) {
	s := digits()
	p.Resize(390, 844)
	p.explore(s.figure())
	p.trace(0, "box", [2]float64{-20, -20}, [2]float64{20, 5})
	row := s.loneRow()
	p.clickAt(p.pixel(0, s.y.At(row, 0), s.y.At(row, 1)))
	p.Screenshot("chart-phone")
	if p.text(".tk-point") == "" || p.text(".tk-selection") == "" {
		p.t.Error("the row or the selection is not described")
	}
	if browsertest.Eval[bool](p.Page, "document.documentElement.scrollWidth > innerWidth") {
		p.t.Error("the page scrolls sideways")
	}
}
