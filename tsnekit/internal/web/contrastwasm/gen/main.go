// Command gen writes contrast.wasm in the current folder.
//
// Each release of Go compiles a little differently. So the module records a hash of its sources,
// and is built again only when they have changed.
package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tsne/tsne/tsnekit/internal/web/wasmfile"
)

const output = "contrast.wasm"

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	hash, err := hashSources()
	if err != nil {
		return err
	}
	old, err := os.ReadFile(output)
	if err == nil && bytes.HasSuffix(old, hash) {
		return nil
	}
	whole, err := compile("./exports")
	if err != nil {
		return err
	}
	sections, err := withoutRuntime(whole)
	if err != nil {
		return err
	}
	record := append(wasmfile.AppendSized(nil, []byte("sources")), hash...)
	sections = append(sections, wasmfile.Section{ID: wasmfile.Custom, Content: record})
	return os.WriteFile(output, wasmfile.Join(sections), 0o644)
}

// hashSources covers the exports, this command, and all that they import besides the standard library.
func hashSources() ([]byte, error) {
	const files = `{{if not .Standard}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	list, err := goCommand("list", "-deps", "-f", files, "./exports", "./gen")
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	for path := range strings.Lines(list) {
		source, err := os.ReadFile(strings.TrimSuffix(path, "\n"))
		if err != nil {
			return nil, err
		}
		hash.Write(source)
	}
	return hash.Sum(nil), nil
}

// compile builds a package or a file as WebAssembly, with the names of its functions.
func compile(source string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "contrastwasm-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, output)
	if _, err := goCommand("build", "-buildmode=c-shared", "-o", path, source); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func goCommand(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	command.Stderr = os.Stderr
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(printed), nil
}
