package still

import (
	"testing"

	"github.com/tsne/tsne/tsnekit/chart/internal/scene"
)

func TestNamesAreDarkEnoughAndKeepTheirColour(t *testing.T) {
	chroma := func(colour scene.Colour) uint8 {
		r, g, b := colour.RGB()
		return max(r, g, b) - min(r, g, b)
	}
	const paleCyan, tan, dark = 0x92dadd, 0xb9ac70, 0x832db6
	for _, colour := range []scene.Colour{paleCyan, tan, dark, 0xffa90e, 0xffff00, 0xffffff, 0} {
		ink := legible(colour)
		if contrast := 1.05 / (luminance(ink) + 0.05); !(contrast >= 5.4) {
			t.Errorf("%v is written in %v, which has a contrast of %v with white", colour, ink, contrast)
		}
		if chroma(ink) < min(chroma(colour), 100) {
			t.Errorf("%v is written in %v, which is greyer", colour, ink)
		}
	}
	if ink := legible(dark); ink != dark {
		t.Errorf("a dark colour is changed to %v", ink)
	}
}
