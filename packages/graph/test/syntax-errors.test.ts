import { captureChange } from "@codelens/git";
import { openChangeGraph } from "@codelens/graph";
import { createRepo } from "@codelens/testing";
import { expect, it } from "vitest";

async function errors(before, after) {
  const repo = createRepo({ "README.md": "", ...before }).write(after);
  const { findings, gaps } = await openChangeGraph(
    await captureChange(repo.root, { base: "HEAD" }),
  );
  expect(gaps).toEqual([]);
  const found = findings.filter(({ rule }) => rule === "syntax-error");
  return Object.fromEntries(
    found.map(({ file, line, explanation }) => [file, `${line} ${explanation}`]),
  );
}

const LARGE_YAML = `en:\n${Array.from({ length: 900 }, (_, at) => `  key${at}: text\n`).join("")}`;

const LARGE_SCRIPT = Array.from({ length: 400 }, (_, at) => `export const value${at} = 1;\n`).join(
  "",
);

/** What stands between « and » is forgotten. */
const SLIPS = {
  "a.ts": ["export const a = [\n  1«,»\n  2,\n];\n", '3 Unexpected token, expected ",".'],
  "a.vue": ["<script setup>\nopen(1«)»;\n</script>\n", '2 Unexpected token, expected ",".'],
  "colon.py": ["\uFEFFif a«:»\r\n\tb()\r\n", "1 This `if` lacks its colon."],
  "indent.py": [
    "def a():\n    b()\n  «  »c()\n",
    "3 This line is indented like no block around it.",
  ],
  "try.py": [
    "try:\n    a()\n«finally:\n    b()\n»c()\n",
    "3 After this edit, it breaks on line 1. This `try` has no `except` or `finally`.",
  ],
  "string.py": ['a = f"{b["c"]:#x}«"»\n', "1 The string that starts here is never closed."],
  "a.go": [
    "package a\n\nvar b = []int{\n\t0,\n\t1«,»\n}\n",
    "5 A `,` is missing at the end of this line.",
  ],
  "A.java": [
    "class A {\n  void b() {\n    c()«;»\n    d();\n  }\n}\n",
    "3 A `;` is missing at the end of this line.",
  ],
  "a.rb": ["class A\n  def b\n«  end\n»end\n", "2 This `def` is never closed."],
  "a.json": ['{\n  "a": 1«,»\n  "b": 2\n}\n', "3 A comma is missing before this."],
  "comma.json": ['{\n  "a": 1,\n«  "b": 2\n»}\n', "2 No comma may follow the last item."],
  "a.toml": ['[a]\nb = "c«"»\nd = 1\n', expect.stringMatching(/^2 /)],
  "tagged.yml": [
    "- run: docker ps --format {{.ID}}\n- name: b\n « »run: c\n",
    expect.stringMatching(/^3 /),
  ],
  "shallow.yml": [
    "a:\n  list: [\n  one, # ]\n  two\n  ]\nb:\n  c: 1\n « »d: 2\n",
    expect.stringMatching(/^8 /),
  ],
  "front.py": ['A = """\n---\n"""\ndef f()«:»\n    pass\n', "4 This `def` lacks its colon."],
  "large.ts": [
    `${LARGE_SCRIPT}«/**\n» * Adds.\n */\nexport function add() {}\n`,
    expect.stringMatching(/^40[01] /),
  ],
  "a.yml": [
    `${LARGE_YAML}  last: "text«"»\n  end: "text"\n`,
    expect.stringMatching(/^902 Missing closing/),
  ],
};

it("finds everyday slips, and says where", async () => {
  const mapped = (value) =>
    Object.fromEntries(Object.entries(SLIPS).map(([path, slip]) => [path, value(slip)]));
  const before = mapped(([text]) => text.replace(/[«»]/g, ""));
  const after = mapped(([text]) => text.replace(/«[^»]*»/, ""));
  expect(
    await errors(before, {
      ...after,
      "new.ts": "export function a() {\n",
      "blueprints/new.py": "if a\n    b()\n",
    }),
  ).toEqual({
    ...mapped(([, expected]) => expected),
    "new.ts": "1 Unexpected token.",
    "blueprints/new.py": "1 This `if` lacks its colon.",
  });
});

it("says nothing of what is valid, a template, broken on purpose or broken before", async () => {
  const after = {
    "flow.js": "// @flow\nexport opaque type A = {| b: ?string |};\n",
    "variance.ts": "export interface Box<in out T> { value: T }\nimport defer * as a from 'a';\n",
    "future.py": "lazy import json\nx = t'{a!r:>{b}}'\n",
    "macro.c": "#if A\nvoid a() {\n#else\nvoid a(int b) {\n#endif\n  EACH(x in y) { z('}'); }\n}\n",
    "tsconfig.json": '{ "a": 1, }',
    "commented.json": '// why\n{ "a": 1, }',
    "lines.json": '{"a":1}\n{"a":2}\n',
    "filled.json": '{ "port": $PORT }',
    "chart.yaml": "{{- if .Values.a }}\na: 1\n{{- end }}\n",
    "database.yml": "a: <%= b ? 1 : 2 %>\n",
    "prompt.yml": 'a:\n  ps1: "\\e[0m"\n  list: [\n  one,\n  two\n  ]\n',
    "spring.yml": "version: @project.version@\n",
    "tags.yml": 'a: !Ref b\na: !!python/name:c\nd: "one\ntwo"\ne: [\n  1\n]\n',
    "{{cookiecutter.name}}/a.py": "import {{ cookiecutter.name }}\n  x\n",
    "tests/data/a.json": "{",
    "fixtures/a.ts": "(",
    "conflict.json": "<<<<<<< ours\n1\n=======\n2\n>>>>>>> theirs\n",
    "old.json": "{ a",
  };
  expect(await errors({ "old.json": "{", "chart.yaml": "a: 1\n" }, after)).toEqual({});
});
