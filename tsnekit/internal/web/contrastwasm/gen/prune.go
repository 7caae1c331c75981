package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tsne/tsne/tsnekit/internal/web/wasmfile"
)

// neverCalled matches the functions that correct code does not reach, as long as it has enough stack
// and no other goroutine: those that panic, grow the stack, or resume after a switch of goroutines.
var neverCalled = regexp.MustCompile(
	`^(runtime\.(panic.*|goPanic.*|sigpanic|morestack.*|notInitialized)|wasm_pc_f_loop_export)$`)

// A pruner collects the functions that a module's exports reach.
type pruner struct {
	*module
	kept []int // their indices in the module
}

// withoutRuntime returns a module's exports and the functions that they call, with a stack and nothing else.
// It fails if one of them needs Go's runtime.
func withoutRuntime(binary []byte) ([]wasmfile.Section, error) {
	p := pruner{module: parse(binary)}
	exports := wasmfile.AppendNumber(nil, len(p.exports)+1)
	exports = append(wasmfile.AppendSized(exports, []byte("memory")), memoryKind, 0)
	for _, e := range p.exports {
		exports = append(wasmfile.AppendSized(exports, []byte(e.name)), functionKind)
		exports = wasmfile.AppendNumber(exports, p.keep(e.function))
	}

	var signatures, code []byte
	for i := 0; i < len(p.kept); i++ { // The list grows as calls are found.
		f := p.functions[p.kept[i]]
		body, err := p.relink(f)
		if err != nil {
			return nil, err
		}
		signatures = wasmfile.AppendNumber(signatures, f.signature)
		code = wasmfile.AppendSized(code, body)
	}

	// The first global is the stack pointer, which the linker leaves at 0 for the runtime to set.
	// Go compares it with a limit that it reads from near address 0, where memory stays zero.
	const pageSize = 1 << 16
	before, after, _ := strings.Cut(string(p.sections[wasmfile.Globals]), string([]byte{wasmfile.I32Const, 0}))
	globals := append(wasmfile.AppendNumber(append([]byte(before), wasmfile.I32Const), pageSize), after...)

	count := wasmfile.AppendNumber(nil, len(p.kept))
	return []wasmfile.Section{
		{ID: wasmfile.Types, Content: p.sections[wasmfile.Types]},
		{ID: wasmfile.Functions, Content: slices.Concat(count, signatures)},
		{ID: wasmfile.Memory, Content: []byte{1, 0, 1}}, // one memory, with no maximum, of one page
		{ID: wasmfile.Globals, Content: globals},
		{ID: wasmfile.Exports, Content: exports},
		{ID: wasmfile.Code, Content: slices.Concat(count, code)},
	}, nil
}

// keep returns a function's new index.
func (p *pruner) keep(index int) int {
	if !slices.Contains(p.kept, index) {
		p.kept = append(p.kept, index)
	}
	return slices.Index(p.kept, index)
}

// relink returns a function's body with the new index in each call, or a trap if it is [neverCalled].
func (p *pruner) relink(f function) ([]byte, error) {
	code := f.body
	for range code.Number() {
		code.Number() // so many local variables
		code.Take(1)  // of this type
	}
	body := slices.Clone(f.body[:len(f.body)-len(code)])
	for len(code) > 0 {
		instruction := nextInstruction(&code)
		if instruction[0] == callIndirect {
			return nil, fmt.Errorf("%s makes an indirect call, which needs Go's runtime", f.name)
		}
		if instruction[0] != call {
			body = append(body, instruction...)
			continue
		}
		instruction.Take(1)
		index := instruction.Number()
		switch callee := p.functions[index]; {
		case neverCalled.MatchString(callee.name):
			body = append(body, unreachable)
		case callee.body == nil || strings.HasPrefix(callee.name, "runtime."):
			return nil, fmt.Errorf("%s needs Go's runtime, for %s", f.name, callee.name)
		default:
			body = wasmfile.AppendNumber(append(body, call), p.keep(index))
		}
	}
	return body, nil
}
