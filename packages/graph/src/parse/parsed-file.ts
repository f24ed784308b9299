import { hash } from "node:crypto";
import type { Facts } from "../facts/facts.js";
import { type Chunk, chunksOf } from "./chunks.js";
import type { Reading } from "./grammars.js";

export interface Job {
  path: string;
  text: string;
  /** Whether to prepare the text for search too. */
  withChunks?: boolean;
  /** Whether to read parameters and arguments too. */
  withShapes?: boolean;
  /** Set for a file that is not to be parsed. */
  issue?: Facts["issue"];
}

/** Facts as JSON, which crosses between threads and into the index without being read again. */
export interface ParsedFile {
  outline: string;
  uses: string;
  unbound?: Facts["unbound"];
  issue?: Facts["issue"];
  /** Changes only when other files' links might. */
  surface: string;
  names: string;
  symbolCount: number;
  chunks: Chunk[];
  warning?: string;
}

export function pack(
  { text, withChunks }: Job,
  { facts, warning }: Reading,
  toTerms: (text: string) => string,
): ParsedFile {
  const { outline, uses, unbound, issue } = facts;
  const symbols = outline.definitions.filter(({ kind }) => kind !== "extension");
  const json = JSON.stringify(outline);
  return {
    outline: json,
    uses: JSON.stringify(uses),
    unbound,
    issue,
    surface: surfaceOf(json),
    names: JSON.stringify(outline.definitions.map(({ name }) => name)),
    symbolCount: symbols.length,
    chunks: withChunks ? chunksOf(text, symbols, toTerms) : [],
    warning,
  };
}

const PLACES = /"signature":"(?:[^"\\]|\\.)*","startLine":\d+,"endLine":\d+/g;

const surfaceOf = (outline: string) =>
  hash("sha1", outline.replace(PLACES, ""), "base64").slice(0, 16);
