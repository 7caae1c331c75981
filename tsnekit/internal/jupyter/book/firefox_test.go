//go:build unix

package book

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tsne/tsne/tsnekit/internal/jupyter/ipynb"
	"github.com/tsne/tsne/tsnekit/internal/testkit/browsertest"
	"github.com/tsne/tsne/tsnekit/internal/testkit/labtest"
)

const squareToDrag = `import (
	"github.com/tsne/tsne/tsnekit/chart"
	"github.com/tsne/tsne/tsnekit/notebook"
	"gonum.org/v1/gonum/mat"
)
%%
notebook.Live(func(p *notebook.Panel) {
	side := p.Slider("Side", 1, 10, 5)
	drag := p.Drag("Corner", mat.NewDense(4, 2, []float64{0, 0, side, 0, 0, side, side, side}), 0)
	text := fmt.Sprintf("corner %d of %.0f", drag.Row, drag.Points.RawMatrix().Data)
	p.Show(drag.On(chart.Map(drag.Points, chart.MapOptions{Features: drag.Points})), text)
})`

func TestSlidersAndThePointerInFirefox(t *testing.T) {
	kernel := labtest.Kernel(t)
	nb := ipynb.FromCode(squareToDrag)
	dir := t.TempDir()
	must(t, kernel.Execute(t.Context(), nb, dir))
	must(t, WriteSite(dir, []Page{{"live.ipynb", nb}}))
	f := openInFirefox(t, browsertest.FileURL(filepath.Join(dir, "live.html")))

	const (
		panel = `document.querySelector("tsnekit-output")`
		plot  = `window.tsnekitChart.plots(document.querySelector(".tsnekit-view-figure"))[0]`
		drawn = `[...document.querySelectorAll("canvas")].map(canvas => canvas.toDataURL()).join()`
	)
	shows := func(text string) {
		t.Helper()
		f.wait(fmt.Sprintf(`%s.dataset.state === "done" && %[1]s.innerText.includes(%q)`, panel, text))
	}
	inWindow := func(x, y float64) (pixels [2]int) {
		f.eval(fmt.Sprintf(`(({element, frame}) => {
			element.scrollIntoView({block: "end", behavior: "instant"});
			const box = element.getBoundingClientRect();
			return [box.left + frame.x.pixel(%v), box.top + frame.y.pixel(%v)].map(Math.round);
		})(%s)`, x, y, plot), &pixels)
		return pixels
	}

	f.eval(panel+".scrollIntoView()", nil)
	shows("corner 0 of [0 0 5 0 0 5 5 5]")
	f.eval(`document.querySelector("[type=range]").focus()`, nil)
	f.press(endKey)
	shows("corner 0 of [0 0 10 0 0 10 10 10]")

	f.drag("mouse", inWindow(10, 0), inWindow(10, 0))
	shows("corner 1 of [0 0 10 0 0 10 10 10]")
	var before, after string
	f.eval(drawn, &before)
	f.drag("mouse", inWindow(10, 10), inWindow(6, 7))
	shows("corner 3 of [0 0 10 0 0 10 6 7]")
	f.eval(drawn, &after)
	if after == before {
		t.Error("the drag did not change the figure")
	}
	f.drag("touch", inWindow(6, 7), inWindow(4, 3))
	shows("corner 3 of [0 0 10 0 0 10 4 3]")

	// A key moves a point by 10 pixels.
	unit := float64(inWindow(0, 0)[1]-inWindow(0, 10)[1]) / 10
	f.press("pp" + strings.Repeat(upKey, 9) + enterKey)
	shows(fmt.Sprintf("corner 1 of [0 0 10 %.0f 0 10 4 3]", 90/unit))

	// The third row lies at (0, 10), and the others at 0, 10 and 4 across.
	f.eval(`document.querySelector(".tk-finder input").focus()`, nil)
	f.press("3")
	f.wait(`document.querySelector(".tk-contrasts")?.innerText.match(/feature 2\s+10\s[^]*feature 1\s+0\s+4.6\d/)`)
}
