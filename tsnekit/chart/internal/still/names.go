package still

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/tsne/tsne/tsnekit/chart/internal/label"
	"github.com/tsne/tsne/tsnekit/chart/internal/scene"
)

// placedNames are the names of classes on one map.
type placedNames struct {
	face  font.Face
	names []placedName
}

type placedName struct {
	label.Place
	code   int
	lines  []string
	colour scene.Colour
}

// namePadding is the room between a name and its box, on each side.
var namePadding = vg.Point{X: px}

// placeNames finds places for the names of the classes that have not been given up on.
func (s sheet) placeNames(m *fittedMap) placedNames {
	cloud := m.panel.Cloud
	classes := cloud.Names()
	placed := placedNames{face: s.nameFace(classes, m.Size())}
	var wanted []label.Name
	var forms [][][]string
	for code, anchor := range classes.Anchors {
		if s.naming.lacks(classes, code) {
			continue
		}
		name := label.Name{Class: code, Anchor: m.place(anchor)}
		ways := waysToBreak(placed.face, classText(classes.Classes[code]), m.Size().X/2)
		for _, lines := range ways {
			name.Sizes = append(name.Sizes, textSize(placed.face, lines).Add(namePadding.Scale(2)))
		}
		wanted = append(wanted, name)
		forms = append(forms, ways)
	}
	obstacles := m.corner.boxes()
	for _, count := range m.counts {
		obstacles = append(obstacles, count.box)
	}
	for k, place := range label.Arrange(m.Rectangle, m.labelDots(classes.Codes), obstacles, wanted) {
		name := placedName{Place: place, code: wanted[k].Class, colour: 0x212121}
		if place.Found {
			name.lines = forms[k][place.Form]
		}
		if classes == cloud.Colouring() {
			name.colour = legible(classes.ClassStyle(name.code).Colour)
		}
		placed.names = append(placed.names, name)
	}
	return placed
}

// labelDots returns the map's rows as dots of the given classes, or all of one class if codes is nil.
func (m *fittedMap) labelDots(codes []int) []label.Dot {
	dots := make([]label.Dot, len(m.points.x))
	for row := range dots {
		dots[row] = label.Dot{At: m.place(row), Radius: m.radius}
		if codes != nil {
			dots[row].Class = codes[row]
		}
	}
	for _, stack := range m.panel.Cloud.Stacks {
		for _, row := range stack.Rows {
			dots[row].Radius *= vg.Length(stack.Scale)
		}
	}
	return dots
}

// nameFace is bold for short names such as numbers, and smaller the more of the map the names would cover.
func (s sheet) nameFace(classes *scene.Colouring, room vg.Point) font.Face {
	const longestShort, mostCovered = 3, 0.11
	face := s.mapFace(room.X)
	isLong := func(class string) bool { return utf8.RuneCountInString(classText(class)) > longestShort }
	if !slices.ContainsFunc(classes.Classes, isLong) {
		face.Face = s.title.Face
		face.Font.Weight = boldWeight
	}
	var covered vg.Length
	for code, class := range classes.Classes {
		if classes.Anchors[code] != scene.NoAnchor {
			covered += min(face.Width(classText(class)), room.X) * lineHeight(face)
		}
	}
	scale := math.Sqrt(mostCovered * float64(room.X*room.Y/covered))
	face.Font.Size = max(smallestText, vg.Length(math.Floor(2*float64(face.Font.Size)*min(scale, 1))/2))
	return face
}

// waysToBreak returns the text on one line, on two and on three, each as narrow as it can be.
// It leaves out the ways that are wider than widest, or that are no narrower than the one before.
func waysToBreak(face font.Face, text string, widest vg.Length) [][]string {
	const mostLines = 3
	whole := face.Width(text)
	var ways [][]string
	for count := 1; count <= mostLines; count++ {
		for width := whole / vg.Length(count); width <= widest; width += face.Font.Size / 2 {
			lines := wrappedWithin(face, text, width+px/10, count)
			if isCut(lines) && !strings.HasSuffix(text, ellipsis) {
				continue
			}
			if len(lines) == count {
				ways = append(ways, lines)
			}
			break
		}
		if whole/vg.Length(count) < 5*face.Font.Size {
			break // a short line gains nothing from being broken
		}
	}
	return ways
}

// legible darkens a colour until text in it can be read on white. It takes out white before it adds black,
// which would turn all pale colours much the same grey, and their names could not be matched with their dots.
func legible(colour scene.Colour) scene.Colour {
	const lightest = 0.14 // a luminance with a contrast of 5.5 to 1
	const leastWhite = 0x010101
	for luminance(colour) > lightest {
		r, g, b := colour.RGB()
		if min(r, g, b) == 0 {
			return colour.Mix(0, 1-math.Pow(lightest/luminance(colour), 1/gamma))
		}
		colour -= leastWhite
	}
	return colour
}

// gamma is the power that turns the parts of a colour into amounts of light.
const gamma = 2.2

func luminance(colour scene.Colour) float64 {
	linear := func(part uint8) float64 { return math.Pow(float64(part)/255, gamma) }
	r, g, b := colour.RGB()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

// cost returns the mean cost of the names' places.
func (p placedNames) cost() (mean float64) {
	for _, name := range p.names {
		mean += name.Cost / float64(len(p.names))
	}
	return mean
}

// draw writes the names. Over a backdrop or a box, which they do not avoid, each is to have a halo.
func (p placedNames) draw(s sheet, haloed bool) {
	for _, name := range p.names {
		if !name.Found {
			continue
		}
		colour := tint(name.colour, 1)
		if name.OnDots || haloed {
			s.halo(name.Box)
		}
		// The lines of a name are flush on the side where its leader leaves it.
		align := vg.Length(centred)
		if leader := name.Leader; leader != nil {
			s.StrokeLines(stroke(colour, 0.6), []vg.Point{leader.From, leader.To})
			align = (leader.From.X - name.Box.Min.X) / name.Box.Size().X
			if align > fromLeft && align < fromRight-1e-9 {
				align = centred
			}
		}
		text := inset(name.Box, namePadding.X, namePadding.X, 0, 0)
		s.writeLines(p.face, colour, vg.Point{X: text.Min.X + align*text.Size().X, Y: text.Max.Y}, align, name.lines)
	}
}

// halo pales what lies behind a text.
func (s sheet) halo(box vg.Rectangle) {
	s.SetColor(color.NRGBA{R: 255, G: 255, B: 255, A: 225})
	s.Fill(box.Path())
}
