"""Prints the public functions of the files in `defining` and the call sites of those in `calling`."""

import ast
import json
import re
import sys

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
ACCESSOR = re.compile(r"property$|^(setter|getter|deleter)$")


def last_name(node):
    return getattr(node, "id", None) or getattr(node, "attr", "")


def statements(scope):
    """Looks inside `if`, `try` and the like, which make no scope of their own."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            yield node
        elif not isinstance(node, ast.expr):
            yield from statements(node)


def definitions(path, scope, lines, kind):
    overloads = {}
    for node in statements(scope):
        if isinstance(node, ast.ClassDef):
            if kind == "function":
                yield from definitions(path, node, lines, "method")
            continue
        decorators = [last_name(decorator) for decorator in node.decorator_list]
        if node.name.startswith("_") or any(map(ACCESSOR.search, decorators)):
            continue
        # The column tells the function from its parameters.
        column = re.search(rb"def\s+", lines[node.lineno - 1]).end()
        overloads.setdefault(node.name, []).append(f"{path}:{node.lineno}:{column}")
        if "overload" not in decorators:
            keys = overloads.pop(node.name)
            yield dict(keys=keys, path=path, name=node.name, line=node.lineno, kind=kind)


def sites(path, tree, lines):
    for node in ast.walk(tree):
        callees = [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", [])
        for callee in filter(last_name, callees):
            # ast counts bytes, and the language server UTF-16 units.
            before = lines[callee.end_lineno - 1][: callee.end_col_offset].decode(errors="replace")
            column = len(before.encode("utf-16-le")) // 2 - 1
            yield dict(path=path, line=callee.end_lineno, column=column, name=last_name(callee))


job = json.load(sys.stdin)
found = dict(files=[], definitions=[], sites=[])
for path in job["defining"]:
    with open(path, "rb") as file:
        source = file.read()
    try:
        tree = ast.parse(source)
    except SyntaxError:
        continue
    lines = source.splitlines()
    found["definitions"] += definitions(path, tree, lines, "function")
    if path in job["calling"]:
        found["files"].append(path)
        found["sites"] += sites(path, tree, lines)
json.dump(found, sys.stdout)
