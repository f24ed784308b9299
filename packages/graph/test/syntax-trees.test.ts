import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Language, Parser, Query } from "web-tree-sitter";
// Tree-sitter's own binding is the oracle for these two, and no entry shows a tree.
import { compileQuery, runQuery } from "../src/facts/query.js";
import { loadGrammar } from "../src/parse/tree-sitter.js";
import { fixtureOf, LANGUAGES, LANGUAGES_FOLDER } from "./fixtures.js";

const GRAMMARS = new URL("../dist/grammars/", import.meta.url);
const GRAMMAR_OF = { csharp: "c_sharp", javascript: "tsx" };
const QUERIES_OF = { javascript: ["typescript"], cpp: ["c", "cpp"] };

function queryOf(language) {
  const files = (QUERIES_OF[language] ?? [language]).flatMap((name) =>
    readdirSync(join(LANGUAGES_FOLDER, name))
      .filter((file) => file === "facts.scm" || (language !== name && file.endsWith(".scm")))
      .map((file) => join(LANGUAGES_FOLDER, name, file)),
  );
  return files.map((file) => readFileSync(file, "utf8")).join("");
}

async function bothParsers(language) {
  const name = GRAMMAR_OF[language] ?? language;
  const ours = await loadGrammar(GRAMMARS, name);
  const grammar = await Language.load(readFileSync(new URL(`tree-sitter-${name}.wasm`, GRAMMARS)));
  return { ours, grammar, theirs: new Parser().setLanguage(grammar) };
}

function walk(cursor, depth = 0) {
  const { nodeType, nodeIsNamed, currentFieldName, startIndex, endIndex } = cursor;
  const rows = `${cursor.startPosition.row}-${cursor.endPosition.row}`;
  const lines = [
    `${depth} ${currentFieldName ?? null} ${nodeType} ${nodeIsNamed} ${startIndex}-${endIndex} ${rows}`,
  ];
  if (!cursor.gotoFirstChild()) return lines;
  do lines.push(...walk(cursor, depth + 1));
  while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return lines;
}

const depthOf = (node) => (node.parent ? depthOf(node.parent) + 1 : 0);

// Components have no grammar of their own.
describe.each(LANGUAGES.filter((name) => name !== "components"))("%s", (language) => {
  const texts = Object.values(fixtureOf(language));

  it("has the tree that tree-sitter shows, for damaged and wide text too", async () => {
    const { ours, theirs } = await bothParsers(language);
    const variants = texts.flatMap((text) => [
      text,
      text.replaceAll(")", "").slice(0, -7),
      text.replaceAll("\n", `${" ".repeat(300)}${"\n".repeat(20)}`).replace("a", "税😀"),
    ]);
    for (const text of ["", ...variants]) {
      const [{ nodes, hasError }, tree] = [ours(text), theirs.parse(text)];
      const lines = nodes.map(
        (node) =>
          `${depthOf(node)} ${node.field} ${node.type} ${node.isNamed} ${node.startIndex}-${node.endIndex} ${node.row}-${node.endRow}`,
      );
      expect(lines).toEqual(walk(tree.walk()));
      expect(hasError).toBe(tree.rootNode.hasError);
    }
  });

  it("has a query that tree-sitter accepts, and that captures the same there", async () => {
    const { ours, theirs, grammar } = await bothParsers(language);
    const source = queryOf(language);
    const [query, oracle] = [compileQuery(source), new Query(grammar, source)];
    const label = (pattern) => (each) =>
      `${pattern} @${each.name} ${each.node.startIndex} ${each.node.text}`;
    const [found, expected] = [new Set(), new Set()];
    for (const text of texts) {
      runQuery(query, ours(text).nodes, (captures, pattern) => {
        for (const each of captures.map(label(pattern))) found.add(each);
      });
      for (const { captures, patternIndex } of oracle.matches(theirs.parse(text).rootNode))
        for (const each of captures.map(label(patternIndex))) expected.add(each);
    }
    expect(expected.size).toBeGreaterThan(20);
    expect(found).toEqual(expected);
  });
});

it.each(["(a (b)* @c)", '(a (#match? @b "c"))', "((a) (b))", "(a (b)"])(
  "refuses %s, which it cannot run",
  (source) => expect(() => compileQuery(source)).toThrow(SyntaxError),
);
