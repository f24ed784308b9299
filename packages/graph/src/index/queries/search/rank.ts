import { compareText } from "@codelens/findings/lists";
import { isMigration, isProse } from "@codelens/git/paths";
import type { Definition } from "../../../facts/facts.js";
import { isCode, isProductCode } from "../file-graph.js";
import type { View } from "../view.js";
import { matchPaths, namedDefinitions } from "./name-matches.js";
import type { Query } from "./query.js";

/** `lexical` leaves out the graph, and `fts` all but the text. They are for comparison. */
export type Ranking = "full" | "lexical" | "fts";

export interface Ranked {
  path: string;
  startLine: number;
  endLine: number;
  score: number;
  why: string[];
  /** The definition that the query names. */
  definition?: Definition;
}

/** The best match of the text alone scores 1. These were tuned on commit subjects (docs/benchmarks.md). */
const WEIGHTS = {
  exact: 1,
  symbol: 0.1,
  path: 0.8,
  coverage: 0.5,
  spread: 0.2,
  code: 0.02,
  product: 0.08,
  neighbour: 0.1,
  centrality: 0.03,
};

export const MAX_MATCHES = 300;
const ALWAYS_SCORED = 3;
const COMMON_FILES = 300;
const MAX_PATH_MATCHES = 40;
/** How many of the best files boost their neighbours. */
const SEEDS = 5;
/** Each further passage of one file counts for this much of the last, so that results cover more files. */
const REPEAT = 0.8;

const BEHIND_CODE = 0.5;
/** These match stems. */
const ASKS_FOR_MIGRATIONS = /^(migrat|schema|alemb|flywai|liquibas)/;
const ASKS_FOR_PROSE =
  /^(doc|document|readm|guid|manual|tutori|changelog|licen[cs]|contribut|faq|md|rst|translat|local|i18n)$/;

const round = (score: number) => Math.round(score * 1000) / 1000;

/** Every passage that fits, the best first. */
export function rank(
  view: View,
  query: Query,
  accepts: (path: string) => boolean,
  ranking: Ranking,
): Ranked[] {
  const postings = new Map(query.terms.map((term) => [term, view.containing(term)]));
  const matches = view.match(selectiveTerms(postings), MAX_MATCHES, accepts);
  const best = matches[0]?.relevance ?? 1;
  const files = new Map<string, Map<number, Passage>>();
  const passageOf = (path: string, index: number) => {
    const passages = files.get(path) ?? new Map<number, Passage>();
    const passage = passages.get(index) ?? { path, index, score: 0, why: [] };
    files.set(path, passages.set(index, passage));
    return passage;
  };
  for (const { path, index, relevance } of matches)
    boost(passageOf(path, index), relevance / best, "fts");

  if (ranking !== "fts") {
    for (const { path, definition, isExact, share } of namedDefinitions(view, query, accepts)) {
      const index = view.spans(path).findIndex(([, end]) => end >= definition.startLine);
      const passage = index < 0 ? undefined : passageOf(path, index);
      if (!passage || passage.definition) continue;
      passage.definition = definition;
      boost(passage, WEIGHTS.symbol, "symbol");
      boost(passage, WEIGHTS.exact * share, isExact ? "exact" : undefined);
    }
    const paths = matchPaths(view, query.stems);
    const named = [...paths]
      .filter(([path]) => accepts(path))
      .sort((a, b) => b[1] - a[1])
      .slice(0, MAX_PATH_MATCHES);
    for (const [path] of named)
      if (!files.has(path) && view.spans(path).length > 0) passageOf(path, 0);
    const coverage = coverageOf(view, postings);
    for (const [path, passages] of files)
      boostFile(path, [...passages.values()], paths.get(path), coverage.get(path));
  }
  const grouped = [...files.values()].map((passages) => [...passages.values()].sort(byScore));
  if (ranking === "full") boostByGraph(view, grouped);
  for (const passages of ranking === "fts" ? [] : grouped) {
    for (const [place, passage] of passages.entries()) passage.score *= REPEAT ** place;
  }
  if (ranking !== "fts") {
    for (const passage of grouped.flat()) passage.score *= weightOf(passage.path, query);
  }
  return grouped
    .flat()
    .sort(byScore)
    .map((passage) => locate(view, passage));
}

