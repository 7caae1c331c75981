// Gen writes package simd's AVX2, AVX-512 and NEON kernels. Each is described once, against
// the interface [machine], and must do its Go twin's arithmetic, operation for operation.
package main

import (
	"log"

	"github.com/mmcloughlin/avo/build"
)

const (
	lanes       = 16 // As in package simd.
	vectorBytes = 4 * lanes
)

func main() {
	build.ConstraintExpr("!purego")
	isa{machine: x86{}, name: "AVX2", width: 8, registers: 16}.kernels()
	isa{machine: x86{wide: true}, name: "AVX512", width: 16, registers: 32}.kernels()
	build.Generate()

	arm := new(assembler)
	isa{machine: neon{assembler: arm}, name: "NEON", width: 4, registers: 32}.kernels()
	isa{machine: neon{assembler: arm, hasSDOT: true}, name: "SDOT", width: 4, registers: 32}.codeTile()
	if err := arm.write("../kernels_arm64.s", "../stubs_arm64.go"); err != nil {
		log.Fatal(err)
	}
}

func (v isa) kernels() {
	v.tile()
	v.codeTile()
	v.peak()
	v.round()
	v.gaps()
	v.above()
	v.attract()
	v.repel()
	v.extremes()
	v.spread()
	v.sample()
	v.butterfly()
	v.transpose()
	v.move()
	v.scale()
	v.merge()
	v.accelerate()
	v.combine()
	v.widen()
	v.divide()
	v.narrow()
}
