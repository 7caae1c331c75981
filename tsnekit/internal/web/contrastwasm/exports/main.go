// Command exports gives package contrast's functions the signatures that WebAssembly allows. The caller,
// the viewer's contrasts.js, provides all memory. Each column and each list of rows has n entries.
package main

import (
	"unsafe"

	"github.com/tsne/tsne/tsnekit/internal/contrast"
)

// MomentsOf writes a column's [contrast.Moments].
//
//go:wasmexport momentsOf
func MomentsOf(moments unsafe.Pointer, values *float64, n int32) {
	*(*contrast.Moments)(moments) = contrast.MomentsOf(unsafe.Slice(values, n))
}

// Split is [contrast.Split].
//
//go:wasmexport split
func Split(rows *int32, selected *bool, n int32) int32 {
	return int32(contrast.Split(unsafe.Slice(rows, n), unsafe.Slice(selected, n)))
}

// Of writes a column's [contrast.Contrast] for the rows and the count that [Split] gave, and reports
// whether it has one.
//
//go:wasmexport of
func Of(result, moments unsafe.Pointer, values *float64, rows *int32, feature, count, n int32) bool {
	m := *(*contrast.Moments)(moments)
	all := unsafe.Slice(rows, n)
	c, found := contrast.Of(int(feature), unsafe.Slice(values, n), m, all[:count], all[count:])
	*(*contrast.Contrast)(result) = c
	return found
}

// Sort is [contrast.Sort].
//
//go:wasmexport sort
func Sort(contrasts unsafe.Pointer, count int32) {
	contrast.Sort(unsafe.Slice((*contrast.Contrast)(contrasts), count))
}

func main() {}
