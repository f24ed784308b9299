import { isFixture, isTest } from "@codelens/git/paths";
import { type Definition, type Facts, isCallable } from "../facts/facts.js";
import { languageOf } from "../languages/languages.js";
import { append } from "../resolve/multimap.js";
import { isImport } from "../text/slice.js";
import { type ChangedDefinition, holders } from "./changed-definitions.js";
import { isCommentLine } from "./comment-lines.js";
import type { Mention, Mentions } from "./mentions.js";
import { SlicedTree, type Workspace } from "./sliced-tree.js";

/** Code that more files name than this is taken to be reached. */
const MAX_FILES_OF_NAME = 6;
const MAX_NAMES = 100;
const MAX_CHARS = 100_000;
/** Files times searches. A large repository gets fewer rounds, since each takes longer. */
const SEARCH_BUDGET = 3000;
const MAX_ROUNDS = 8;

/** Names that a language or its library calls without spelling them out. */
const IMPLICIT =
  /^(__\w+|main|init|constructor|initialize|to(String|JSON|_s)|valueOf|then|next|render|String|Error|Unwrap|(Un)?[mM]arshal\w+|ServeHTTP|Len|Less|Swap)$/;
const INHERITS = /\w\(\s*[^)\s]|\b(extends|implements)\b|\s[<:]\s/;
/** It may fulfil an interface, which nothing declares. */
const GO_EXPORTED_METHOD = /^func \([^)]*\) \p{Lu}/u;
const DECORATOR = /^\s*(@(?!(staticmethod|classmethod|property|Override)\b)|#\[)/;
/** Programs, which tests start and do not import, and code that nobody tests. */
const NOT_TESTED =
  /(^|\/)(bench(es|marks?)?|bin|cmd|demos?|docs?|examples?|migrations|playground|samples?|scripts?|tools|\.[^/]+)\/|(^|\/)(conftest|setup|noxfile)\.py$|\.(config|stories|d)\.\w+$/;

export interface Known {
  /** Of each changed file, at least its changed parts. */
  changed: ReadonlyMap<string, Facts>;
  /** Of whole files. */
  facts: ReadonlyMap<string, Facts>;
  texts: ReadonlyMap<string, string>;
}

/** What a name leads to: the names of the code that mentions it, or possibly a test. */
type Step = string[] | "reached";

/**
 * The changed functions that no test reaches. It follows names and not bindings, so it errs toward
 * "reached", and so does anything that it cannot follow to the end.
 */
export async function findUntested(
  workspace: Workspace,
  changed: ChangedDefinition[],
  mentions: Mentions,
  known: Known,
): Promise<ChangedDefinition[]> {
  const rulesOf = (path: string) => languageOf(path)?.language.rules;
  const code = workspace.paths.filter((path) => rulesOf(path) && !isFixture(path));
  const tested = new Set(code.filter(isTest).map(rulesOf));
  const starts = new Map<ChangedDefinition, string[]>();
  for (const each of changed) {
    const { path, definition } = each;
    const [facts, text] = [known.changed.get(path), known.texts.get(path)];
    if (!facts || facts.issue || !text || !tested.has(rulesOf(path))) continue;
    if (!isCallable(definition.kind) || definition.isDeclaration || NOT_TESTED.test(path)) continue;
    const names = namesOf(definition, facts, text.split("\n"));
    if (names !== "reached") starts.set(each, names);
  }

  const steps = new Map<string, Step>();
  const openNames = () => [...starts.values()].map((names) => explore(names, steps));
  let searches = Math.min(MAX_ROUNDS, Math.floor(SEARCH_BUDGET / code.length));
  for (;;) {
    const open = [...new Set(openNames().flatMap((names) => names ?? []))].slice(0, MAX_NAMES);
    let ready = open.filter((name) => mentions.of(name) || mentions.tooCommon.has(name));
    if (ready.length === 0) {
      if (open.length === 0 || searches-- <= 0) break;
      await mentions.search(open);
      ready = open;
    }
    for (const [name, step] of await follow(workspace, ready, mentions, known))
      steps.set(name, step);
  }
  const outcomes = openNames();
  return [...starts.keys()].filter((_, index) => outcomes[index]?.length === 0);
}

/** The names still to follow from `start`, or `undefined` once a test may reach it. */
function explore(start: string[], steps: Map<string, Step>): string[] | undefined {
  const seen = new Set(start);
  const open: string[] = [];
  for (const name of seen) {
    const step = steps.get(name);
    if (step === "reached") return undefined;
    if (!step) open.push(name);
    for (const next of step ?? []) seen.add(next);
  }
  return open;
}

async function follow(workspace: Workspace, names: string[], mentions: Mentions, known: Known) {
  const steps = new Map<string, Step>();
  const linesByPath = new Map<string, number[]>();
  const pending = names.filter((name) => {
    const places = mentions.of(name);
    const paths = [...new Set(places?.map(({ path }) => path))];
    const isReached = !places || paths.length > MAX_FILES_OF_NAME || paths.some(isTest);
    if (isReached) steps.set(name, "reached");
    else for (const { path, line } of places) append(linesByPath, path, line);
    return !isReached;
  });
  const texts = new Map<string, string[]>();
  const tree = new SlicedTree(workspace, {
    known: known.facts,
    maxChars: MAX_CHARS,
    defining: () => [],
    linesOf(path, text) {
      texts.set(path, text.split("\n"));
      return linesByPath.get(path) ?? [];
    },
  });
  const files = await tree.settle(
    () => new Map([...linesByPath.keys()].map((path) => [path, tree.facts(path)])),
  );
  const readers = new Map(
    [...files].map(([path, facts]) => {
      const lines = texts.get(path) ?? known.texts.get(path)?.split("\n");
      return [path, facts && lines && languageOf(path) && mentionReader(facts, lines)];
    }),
  );
  for (const name of pending) {
    const each = (mentions.of(name) ?? []).map(
      (place) => readers.get(place.path)?.(name, place) ?? "reached",
    );
    steps.set(name, each.includes("reached") ? "reached" : each.flat());
  }
  return steps;
}

function mentionReader(facts: Facts, lines: string[]): (name: string, at: Mention) => Step {
  const holderOf = holders(facts.outline.definitions);
  return (name, { path, line }) => {
    const text = lines[line - 1] ?? "";
    if (isCommentLine(path, text)) return [];
    const holder = holderOf(line);
    if (holder?.kind === "variable" && holder.name !== name) return "reached";
    if (holder) return namesOf(holder, facts, lines);
    const alias = new RegExp(`${name.replaceAll("$", "\\$")}\\s+as\\s+(\\w+)`).exec(text)?.[1];
    if (alias) return alias === "default" ? "reached" : [alias];
    // Anything else outside a definition runs when its file is loaded.
    const statement = lines.slice(0, line).findLast((each) => /^[^\s)\]}]/.test(each)) ?? "";
    const renames = /\bdefault\b|module\.exports\s*=\s*\w|:/.test(text.replace(/["'].*/, ""));
    return isImport(statement) && !renames ? [] : "reached";
  };
}

/** The names through which a definition can be run. */
function namesOf(definition: Definition, { outline }: Facts, lines: string[]): Step {
  const { name, qualified, parent = -1, startLine } = definition;
  const owner = outline.definitions[parent];
  const heading = lines.slice(Math.max(0, startLine - 2), startLine);
  const isDefault = outline.exports.some(
    ([exported, [head]]) =>
      ["default", "="].includes(exported) &&
      outline.definitions[Number(head?.slice(1))]?.name === qualified.split(".")[0],
  );
  if (isDefault || heading.some((line) => DECORATOR.test(line))) return "reached";
  const ownerName = qualified.split(".").at(-2);
  if (IMPLICIT.test(name)) return ownerName ? [ownerName] : "reached";
  // A base class, or whoever holds an object, may call it by a name that is made up on the spot.
  const isHook =
    GO_EXPORTED_METHOD.test(definition.signature) ||
    INHERITS.test(owner?.signature ?? "") ||
    ["variable", "extension"].includes(owner?.kind ?? "");
  return isHook && ownerName ? [name, ownerName] : [name];
}
