package app_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"playoff/functions/internal/testkit/must"
)

// layers run from the bottom to the top. A package may import its own layer and those below it. It belongs to the layer
// with the longest folder that holds it, so a new folder in functions/internal counts as rules.
var layers = []struct{ name, folders string }{
	{"the engine", "shared"},
	{"the foundations", "examples site functions/internal/store functions/internal/problem functions/internal/admin/trail"},
	{"events", "functions/internal/event"},
	{"rules", "functions/internal"},
	{"connectors", "functions/internal/connector"},
	{"http", "functions/internal/http"},
	{"app", "functions/internal/app"},
	{"platforms", "functions/internal/platform"},
	{"mains", "functions"},
	{"test helpers", "functions/internal/testkit functions/internal/e2e"},
}

func layerOf(pkg string) (found int) {
	longest := 0
	for i, layer := range layers {
		for folder := range strings.FieldsSeq(layer.folders) {
			if strings.HasPrefix(pkg+"/", folder+"/") && len(folder) > longest {
				found, longest = i, len(folder)
			}
		}
	}
	return found
}

// The files are parsed rather than built, so that those for other platforms and build tags are checked too.
func TestImportsPointOneWay(t *testing.T) {
	module, checked := os.DirFS("../../.."), 0
	check := func(name string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == "testdata" || entry.Name() == "node_modules") && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(module, name)
		must.Succeed(t, err)
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		must.Succeed(t, err)
		for _, spec := range file.Imports {
			if imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "playoff/"); ours {
				checked++
				if from, to := layerOf(path.Dir(name)), layerOf(imported); to > from {
					t.Errorf("%s imports %s, but %s may not import %s", name, imported, layers[from].name, layers[to].name)
				}
			}
		}
		return nil
	}
	must.Succeed(t, fs.WalkDir(module, "functions", check))
	must.Succeed(t, fs.WalkDir(module, "shared", check))
	if checked == 0 {
		t.Error("no import was found")
	}
}
