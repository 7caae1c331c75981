// Package tsne holds the module's own files, so that the tsnekit command can
// run notebooks on a machine with no checkout. The library is the package
// [github.com/tsne/tsne/tsnekit].
package tsne

import "embed"

// Files are the chapters, the module's sources, and the files that those embed.
// The patterns are spelt out to leave out testdata, and a test finds what they miss.
//
//go:embed go.mod go.sum embed.go notebooks/*.ipynb
//go:embed tsnekit/*.go tsnekit/*/*.go tsnekit/*/*/*.go tsnekit/*/*/*/*.go tsnekit/internal/engine/simd/*.s
//go:embed tsnekit/chart/*.html tsnekit/dataset/data tsnekit/notebook/web tsnekit/table/internal/foreign/export
//go:embed tsnekit/internal/web/assets/*.json tsnekit/internal/web/viewer/*.bundle tsnekit/internal/web/contrastwasm
//go:embed tsnekit/internal/jupyter/book/web tsnekit/internal/jupyter/lab/kernel
var Files embed.FS
