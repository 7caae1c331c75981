//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func assembly() []kernels {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := kernels{
		"AVX2", tileAVX2, codeTileAVX2, peakAVX2, roundAVX2, gapsAVX2, aboveAVX2, attractAVX2,
		repelAVX2, extremesAVX2, spreadAVX2, sampleAVX2,
		butterflyAVX2, transposeAVX2, moveAVX2, scaleAVX2, mergeAVX2, accelerateAVX2, combineAVX2,
		widenAVX2, divideAVX2, narrowAVX2,
	}
	if !cpu.X86.HasAVX512F {
		return []kernels{avx2}
	}
	avx512 := kernels{
		"AVX-512", tileAVX512, codeTileAVX512, peakAVX512, roundAVX512, gapsAVX512, aboveAVX512, attractAVX512,
		repelAVX512, extremesAVX512, spreadAVX512, sampleAVX512,
		butterflyAVX512, transposeAVX512, moveAVX512, scaleAVX512, mergeAVX512, accelerateAVX512, combineAVX512,
		widenAVX512, divideAVX512, narrowAVX512,
	}
	if !cpu.X86.HasAVX512BW || !cpu.X86.HasAVX512VNNI {
		avx512.codeTile = avx2.codeTile
	}
	return []kernels{avx2, avx512}
}
