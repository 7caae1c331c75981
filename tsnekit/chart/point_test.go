//go:build !js

package chart_test

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/tsne/tsne/tsnekit"
	"github.com/tsne/tsne/tsnekit/chart"
	"github.com/tsne/tsne/tsnekit/dataset"
	"github.com/tsne/tsne/tsnekit/internal/engine/portable"
	"github.com/tsne/tsne/tsnekit/internal/testkit/browsertest"
	"github.com/tsne/tsne/tsnekit/matrix"
)

// A study is a map, and all that a page may be told of its rows.
type study struct {
	y    *mat.Dense
	opts chart.MapOptions
}

func (s study) figure() *chart.Figure { return chart.Map(s.y, s.opts) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// digits is small enough to be sent as plain JSON.
var digits = sync.OnceValue(func() study {
	x, labels := dataset.Digits()
	y := must(tsnekit.Fit(context.Background(), x, tsnekit.Options{})).Map
	y.Apply(func(_, _ int, v float64) float64 { return math.Round(1024*v) / 1024 }, y)
	return study{y, chart.MapOptions{
		Title:        "Handwritten digits",
		Labels:       labels,
		LabelName:    "digit",
		Neighbours:   must(tsnekit.FindNeighbours(context.Background(), x, 15, tsnekit.Options{})),
		Features:     x,
		FeatureNames: numbered("pixel ", 64),
		Pictures:     chart.PixelPictures(x, 0),
	}}
})

// reviews has ids and text, and so many rows that its columns are packed.
var reviews = sync.OnceValue(func() study {
	const n = 10_500
	random := portable.NewRand(2)
	y, labels := blobs(n, 2, 6)
	y.Apply(func(_, _ int, v float64) float64 { return float64(float32(v)) }, y)
	x := mat.NewDense(n, 4, nil)
	words := strings.Fields(`great Coffee slow café ☕ 🙂 "quoted" a.b (tea) service`)
	texts, prices := make([]string, n), make([]float64, n)
	for i := range n {
		x.SetRow(i, []float64{y.At(i, 0), y.At(i, 1), 1e9 + 6*random.Normal(), -6 * random.Normal()})
		x.Set(i, 3, float64(float32(x.At(i, 3)))) // A page then holds every feature exactly.
		pick := func() string { return words[int(math.Abs(1e4*random.Normal()))%len(words)] }
		texts[i] = fmt.Sprint(i, " ", pick(), " ", pick())
		prices[i] = float64(i / 100)
		if i%7 == 0 {
			prices[i] = math.NaN()
		}
	}
	return study{y, chart.MapOptions{
		Labels:     labels,
		IDs:        numbered("review-", n),
		Columns:    []chart.Column{{Name: "text", Text: texts}, {Name: "price", Values: prices}},
		Neighbours: must(tsnekit.FindNeighbours(context.Background(), x, 10, tsnekit.Options{})),
		Features:   x,
	}}
})

func (s study) name(row int) string {
	if s.opts.IDs == nil {
		return fmt.Sprint("row ", row+1)
	}
	return s.opts.IDs[row]
}

func (s study) title(row int) string {
	if s.opts.IDs == nil {
		return fmt.Sprintf("row %d (index %d)", row+1, row)
	}
	return s.name(row)
}

// pixel returns where a place on one of the page's maps is in the window.
func (p tab) pixel(plot int, x, y float64) (float64, float64) {
	p.t.Helper()
	place := browsertest.Eval[[2]float64](p.Page, fmt.Sprintf(`(host => echarts.getInstanceByDom(host)
		.convertToPixel("grid", [%v, %v]).map((at, k) => at + host.getBoundingClientRect()[["x", "y"][k]]))
		(document.querySelectorAll(".tk-echarts")[%d])`, x, y, plot))
	return place[0], place[1]
}

func (p tab) clickAt(x, y float64) {
	p.t.Helper()
	p.moveTo(x, y)
	p.check(p.Mouse.Click(proto.InputMouseButtonLeft, 1))
	p.Settle()
}

// lines returns the texts of the parts of each element that the selector finds.
func (p tab) lines(selector string) [][]string {
	p.t.Helper()
	p.Settle()
	return browsertest.Eval[[][]string](p.Page, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(line =>
		[...line.querySelectorAll(".tk-id, .tk-name, .tk-number")].map(part => part.textContent))`, selector))
}

// wantNumber checks a number that the page has rounded to three digits.
func (p tab) wantNumber(what, shown string, want float64) {
	p.t.Helper()
	got, err := strconv.ParseFloat(strings.ReplaceAll(shown, ",", ""), 64)
	if err != nil || !(math.Abs(got-want) <= 0.0051*math.Abs(want)+1e-12) {
		p.t.Errorf("%s reads %s, want %v", what, shown, want)
	}
}

func TestWhatIsThisPointAndThisIsland(t *testing.T) {
	inBrowser(t, 1280, 800, []trial{
		{"neighbours on a page", func(p tab) { p.explore(reviews().figure()); trueNeighbours(p, reviews()) }},
		{"neighbours in a notebook", func(p tab) { p.show(digits().figure()); trueNeighbours(p, digits()) }},
		{"an estimated rank", estimatedRank},
		{"pictures from pixels", func(p tab) { p.explore(digits().figure()); picturesFromPixels(p) }},
		{"pictures from files", picturesFromFiles},
		{"long metadata", longMetadata},
		{"rows at one place", rowsAtOnePlace},
		{"hover in 3-D", hoverIn3D},
		{"selecting on a page", func(p tab) { p.explore(reviews().figure()); selecting(p, reviews()) }},
		{"selecting in a notebook", func(p tab) { p.show(digits().figure()); selecting(p, digits()) }},
		{"awkward contrasts", awkwardContrasts},
		{"contrasts without WebAssembly", contrastsWithoutWebAssembly},
		{"search", searching},
		{"spreadsheet", safeForASpreadsheet},
		{"linked maps", linkedMaps},
		{"style", styleIsFollowed},
		{"phone", islandOnAPhone},
	})
}

// A neighbour is as the library finds it, with its rank among the rows nearest on the map.
type neighbour struct {
	row, rank int
	distance  float64
}

func (s study) neighboursOf(row int) []neighbour {
	n, _ := s.y.Dims()
	apart := func(other int) float64 { return floats.Distance(s.y.RawRowView(row), s.y.RawRowView(other), 2) }
	var all []neighbour
	others, distances := s.opts.Neighbours.Row(row)
	for k, other := range others {
		one := neighbour{row: int(other), rank: 1, distance: distances[k]}
		for j := range n {
			if j != row && apart(j) < apart(one.row) {
				one.rank++
			}
		}
		all = append(all, one)
	}
	slices.SortStableFunc(all, func(a, b neighbour) int { return cmp.Compare(a.distance, b.distance) })
	return all[:10]
}

// loneRow returns a row that is easy to click, and that has a neighbour far away on the map.
func (s study) loneRow() int {
	n, _ := s.y.Dims()
	for row := range n {
		if slices.ContainsFunc(s.neighboursOf(row), func(one neighbour) bool { return one.rank > n/20 }) {
			return row
		}
	}
	panic("the map is perfect")
}

func trueNeighbours(p tab, s study) {
	n, _ := s.y.Dims()
	row := s.loneRow()
	p.clickAt(p.pixel(0, s.y.At(row, 0), s.y.At(row, 1)))
	p.Screenshot(p.t.Name())
	for range 2 {
		p.wantText(".tk-point header strong", s.title(row))
		want, got := s.neighboursOf(row), p.lines(".tk-neighbours .tk-line")
		if len(got) != len(want) {
			p.t.Fatalf("the page lists %q", got)
		}
		var far []string
		for k, one := range want {
			rank, _ := strconv.Atoi(strings.ReplaceAll(got[k][2], ",", ""))
			if got[k][0] != s.name(one.row) || rank != one.rank {
				p.t.Errorf("neighbour %d of row %d is %q, want %+v", k, row, got[k], one)
			}
			p.wantNumber("the distance", got[k][1], one.distance)
			if one.rank > n/20 {
				far = append(far, s.name(one.row))
			}
			// The line to each neighbour passes through the place halfway to it.
			x, y := p.pixel(0, (s.y.At(row, 0)+s.y.At(one.row, 0))/2, (s.y.At(row, 1)+s.y.At(one.row, 1))/2)
			if p.overlayAt(x, y, 5) == 0 {
				p.t.Errorf("no line joins rows %d and %d", row, one.row)
			}
		}
		p.wantText(".tk-far .tk-id", strings.Join(far, "|"))
		if words := p.text(".tk-neighbours .tk-words"); !strings.Contains(words, " "+s.opts.Labels[want[0].row]) {
			p.t.Errorf("the neighbours lack their text: %q", words)
		}
		p.check(p.element(".tk-neighbours .tk-line").Click(proto.InputMouseButtonLeft, 1))
		row = want[0].row
	}
	p.check(p.Keyboard.Type(input.Escape))
	p.wantText(".tk-point", "")
}

// On a 1-D map the rows lie in order, so the first row's rank for another is the other's index.
func estimatedRank(p tab) {
	const n = 30_000
	y := mat.NewDense(n, 1, floats.Span(make([]float64, n), 0, 1))
	graph := &matrix.Sparse{
		Rows: n, Cols: n, Start: append([]int{0}, slices.Repeat([]int{3}, n)...),
		Index: []int32{7, 9876, 23_010}, Value: []float64{1, 2, 3},
	}
	p.explore(chart.Map(y, chart.MapOptions{Neighbours: graph}))
	p.fill(".tk-finder input", "row 1")
	p.check(p.Keyboard.Type(input.Enter))
	p.wantText(".tk-rank", "7|9,876|≈23,000")
	p.Screenshot(p.t.Name())
}

// overlayAt counts the pixels that are drawn over the first map's points, near a place in the window.
func (p tab) overlayAt(x, y float64, within int) int {
	p.t.Helper()
	return browsertest.Eval[int](p.Page, fmt.Sprintf(`(canvas => {
		const box = canvas.getBoundingClientRect(), within = %d;
		return canvas.hidden ? 0 : canvas.getContext("2d").getImageData(%v - box.x - within, %v - box.y - within,
			2 * within, 2 * within).data.filter((alpha, i) => i %% 4 === 3 && alpha > 0).length;
	})(document.querySelector(".tk-overlay"))`, within, x, y))
}

// tipPicture returns the red, green, blue and alpha of each pixel of the tooltip's picture.
func (p tab) tipPicture() []int {
	p.t.Helper()
	p.Wait(`document.querySelector(".tk-tip canvas")?.width <= 96`)
	return browsertest.Eval[[]int](p.Page, `(canvas => [...canvas.getContext("2d")
		.getImageData(0, 0, canvas.width, canvas.height).data])(document.querySelector(".tk-tip canvas"))`)
}

func picturesFromPixels(p tab) {
	s := digits()
	const row = 1001
	x, y := p.pixel(0, s.y.At(row, 0), s.y.At(row, 1))
	p.moveTo(x, y)
	p.wantText(".tk-tip", fmt.Sprint("row 1002 (index 1001)|digit|", s.opts.Labels[row]))
	p.Screenshot(p.t.Name() + "-hover")
	shown := p.tipPicture()
	darkest := float64(shown[0]) // a digit's corner is blank
	for j, ink := range mat.Row(nil, row, s.opts.Features) {
		if want := darkest + (255-darkest)*ink/16; !(math.Abs(float64(shown[4*j])-want) <= 1.5) {
			p.t.Fatalf("pixel %d is %d for ink %v, want %.0f", j, shown[4*j], ink, want)
		}
	}

	if covered := p.overlayAt(x, y, 40); covered != 0 {
		p.t.Errorf("pictures cover %d pixels before any zoom", covered)
	}
	browsertest.Eval[any](p.Page, `document.querySelector(".tk-stage").focus()`) // or the wheel would scroll a notebook
	p.check(p.Mouse.Scroll(0, -600, 1))
	p.Settle()
	p.Settle()
	if covered := p.overlayAt(x, y, 40); covered < 1000 {
		p.t.Errorf("pictures cover only %d pixels when zoomed in", covered)
	}
	p.clickAt(x, y)
	p.Screenshot(p.t.Name() + "-zoomed")
}

func picturesFromFiles(p tab) {
	green := image.NewRGBA(image.Rect(0, 0, 300, 150))
	draw.Draw(green, green.Bounds(), image.NewUniform(color.RGBA{0, 200, 0, 255}), image.Point{}, draw.Src)
	path := filepath.Join(p.t.TempDir(), "private name.png")
	file := must(os.Create(path))
	p.check(cmp.Or(png.Encode(file, green), file.Close()))
	y := mat.NewDense(3, 2, []float64{0, 0, 1, 1, 2, 2})
	figure := chart.Map(y, chart.MapOptions{Pictures: chart.FilePictures([]string{"", path, ""})})
	if page := written(p.t, figure, chart.HTML, chart.Size{}); strings.Contains(string(page), "private name") {
		p.t.Error("the page holds the file's name")
	}
	p.explore(figure)
	p.moveTo(p.pixel(0, 1, 1))
	if shown := p.tipPicture(); len(shown) != 4*96*48 || shown[0] > 5 || shown[1] < 195 {
		p.t.Errorf("the picture has %d pixels, and starts %v", len(shown)/4, shown[:4])
	}
	p.moveTo(p.pixel(0, 0, 0))
	p.wantText(".tk-tip, .tk-tip canvas", "row 1 (index 0)")
	p.click("\\+", 1)
	spot(p.t, p.picture(), color.RGBA{0, 200, 0, 255})
}

func longMetadata(p tab) {
	essay := strings.Repeat("A long review goes on. ", 400) + "The end."
	var columns []chart.Column
	for _, name := range numbered("note ", 40) {
		columns = append(columns, chart.Column{Name: name, Text: []string{essay, "short"}})
	}
	p.explore(chart.Map(mat.NewDense(2, 2, []float64{0, 0, 1, 1}), chart.MapOptions{Columns: columns}))
	x, y := p.pixel(0, 0, 0)
	p.moveTo(x, y)
	if height := browsertest.Eval[float64](p.Page, `document.querySelector(".tk-tip").offsetHeight`); !(height <= 500) {
		p.t.Errorf("the tooltip is %v pixels tall", height)
	}
	p.Screenshot("chart-long-tip")
	p.clickAt(x, y)
	if whole := strings.Count(p.text(".tk-point"), essay); whole != len(columns) {
		p.t.Errorf("the panel holds %d whole texts of %d", whole, len(columns))
	}
	if browsertest.Eval[bool](p.Page, "document.documentElement.scrollHeight > innerHeight") {
		p.t.Error("the panel pushes the page past the window")
	}
}

func rowsAtOnePlace(p tab) {
	y, labels := blobs(1000, 2, 4)
	var stacked []string
	for row := 100; row < 1000; row += 30 {
		y.SetRow(row, []float64{0, 0})
		stacked = append(stacked, fmt.Sprint("row ", row+1))
	}
	p.explore(chart.Map(y, chart.MapOptions{Labels: labels}))
	x, up := p.pixel(0, 0, 0)
	if p.overlayAt(x+24, up, 6) == 0 {
		p.t.Error("the number of rows is not written beside their dot")
	}
	p.moveTo(x+4, up+4)
	p.wantText(".tk-tip", "row 101 (index 100)|label|type 0|30 rows lie here|Click for the rest")
	p.clickAt(x, up)
	p.Screenshot("chart-stack")
	p.click("More \\(20 left\\)", 1)
	p.wantText(".tk-stack .tk-id", strings.Join(stacked, "|"))
	p.check(p.element(".tk-stack .tk-line:nth-child(30)").Click(proto.InputMouseButtonLeft, 1))
	p.wantText(".tk-point header strong", "row 971 (index 970)")
	p.click("Select them", 1)
	p.wantText(".tk-selection header strong", "30 rows selected")
}

func hoverIn3D(p tab) {
	// Two classes fill one ball, so that behind any point lie many of the other class.
	y, _ := blobs(3000, 3, 1)
	labels := slices.Repeat([]string{"a", "b"}, 1500)
	p.explore(chart.Map(y, chart.MapOptions{Labels: labels, Style: chart.Style{PointSize: 10}}))
	shot := p.picture()
	centreX, centreY := p.pixel(0, 0, 0)
	// Deep within a patch of one colour, a point of that class is foremost.
	classAt := func(x, y int) string {
		bluish := 0
		for k := range 9 {
			r, _, b, _ := shot.At(x+k%3-1, y+k/3-1).RGBA()
			if max(r, b)-min(r, b) < 0x5000 {
				return ""
			}
			if b > r {
				bluish++
			}
		}
		return map[int]string{0: "b", 9: "a"}[bluish]
	}
	tried := 0
	for k := 0; k < 400 && tried < 40; k++ {
		x, y := int(centreX)+5*(k%20-10), int(centreY)+5*(k/20-10)
		drawn := classAt(x, y)
		if drawn == "" {
			continue
		}
		tried++
		p.moveTo(float64(x)+0.5, float64(y)+0.5)
		named := browsertest.Eval[string](p.Page, `document.querySelector(".tk-tip .tk-facts").lastChild.textContent`)
		if named != drawn {
			p.t.Errorf("at (%d, %d) class %s is drawn, but a row of %s is named", x, y, drawn, named)
		}
	}
	if tried < 40 {
		p.t.Errorf("only %d places show one class", tried)
	}
}
