//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// Every arm64 processor has NEON. The dot product of bytes came later.
func assembly() []kernels {
	neon := kernels{
		"NEON", tileNEON, codeTileNEON, peakNEON, roundNEON, gapsNEON, aboveNEON, attractNEON,
		repelNEON, extremesNEON, spreadNEON, sampleNEON,
		butterflyNEON, transposeNEON, moveNEON, scaleNEON, mergeNEON, accelerateNEON, combineNEON,
		widenNEON, divideNEON, narrowNEON,
	}
	if !cpu.ARM64.HasASIMDDP {
		return []kernels{neon}
	}
	withSDOT := neon
	withSDOT.name = "NEON with SDOT"
	withSDOT.codeTile = codeTileSDOT
	return []kernels{neon, withSDOT}
}
