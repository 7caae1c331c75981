package main

import "github.com/tsne/tsne/tsnekit/internal/web/wasmfile"

// A module is what [withoutRuntime] needs of a WebAssembly binary.
type module struct {
	sections  map[byte]wasmfile.Cursor
	functions []function // by their index, in which imports come first
	exports   []export
}

type function struct {
	name      string
	signature int             // an index into the section of types
	body      wasmfile.Cursor // nil for an import
}

type export struct {
	name     string
	function int
}

// The kinds of export.
const (
	functionKind = 0
	memoryKind   = 2
)

func parse(binary []byte) *module {
	m := &module{sections: map[byte]wasmfile.Cursor{}}
	for _, section := range wasmfile.Split(binary) {
		if section.ID != wasmfile.Custom || string(section.Content.Sized()) == "name" {
			m.sections[section.ID] = section.Content
		}
	}

	imports := m.sections[wasmfile.Imports]
	m.functions = make([]function, imports.Number()) // Go imports only functions.
	signatures, code := m.sections[wasmfile.Functions], m.sections[wasmfile.Code]
	code.Number()
	for range signatures.Number() {
		m.functions = append(m.functions, function{signature: signatures.Number(), body: code.Sized()})
	}

	names := m.sections[wasmfile.Custom]
	names.Take(1) // The only subsection, with this id and size, names the functions.
	names.Number()
	for range names.Number() {
		index := names.Number()
		m.functions[index].name = string(names.Sized())
	}

	exports := m.sections[wasmfile.Exports]
	for range exports.Number() {
		name := string(exports.Sized())
		kind := exports.Take(1)[0]
		index := exports.Number()
		if kind == functionKind && name != "_initialize" {
			m.exports = append(m.exports, export{name: name, function: index})
		}
	}
	return m
}

// The opcodes that are treated apart.
const (
	unreachable  = 0x00
	brTable      = 0x0e
	call         = 0x10
	callIndirect = 0x11
	f32Const     = 0x43
	f64Const     = 0x44
	prefixed     = 0xfc
)

// nextInstruction reads an opcode with its immediate arguments.
func nextInstruction(code *wasmfile.Cursor) wasmfile.Cursor {
	start := *code
	numbers := 0
	switch op := code.Take(1)[0]; {
	case op == f32Const:
		code.Take(4)
	case op == f64Const:
		code.Take(8)
	case op == brTable:
		numbers = code.Number() + 1
	case op == prefixed:
		const memoryCopy, memoryFill = 10, 11
		numbers = map[int]int{memoryCopy: 2, memoryFill: 1}[code.Number()]
	case op == callIndirect,
		0x28 <= op && op <= 0x3e: // loads and stores
		numbers = 2
	case op == call,
		0x02 <= op && op <= 0x04, // block, loop and if
		0x0c <= op && op <= 0x0d, // br and br_if
		0x20 <= op && op <= 0x24, // locals and globals
		0x3f <= op && op <= 0x42: // memory.size, memory.grow and whole constants
		numbers = 1
	}
	for range numbers {
		code.Number()
	}
	return start[:len(start)-len(*code)]
}
