package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCodeThatNeedsTheRuntimeIsRefused(t *testing.T) {
	for statement, want := range map[string]string{
		"kept = make([]int, n)": "main.f needs Go's runtime, for runtime.makeslice",
		"callback()":            "main.f makes an indirect call",
	} {
		path := filepath.Join(t.TempDir(), "main.go")
		source := "package main\nvar kept []int\nvar callback func()\nfunc main() {}\n" +
			"//go:wasmexport f\nfunc f(n int32) {" + statement + "}"
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		whole, err := compile(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := withoutRuntime(whole); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("for %s the error is %v, want %q", statement, err, want)
		}
	}
}
