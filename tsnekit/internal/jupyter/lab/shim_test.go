package lab_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

func TestGoGetRunsOnlyForAMissingImport(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the kernel needs a Unix shell")
	}
	shim, err := filepath.Abs(filepath.Join("kernel", "go.sh"))
	if err != nil {
		t.Fatal(err)
	}
	dir, private := t.TempDir(), t.TempDir()
	write := func(name, content string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	// This go notes its calls, and lacks the package "other" unless go.mod names it.
	write("go", "#!/bin/sh\nprintf '%s;' \"$*\" >>calls\n"+
		"[ \"$1\" = get ] || grep -q other go.mod || ! grep -q other main.go\n")
	write("go.work", "use .\n")

	const asked, fetched = "list -deps .;", "list -deps .;get;"
	for _, cell := range []struct{ name, imports, body, module, want string }{
		{"the first cell", `"fmt"`, "a()", "", asked},
		{"the same imports", `"fmt"`, "b()", "", ""},
		{"a missing import", `"other"`, "a()", "", fetched},
		{"one that is still missing", `"other"`, "a()", "", fetched},
		{"once it is fetched", `"other"`, "a()", "require other", asked},
		{"and again", `"other"`, "b()", "require other", ""},
		{"after go.mod is reset", `"other"`, "b()", "", fetched},
		{"the first imports again", `"fmt"`, "c()", "", ""},
	} {
		write("main.go", "package main\n\nimport (\n\t"+cell.imports+"\n)\n\nfunc main() { "+cell.body+" }\n")
		write("go.mod", cell.module)
		write("calls", "")
		get := exec.Command("sh", shim, "get")
		get.Dir = dir
		get.Env = append(get.Environ(), "TSNEKIT_GO="+filepath.Join(dir, "go"), "TMPDIR="+private)
		if output, err := get.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", cell.name, err, output)
		}
		calls, err := os.ReadFile(filepath.Join(dir, "calls"))
		if err != nil || string(calls) != cell.want {
			t.Errorf("%s: go was called as %q (%v), want %q", cell.name, calls, err, cell.want)
		}
	}
}
