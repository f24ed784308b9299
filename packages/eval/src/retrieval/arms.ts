import { join } from "node:path";
import { InputError } from "@codelens/git";
import type { CodeIndex } from "@codelens/graph/indexed";
import { runProgram } from "@codelens/tools/programs";
import type { Run } from "./options.js";
import type { Task } from "./task.js";
import { keywordsOf, wordsOf } from "./words.js";

/** One way to answer a task: distinct files, the best first. */
export type Arm = (task: Task) => Promise<string[]>;

export const RANKINGS = ["full", "lexical", "fts"] as const;

const PASSAGES_PER_FILE = 5;

/** Search gives passages, so this reads pages until they cover enough files. */
export function searchArm(
  { options, signal }: Run,
  index: CodeIndex,
  ranking: (typeof RANKINGS)[number],
): Arm {
  const limit = options.limit * PASSAGES_PER_FILE;
  return async ({ query }) => {
    const files = new Set<string>();
    let cursor: string | undefined;
    do {
      const page = await index.search(
        { query, limit, cursor, ranking, snippet: "none" },
        { signal },
      );
      for (const { path } of page.results) files.add(path);
      cursor = page.nextCursor;
    } while (cursor && files.size < options.limit);
    return [...files];
  };
}

/** One file may hold many callers, so far more are asked for than are scored. */
const MAX_HITS = 5000;

/** Asks about the symbol that the query names in the target file, or else about the whole file. */
export function graphArm({ signal }: Run, index: CodeIndex): Arm {
  return async ({ type, query, targetPath: path }) => {
    const ask = (symbol?: string) =>
      index.impact(
        { symbol, path, depth: type === "callers" ? 1 : 2, limit: MAX_HITS },
        { signal },
      );
    const ofSymbol = await ask(query);
    const impact = ofSymbol.target ? ofSymbol : await ask();
    const hits = type === "callers" ? impact.callers : impact.affectedTests;
    return [...new Set(hits.map((hit) => hit.path))].filter((each) => each !== path);
  };
}

/** Characters of paths on one command line. */
const MAX_ARGUMENTS = process.platform === "win32" ? 24_000 : 100_000;
const TIMEOUT_MS = 120_000;
/** Prints each file's path, a NUL and its matches one to a line, with an empty line between files. */
const FLAGS = [
  "--no-config",
  "--fixed-strings",
  "--ignore-case",
  "--text",
  "--only-matching",
  "--with-filename",
  "--heading",
  "--null",
  "--no-line-number",
];

export const RIPGREP_ARMS = ["rg", "rg-ranked"] as const;

/**
 * `rg` lists the files with any of the query's words, first those whose path has the most.
 * `rg-ranked` does more than a person or agent would: it counts the words in each, then the matches.
 */
export function ripgrepArm(
  { root, env, signal }: Run,
  program: string,
  files: string[],
  arm: (typeof RIPGREP_ARMS)[number],
): Arm {
  const pathAt = new Map(files.map((path) => [join(root, path), path]));
  const batches = inBatches([...pathAt.keys()]);
  return async ({ query }) => {
    const keywords = keywordsOf(query);
    // Of two words that match at one place, rg reports the first, so that must be the longer.
    const words = (keywords.length > 0 ? keywords : wordsOf(query)).sort(
      (a, b) => b.length - a.length,
    );
    if (words.length === 0) return [];
    const command = [program, ...FLAGS, ...words.map((word) => `--regexp=${word}`), "--"];
    const found = [];
    for (const batch of batches) {
      const ran = await runProgram([...command, ...batch], { env, signal, timeoutMs: TIMEOUT_MS });
      signal?.throwIfAborted();
      if (ran.exitCode !== 0 && ran.exitCode !== 1) {
        throw InputError.usage(
          `${program} failed: ${ran.stderr.trim()}\nMend it, or take it off PATH to skip the rg arm.`,
        );
      }
      for (const [, location = "", lines = ""] of ran.stdout.matchAll(
        /([^\0]+)\0((?:[^\n]+\n)+)\n?/gy,
      )) {
        const path = pathAt.get(location) ?? location;
        const text = (arm === "rg" ? path : lines).toLowerCase();
        found.push({
          path,
          distinct: words.filter((word) => text.includes(word)).length,
          count: text.split("\n").length - 1,
        });
      }
    }
    return found
      .sort((a, b) => b.distinct - a.distinct || b.count - a.count || (a.path < b.path ? -1 : 1))
      .map(({ path }) => path);
  };
}

function inBatches(locations: string[]): string[][] {
  const batches: string[][] = [];
  let room = 0;
  for (const location of locations) {
    // A space, and quotes on Windows.
    const size = location.length + 3;
    if (size > room) {
      batches.push([]);
      room = MAX_ARGUMENTS;
    }
    batches.at(-1)?.push(location);
    room -= size;
  }
  return batches;
}
