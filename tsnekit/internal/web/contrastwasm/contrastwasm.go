// Package contrastwasm holds package contrast as a WebAssembly module, which the viewer calls.
//
// Go's smallest module takes 1.8 MB, nearly all of it the runtime. Arithmetic on the caller's memory needs
// none of that, so gen keeps only the functions that the exports reach. What is left imports nothing and
// needs no start. Its stack is the first 64 KiB of its memory, and the caller may grow and use the rest.
package contrastwasm

import _ "embed"

//go:generate go run ./gen

// Module is the WebAssembly binary.
//
//go:embed contrast.wasm
var Module string
