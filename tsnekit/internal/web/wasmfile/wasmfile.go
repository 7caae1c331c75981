// Package wasmfile takes apart and puts together WebAssembly binaries that Go's linker wrote.
// It panics on a damaged one.
package wasmfile

import "encoding/binary"

const header = "\x00asm\x01\x00\x00\x00"

// The ids of sections.
const (
	Custom    = 0
	Types     = 1
	Imports   = 2
	Functions = 3
	Memory    = 5
	Globals   = 6
	Exports   = 7
	Code      = 10
	Data      = 11
)

// The instructions of a constant expression.
const (
	I32Const = 0x41
	End      = 0x0b
)

// A Section is a part of a module.
type Section struct {
	ID      byte
	Content Cursor
}

// Split returns a module's sections.
func Split(module []byte) []Section {
	var sections []Section
	for rest := Cursor(module[len(header):]); len(rest) > 0; {
		id := rest.Take(1)[0]
		sections = append(sections, Section{ID: id, Content: rest.Sized()})
	}
	return sections
}

// Join is the inverse of [Split].
func Join(sections []Section) []byte {
	module := []byte(header)
	for _, section := range sections {
		module = AppendSized(append(module, section.ID), section.Content)
	}
	return module
}

// A Cursor is what is left to read.
type Cursor []byte

// Take reads n bytes.
func (c *Cursor) Take(n int) []byte {
	taken := (*c)[:n:n]
	*c = (*c)[n:]
	return taken
}

// Number reads a LEB128 integer. It passes over a negative one, but gives the wrong value.
func (c *Cursor) Number() int {
	value := 0
	for shift := 0; ; shift += 7 {
		digit := c.Take(1)[0]
		value |= int(digit&0x7f) << shift
		if digit < 0x80 {
			return value
		}
	}
}

// Sized reads a length, and then that many bytes.
func (c *Cursor) Sized() []byte { return c.Take(c.Number()) }

// AppendNumber appends an unsigned LEB128 integer.
func AppendNumber(out []byte, number int) []byte { return binary.AppendUvarint(out, uint64(number)) }

// AppendSized appends content after its length.
func AppendSized(out, content []byte) []byte {
	return append(AppendNumber(out, len(content)), content...)
}
