//go:build !js

package chart_test

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"
	"gonum.org/v1/gonum/mat"

	"github.com/tsne/tsne/tsnekit/chart"
	"github.com/tsne/tsne/tsnekit/internal/engine/portable"
	"github.com/tsne/tsne/tsnekit/internal/testkit/browsertest"
	"github.com/tsne/tsne/tsnekit/matrix"
)

// corpus returns a map with ids, ten neighbours a row and five text columns: three of classes,
// a title and a sentence of twelve words.
func corpus(n int) study {
	y, labels := blobs(n, 2, 10)
	words := strings.Fields("the a great slow coffee service was and very kind of table window morning never again")
	graph := &matrix.Sparse{Rows: n, Cols: n, Start: []int{0}}
	columns := []chart.Column{{Name: "site"}, {Name: "author"}, {Name: "title"}, {Name: "text"}}
	for i := range n {
		for k := range 10 {
			graph.Index = append(graph.Index, int32((i+1+k*k*k*n/1000)%n))
			graph.Value = append(graph.Value, math.Sqrt(float64(2+k+i%100)))
		}
		graph.Start = append(graph.Start, len(graph.Index))
		sentence := make([]string, 12)
		for k := range sentence {
			sentence[k] = words[uint64(i+1)*0x9e3779b97f4a7c15>>(5*k)%uint64(len(words))]
		}
		texts := []string{fmt.Sprint("site ", i%30), fmt.Sprint("author ", i%5000), fmt.Sprint("Review number ", i)}
		for k, text := range append(texts, strings.Join(sentence, " ")) {
			columns[k].Text = append(columns[k].Text, text)
		}
	}
	return study{y, chart.MapOptions{Labels: labels, IDs: numbered("row-", n), Columns: columns, Neighbours: graph}}
}

func noise(rows, columns int) *mat.Dense {
	random := portable.NewRand(1)
	x := mat.NewDense(rows, columns, nil)
	x.Apply(func(_, _ int, _ float64) float64 { return random.Normal() }, x)
	return x
}

// stopwatch notes when the page was first painted, and how long after each event the next frame was.
const stopwatch = `window.times = {};
const painted = (name, since) =>
	requestAnimationFrame(() => requestAnimationFrame(() => times[name] = performance.now() - since));
addEventListener("DOMContentLoaded", () => painted("open", 0));
for (const type of ["pointermove", "pointerup", "input"]) {
	addEventListener(type, (event) => painted(type, event.timeStamp), true);
}`

// BenchmarkQuestions reports the time to open a page, and to answer the first hover, click, search and lasso in it.
func BenchmarkQuestions(b *testing.B) {
	browsertest.NeedAssets(b)
	for _, size := range [][2]int{{70_000, 0}, {70_000, 50}, {700_000, 0}, {700_000, 25}} {
		n, features := size[0], size[1]
		b.Run(fmt.Sprintf("%d rows, %d features", n, features), func(b *testing.B) {
			s := corpus(n)
			if features > 0 {
				s.opts.Features = noise(n, features)
			}
			path := filepath.Join(b.TempDir(), "page.html")
			page := tab{browsertest.Open(b, "about:blank"), b}
			page.check(s.figure().Save(path, chart.Size{}))
			page.Resize(1280, 800)
			must(page.EvalOnNewDocument(stopwatch))
			totals := map[string]float64{}
			timed := func(name, event string, act func()) {
				browsertest.Eval[any](page.Page, "times = {}")
				act()
				page.Wait("times." + event)
				totals[name] += browsertest.Eval[float64](page.Page, "times."+event)
			}
			for b.Loop() {
				page.Go("about:blank")
				timed("open", "open", func() { page.Go(browsertest.FileURL(path)) })
				timed("hover", "pointermove", func() { page.moveTo(page.pixel(0, s.y.At(0, 0), s.y.At(0, 1))) })
				timed("click", "pointerup", func() { page.check(page.Mouse.Click(proto.InputMouseButtonLeft, 1)) })
				page.check(page.element(".tk-finder input").Focus())
				timed("search", "input", func() { page.check(page.InsertText("coffee")) })
				var circle [][2]float64
				for k := range 30 {
					circle = append(circle, [2]float64{25 * math.Cos(float64(k)/5), 25 * math.Sin(float64(k)/5)})
				}
				timed("lasso", "pointerup", func() { page.trace(0, "lasso", circle...) })
			}
			page.Screenshot(b.Name())
			b.ReportMetric(0, "ns/op")
			for name, total := range totals {
				b.ReportMetric(total/float64(b.N), "ms/"+name)
			}
		})
	}
}
