import { extractFacts } from "../facts/extract.js";
import { type Facts, noFacts } from "../facts/facts.js";
import { readMarkdown } from "../facts/markdown.js";
import { compileQuery } from "../facts/query.js";
import { isMarkdown, languageOf } from "../languages/languages.js";
import type { Dialect } from "../resolve/language.js";
import { loadGrammar, type SyntaxTree } from "./tree-sitter.js";

/** Larger files are generated, as a rule, and their trees take twenty times their size. */
const MAX_INDEXED_CHARS = 1024 * 1024;
/** A review parses few files, and is incomplete without one that it needs. */
const MAX_REVIEWED_CHARS = 8 * MAX_INDEXED_CHARS;

async function load({ grammar, query }: Dialect) {
  return {
    parse: await loadGrammar(new URL("./grammars/", import.meta.url), grammar),
    query: compileQuery(query),
  };
}

export interface Reading {
  facts: Facts;
  /** Why the file's grammar could not be loaded. */
  warning?: string;
}

/** Reads facts on this thread, loading each grammar on first use. A crash leaves it unusable. */
export function factReader(): (
  path: string,
  text: string,
  withShapes?: boolean,
) => Promise<Reading> {
  const loaded = new Map<string, ReturnType<typeof load>>();
  return async (path, saved, withShapes) => {
    const text = saved.replaceAll("\r\n", "\n");
    const found = languageOf(path);
    if (!found) return { facts: isMarkdown(path) ? readMarkdown(text) : noFacts() };
    if (text.length > (withShapes ? MAX_REVIEWED_CHARS : MAX_INDEXED_CHARS))
      return { facts: noFacts("too-large") };
    const { dialect, language } = found;
    const loading = loaded.get(dialect.grammar) ?? load(dialect);
    loaded.set(dialect.grammar, loading);
    const grammar = await loading.catch((error: Error) => error);
    if (grammar instanceof Error) {
      const warning = `The ${dialect.grammar} grammar did not load (${grammar.message}), so its files have text search only. Install CodeLens again.`;
      return { facts: noFacts("no-grammar"), warning };
    }
    let tree: SyntaxTree | undefined;
    for (const version of new Set(language.syntax.prepare?.(text, dialect.grammar) ?? [text])) {
      if (tree && !tree.hasError) break;
      tree = grammar.parse(version);
    }
    if (!tree) throw new Error("The parser gave no tree.");
    const syntax = withShapes ? language.syntax : { ...language.syntax, shapes: undefined };
    const facts = extractFacts(tree.nodes, grammar.query, syntax, text);
    return { facts: tree.hasError ? { ...facts, issue: "syntax-error" } : facts };
  };
}