interface Passage {
  path: string;
  index: number;
  score: number;
  why: string[];
  definition?: Definition;
}

const byScore = (a: Passage, b: Passage) =>
  b.score - a.score || compareText(a.path, b.path) || a.index - b.index;

function boost(passage: Passage, amount: number, reason?: string): void {
  passage.score += amount;
  if (reason && amount > 0) passage.why.push(reason);
}

/** Scoring every passage that has a common word takes most of a search, and adds next to nothing. */
function selectiveTerms(postings: Map<string, string[]>): string[] {
  const rarestFirst = [...postings]
    .filter(([, paths]) => paths.length > 0)
    .sort((a, b) => a[1].length - b[1].length);
  return rarestFirst
    .filter(([, paths], place) => place < ALWAYS_SCORED || paths.length <= COMMON_FILES)
    .map(([term]) => term);
}

/** How much of the query each file has anywhere in it, where a rare term counts for more. */
function coverageOf(view: View, postings: Map<string, string[]>): Map<string, number> {
  const shares = new Map<string, number>();
  let total = 0;
  for (const paths of postings.values()) {
    const rarity = paths.length > 0 ? Math.log(1 + view.files.size / paths.length) : 0;
    total += rarity;
    for (const path of paths) shares.set(path, (shares.get(path) ?? 0) + rarity);
  }
  for (const [path, share] of shares) shares.set(path, share / total);
  return shares;
}

function boostFile(path: string, passages: Passage[], pathFit = 0, coverage = 0): void {
  const scores = passages.map(({ score }) => Math.min(1, score)).sort((a, b) => b - a);
  // A file that is about the query has it in several places.
  const spread = scores
    .slice(1, 5)
    .reduce((sum, score, place) => sum + score / 2 ** (place + 1), 0);
  for (const passage of passages) {
    boost(passage, WEIGHTS.spread * spread + WEIGHTS.coverage * coverage);
    boost(passage, WEIGHTS.path * Math.min(1.5, pathFit), "path");
    if (isCode(path))
      boost(passage, WEIGHTS.code + WEIGHTS.product * Number(isProductCode(path)), "code");
    else if (isProse(path) && /(^|\/)(change(log|s)|history|news|releases?)\b/i.test(path))
      passage.score /= 2;
  }
}

/** Migrations and prose repeat the words of the code, so they come after it unless they are asked for. */
function weightOf(path: string, { stems }: Query): number {
  const asks = (words: RegExp) => stems.some((stem) => words.test(stem));
  if (isMigration(path)) return asks(ASKS_FOR_MIGRATIONS) ? 1 : BEHIND_CODE;
  return isDocument(path) && !asks(ASKS_FOR_PROSE) ? BEHIND_CODE : 1;
}

/** Prose, its rendered pages, and catalogues of translations. */
const isDocument = (path: string) =>
  isProse(path) ||
  (!isCode(path) && /(^|\/)(docs?|locales?|i18n|translations)\/|\.(pot?|xliff?|xlf)$/.test(path));

function boostByGraph(view: View, files: Passage[][]): void {
  const seeds = files
    .map(([first]) => first as Passage)
    .sort(byScore)
    .slice(0, SEEDS);
  const near = new Map<string, number>();
  for (const [place, { path }] of seeds.entries()) {
    const neighbours = new Set(view.graph.around(path));
    // Being one of a hub's many neighbours says little.
    for (const each of neighbours)
      near.set(each, (near.get(each) ?? 0) + 1 / (place + 1) / Math.log2(2 + neighbours.size / 4));
  }
  for (const passages of files) {
    const path = passages[0]?.path ?? "";
    const degree = view.graph.around(path).length;
    const amount =
      WEIGHTS.neighbour * Math.min(1, near.get(path) ?? 0) +
      WEIGHTS.centrality * Math.min(1, Math.log2(1 + degree) / 6);
    for (const passage of passages) boost(passage, amount, "graph");
  }
}

function locate(view: View, { path, index, score, why, definition }: Passage): Ranked {
  // Read only for the passages that are shown.
  const span = () => view.spans(path)[index] ?? [1, 1];
  return {
    path,
    score: round(score),
    why,
    definition,
    get startLine() {
      return span()[0];
    },
    get endLine() {
      return span()[1];
    },
  };
}
