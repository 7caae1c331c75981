package scene

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// Colouring gives each point or cell a style: by class, by number, or one for all.
type Colouring struct {
	Name   string  `json:"name"`
	Styles []Style `json:"styles"`
	Codes  []int   `json:"codes,omitempty"` // each point's class or level; see [Colouring.Style]

	Classes []string `json:"classes,omitempty"`
	Heading string   `json:"heading,omitempty"` // goes before the classes in the legend
	Anchors []int    `json:"anchors,omitempty"` // for each class, the point that its name refers to, or [NoAnchor]
	palette []Colour // nil for the default

	Scale   []Tick    `json:"scale,omitempty"` // labels along the styles, from 0 to 1
	Range   Axis      `json:"-"`               // the numbers at the ends of the scale
	Values  Numbers   `json:"values,omitempty"`
	Text    []string  `json:"text,omitempty"` // the numbers as the user wrote them, in place of Values
	Note    string    `json:"note,omitempty"` // says how many values lie beyond the scale
	Gaps    int       `json:"gaps,omitempty"` // the points without a number; if there are any, the last style is theirs
	numbers []float64 // those of Values or Text
}

// Style returns the style of point i.
func (c *Colouring) Style(i int) Style {
	if c.Codes == nil {
		return c.Styles[0]
	}
	return c.ClassStyle(c.Codes[i])
}

// ClassStyle returns the style of a class or level.
func (c *Colouring) ClassStyle(code int) Style { return c.Styles[code%len(c.Styles)] }

// Plain colours every point alike.
func Plain(colour Colour) Colouring { return Colouring{Styles: []Style{{colour, Circle}}} }

// ByClass gives each distinct label a style. Classes are sorted, so that a label keeps its
// colour when the rows are shuffled.
func ByClass(name string, labels []string) Colouring {
	codeOf := map[string]int{}
	var classes []string
	codes := make([]int, len(labels)) // at first, in the order in which the classes appear
	for i, label := range labels {
		code, seen := codeOf[label]
		if !seen {
			code = len(classes)
			codeOf[label] = code
			classes = append(classes, label)
		}
		codes[i] = code
	}
	sortNaturally(classes)
	sorted := make([]int, len(classes))
	for code, class := range classes {
		sorted[codeOf[class]] = code
	}
	for i, code := range codes {
		codes[i] = sorted[code]
	}
	return Colouring{Name: name, Styles: classStyles(nil, len(classes)), Codes: codes, Classes: classes, Heading: name}
}

// UsePalette gives the classes these colours, in order.
func (c *Colouring) UsePalette(palette []Colour) {
	c.palette = palette
	c.Styles = classStyles(palette, len(c.Classes))
}

// StyleAmong styles each class as it would be in a colouring that also had the other classes.
func (c *Colouring) StyleAmong(others []string) {
	together := ByClass(c.Name, slices.Concat(c.Classes, others))
	together.UsePalette(c.palette)
	c.Styles = make([]Style, len(c.Classes))
	for code := range c.Styles {
		c.Styles[code] = together.Style(code)
	}
}

// sortNaturally puts "2" before "10", and "cluster 2" before "cluster 10".
func sortNaturally(labels []string) {
	type key struct {
		stem, label string
		number      float64
	}
	keys := make([]key, len(labels))
	for i, label := range labels {
		stem := ""
		if !strings.ContainsAny(label, "0123456789") || strings.Trim(label, "0123456789.+-") != "" {
			stem = strings.TrimRight(label, "0123456789")
		}
		number, _ := strconv.ParseFloat(label[len(stem):], 64) // no number counts as 0
		keys[i] = key{stem, label, number}
	}
	sort.Slice(keys, func(i, j int) bool {
		a, b := keys[i], keys[j]
		return cmp.Or(cmp.Compare(a.stem, b.stem), cmp.Compare(a.number, b.number), cmp.Compare(a.label, b.label)) < 0
	})
	for i, k := range keys {
		labels[i] = k.label
	}
}
