"""Prints libclang's version, then the public functions and the calls of a compilation database."""

import json
import os
import re
import sys
from collections import defaultdict
from ctypes import byref, c_uint
from functools import cache

from clang import cindex
from clang.cindex import AccessSpecifier, CursorKind as Kind, LinkageKind

FUNCTIONS = {Kind.FUNCTION_DECL, Kind.CXX_METHOD, Kind.FUNCTION_TEMPLATE}
SCOPES = {Kind.TRANSLATION_UNIT, Kind.NAMESPACE, Kind.UNEXPOSED_DECL, Kind.LINKAGE_SPEC}
WRAPPERS = {Kind.UNEXPOSED_EXPR, Kind.PAREN_EXPR}
REFERENCES = {Kind.DECL_REF_EXPR, Kind.MEMBER_REF_EXPR}
CALL_LIKE = re.compile(rb"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(\w+)\s*\(""")

root, build = sys.argv[1:]
lib = cindex.conf.lib
real = cache(os.path.realpath)
files, bound, calls = set(), set(), set()
definitions = defaultdict(dict)
public = {}


@cache
def text(file):
    with open(file, "rb") as source:
        return source.read()


def ours(file):
    return file is not None and real(file.name).startswith(root + os.sep)


def written(cursor):
    """Where the cursor's name stands, unless it comes from the body of a macro."""
    file, line, offset = cindex.c_object_p(), c_uint(), c_uint()
    # cursor.location would put a macro's arguments on the line where the macro starts.
    lib.clang_getFileLocation(cursor.location, byref(file), byref(line), None, byref(offset))
    if not file or not ours(cindex.File(file)):
        return None
    path, name = real(cindex.File(file).name), cursor.spelling
    if name.isidentifier() and text(path).startswith(name.encode(), offset.value):
        return path, line.value, name
    return None


def qualified(cursor):
    if cursor is None or cursor.kind == Kind.TRANSLATION_UNIT:
        return ""
    return f"{qualified(cursor.semantic_parent)}::{cursor.spelling}"


def public_kind(cursor, file):
    parent = cursor.semantic_parent
    if parent.kind in SCOPES:
        shared = cursor.linkage == LinkageKind.EXTERNAL or re.search(r"\.h\w*$", file)
        return "function" if shared else None
    is_public = cursor.access_specifier == AccessSpecifier.PUBLIC
    return "method" if is_public and parent.semantic_parent.kind in SCOPES else None


def add_function(cursor, place):
    bound.add(place)
    if not cursor.is_definition():
        return
    key = f"{place[0]}:{qualified(cursor)}"  # Overloads in one file share it.
    definitions[cursor.get_usr()][place[0]] = key
    if kind := public_kind(cursor, place[0]):
        public.setdefault(key, (kind, place))


def add_call(cursor):
    callee = next(cursor.get_children(), None)
    while callee is not None and callee.kind in WRAPPERS:
        callee = next(callee.get_children(), None)
    if callee is None or callee.kind not in REFERENCES or callee.referenced is None:
        return
    target, place = callee.referenced, written(callee)
    if place is None or target.kind == Kind.OVERLOADED_DECL_REF:
        return
    bound.add(place)
    # The first child of a constructor call is an argument, which may be a function.
    if target.kind in FUNCTIONS and cursor.spelling == callee.spelling:
        target = lib.clang_getSpecializedCursorTemplate(target) or target
        body = target.get_definition()
        calls.add((place, target.get_usr(), body and real(body.location.file.name)))


def visit(cursor):
    try:
        kind = cursor.kind
    except ValueError:  # The bindings lack some of the library's kinds.
        kind = None
    if kind == Kind.CALL_EXPR:
        add_call(cursor)
    elif kind in FUNCTIONS and (place := written(cursor)):
        add_function(cursor, place)
    for child in cursor.get_children():
        visit(child)


def analyse(command):
    os.chdir(command.directory)
    real.cache_clear()
    unit = cindex.Index.create().parse(None, [*list(command.arguments)[1:], "-w"])
    for problem in unit.diagnostics:
        if problem.severity >= cindex.Diagnostic.Fatal:
            sys.exit(str(problem))
    files.add(real(command.filename))
    files.update(real(each.include.name) for each in unit.get_includes() if ours(each.include))
    for cursor in unit.cursor.get_children():
        if ours(cursor.location.file):
            visit(cursor)


def emit(what, place, key=""):
    print(json.dumps(dict(zip(("file", "line", "name"), place), what=what, key=key)))


def emit_unbound(file, names):
    """The syntax tree has no trace of inactive code or of macro bodies, so these go by the text."""
    for match in CALL_LIKE.finditer(text(file)):
        if (name := (match[1] or b"").decode()) in names:
            place = file, text(file).count(b"\n", 0, match.start()) + 1, name
            if place not in bound:
                emit("unresolved", place)


sys.setrecursionlimit(20_000)
lib.clang_getClangVersion.restype = cindex._CXString
print(lib.clang_getCString(lib.clang_getClangVersion()))
commands = cindex.CompilationDatabase.fromDirectory(build).getAllCompileCommands()
# A file that is built for several targets is read once.
for command in {command.filename: command for command in commands}.values():
    analyse(command)

for key, (kind, place) in public.items():
    emit(kind, place, key)
for place, usr, body_file in calls:
    keys = [key for file, key in definitions[usr].items() if body_file in (None, file)]
    # Only the linker knows which of several definitions is meant.
    if keys:
        emit("call" if len(keys) == 1 else "unresolved", place, keys[0])
names = {place[2] for _, place in public.values()}
for file in files:
    emit("file", (file, 1, ""))
    emit_unbound(file, names)
