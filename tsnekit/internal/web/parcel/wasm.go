package parcel

import "github.com/tsne/tsne/tsnekit/internal/web/wasmfile"

// Program returns the parcel of a WebAssembly module that Go's linker wrote.
//
// The linker cuts memory's first contents into tens of thousands of segments, to skip runs of
// zeros. Their offsets compress far worse than the zeros do, so Program joins them again.
func Program(module []byte) Parcel {
	sections := wasmfile.Split(module)
	for i, section := range sections {
		if section.ID == wasmfile.Data {
			sections[i].Content = joinSegments(section.Content)
		}
	}
	return New("program", wasmfile.Join(sections))
}

func joinSegments(section wasmfile.Cursor) []byte {
	var memory []byte
	for range section.Number() {
		section.Take(2) // memory 0, and I32Const
		offset := section.Number()
		section.Take(1) // End
		segment := section.Sized()
		memory = append(memory, make([]byte, max(0, offset+len(segment)-len(memory)))...)
		copy(memory[offset:], segment)
	}
	oneSegmentAtZero := []byte{1, 0, wasmfile.I32Const, 0, wasmfile.End}
	return wasmfile.AppendSized(oneSegmentAtZero, memory)
}
