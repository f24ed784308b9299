// Prints the exported functions and the static calls of the module in the working directory.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

type listed struct {
	ImportPath, Dir, Export string
	GoFiles, CgoFiles       []string
	ImportMap               map[string]string
	DepOnly                 bool
}

var (
	fset = token.NewFileSet()
	out  = json.NewEncoder(os.Stdout)
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A position names a function in its package, in that package's test build and in export data.
func key(function types.Object) string {
	at := fset.Position(function.Pos())
	return fmt.Sprint(at.Filename, ":", at.Line, ":", function.Name())
}

func emit(what string, name *ast.Ident, key string) {
	at := fset.Position(name.Pos())
	out.Encode(map[string]any{"what": what, "file": at.Filename, "line": at.Line, "name": name.Name, "key": key})
}

func lastName(callee ast.Expr) *ast.Ident {
	switch node := ast.Unparen(callee).(type) {
	case *ast.Ident:
		return node
	case *ast.SelectorExpr:
		return node.Sel
	case *ast.IndexExpr:
		return lastName(node.X)
	case *ast.IndexListExpr:
		return lastName(node.X)
	}
	return nil
}

func visit(node ast.Node, info *types.Info) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if function := info.Defs[node.Name]; function != nil && function.Exported() && node.Body != nil {
			kind := "function"
			if node.Recv != nil {
				kind = "method"
			}
			emit(kind, node.Name, key(function))
		}
	case *ast.CallExpr:
		if name := lastName(node.Fun); name != nil {
			switch target := info.Uses[name].(type) {
			case *types.Func:
				emit("call", name, key(target))
			case nil:
				emit("unresolved", name, "")
			}
		}
	}
}

func check(pkg listed, exports map[string]string) {
	var files []*ast.File
	for _, name := range append(pkg.GoFiles, pkg.CgoFiles...) {
		// Only the generated main of a test has an absolute name.
		if !filepath.IsAbs(name) {
			files = append(files, must(parser.ParseFile(fset, filepath.Join(pkg.Dir, name), nil, 0)))
		}
	}
	open := func(path string) (io.ReadCloser, error) {
		if mapped, ok := pkg.ImportMap[path]; ok {
			path = mapped
		}
		return os.Open(exports[path])
	}
	config := types.Config{
		Importer:    importer.ForCompiler(fset, "gc", open),
		FakeImportC: true,
		Error:       func(err error) { log.Print(err) },
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	path, _, _ := strings.Cut(pkg.ImportPath, " ")
	config.Check(path, fset, files, info)
	for _, file := range files {
		emit("file", file.Name, "")
		for node := range ast.Preorder(file) {
			visit(node, info)
		}
	}
}

func main() {
	list := exec.Command("go", "list", "-json", "-test", "-deps", "-export", "-trimpath=false", "./...")
	list.Stderr = os.Stderr
	exports := map[string]string{}
	var own []listed
	for packages := json.NewDecoder(bytes.NewReader(must(list.Output()))); packages.More(); {
		var pkg listed
		must(0, packages.Decode(&pkg))
		exports[pkg.ImportPath] = pkg.Export
		if !pkg.DepOnly {
			own = append(own, pkg)
		}
	}
	for _, pkg := range own {
		check(pkg, exports)
	}
}
