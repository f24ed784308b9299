import { hash } from "node:crypto";
import { parentPort } from "node:worker_threads";
import { extractFacts } from "../facts/extract.js";
import { type Facts, noFacts } from "../facts/facts.js";
import { readMarkdown } from "../facts/markdown.js";
import { compileQuery, type Query } from "../facts/query.js";
import { isMarkdown, languageOf } from "../languages/languages.js";
import { type Chunk, chunksOf } from "./chunks.js";
import { loadGrammar, loadRuntime, type SyntaxTree } from "./tree-sitter.js";

export interface Job {
  path: string;
  text: string;
  /** For the index: whether to prepare the text for search too. */
  withChunks?: boolean;
  /** For a review: whether to read parameters, arguments and unnamed types too. */
  withShapes?: boolean;
  /** Whether to tell only if the text parses. */
  isSyntaxCheck?: boolean;
  /** Set for a file that is not to be parsed. */
  issue?: Facts["issue"];
}

/** Facts as JSON, which crosses between threads and into storage without being read again. */
export interface ParsedFile extends Omit<Facts, "outline" | "uses"> {
  outline: string;
  uses: string;
  /** Why the file's grammar could not be loaded. */
  warning?: string;
  /** Set with `withChunks`. */
  index?: IndexEntry;
}

export interface IndexEntry {
  /** A hash of the outline less its positions, which changes only when other files' links might. */
  surface: string;
  /** The defined names, as JSON. */
  names: string;
  symbolCount: number;
  chunks: Chunk[];
}

/** Larger files are generated, as a rule, and their trees take fifty times their size. */
const MAX_INDEXED_CHARS = 1024 * 1024;
/** A review parses few files, and is incomplete without one that it needs. */
const MAX_REVIEWED_CHARS = 8 * MAX_INDEXED_CHARS;
const MAX_ERRORS = 20;
const GRAMMARS = new URL("./grammars/", import.meta.url);

const POSITIONS = /"signature":"(?:[^"\\]|\\.)*","startLine":\d+,"endLine":\d+/g;

/** Parses on this thread, loading each grammar on first use. A crash leaves the thread unusable. */
async function parseFile(job: Job): Promise<ParsedFile> {
  const { outline, uses, ...rest } = job.issue ? noFacts(job.issue) : await readFacts(job);
  const parsed = { ...rest, outline: JSON.stringify(outline), uses: JSON.stringify(uses) };
  if (!job.withChunks) return parsed;
  const symbols = outline.definitions.filter(({ kind }) => kind !== "extension");
  const index = {
    surface: hash("sha1", parsed.outline.replace(POSITIONS, ""), "base64").slice(0, 16),
    names: JSON.stringify(outline.definitions.map(({ name }) => name)),
    symbolCount: symbols.length,
    chunks: chunksOf(job.text, symbols),
  };
  return { ...parsed, index };
}

const parsers = new Map<string, ReturnType<typeof loadGrammar>>();
const queries = new Map<string, Query>();

async function readFacts(job: Job): Promise<Facts & { warning?: string }> {
  const text = job.text.replaceAll("\r\n", "\n");
  const found = languageOf(job.path);
  if (!found) return isMarkdown(job.path) ? readMarkdown(text) : noFacts();
  if (text.length > (job.withShapes || job.isSyntaxCheck ? MAX_REVIEWED_CHARS : MAX_INDEXED_CHARS))
    return noFacts("too-large");
  const { dialect, language } = found;
  const translation = dialect.translate?.(text);
  const code = translation?.text ?? text;
  const reader = translation?.reader ?? dialect;
  const grammar = dialect.grammarFor?.(code) ?? reader.grammar;
  const loading = parsers.get(grammar) ?? loadGrammar(GRAMMARS, grammar);
  parsers.set(grammar, loading);
  const parse = await loading.catch((error: Error) => error);
  if (parse instanceof Error) {
    const warning = `The ${grammar} grammar did not load (${parse.message}), so its files have text search only. Install CodeLens again.`;
    return { ...noFacts("no-grammar"), warning };
  }
  const query = queries.get(reader.query) ?? compileQuery(reader.query);
  queries.set(reader.query, query);

  const rows = translation?.rows;
  const [first = code, ...others] = new Set(language.syntax.prepare?.(code, reader.grammar));
  let tree = parse(first, { rows });
  for (const version of others) if (tree.hasError) tree = parse(version, { rows });
  const repaired = tree.hasError ? (dialect.repair?.(first, grammar) ?? first) : first;
  if (repaired !== first) {
    const other = parse(repaired, { text: first, rows });
    if (!other.hasError || errorsIn(other).length < errorsIn(tree).length) tree = other;
  }
  const issue = tree.hasError || translation?.isPartial ? "syntax-error" : undefined;
  if (job.isSyntaxCheck) return noFacts(issue);
  const syntax = job.withShapes ? language.syntax : { ...language.syntax, shapes: undefined };
  const facts = extractFacts(tree.nodes, query, syntax, code);
  // The error may be a gap in the grammar, so the facts are kept.
  return issue ? { ...facts, issue, errors: errorsIn(tree).slice(0, MAX_ERRORS) } : facts;
}

/** The lines of what the parser skipped, and of the tokens that it had to make up, which have no width. */
function errorsIn({ nodes }: SyntaxTree): [number, number][] {
  return nodes
    .filter((node) => node.type === "ERROR" || (node.parent && node.startIndex === node.endIndex))
    .map(({ row, endRow }) => [row + 1, endRow + 1]);
}

// A thread starts before its first job is known. That job reports a failure.
let queue = loadRuntime(GRAMMARS).catch(() => {});

// One at a time and in order, so that after a crash the pool knows which file caused it.
parentPort?.on("message", (job: Job) => {
  queue = queue.then(async () => parentPort?.postMessage(await parseFile(job)));
  queue.catch(() => process.exit(1));
});
