import { count } from "@codelens/findings";
import { isFixture, isTest } from "@codelens/git/paths";
import { mentionsIn } from "../compare/candidates.js";
import type { Check, Comparison } from "../compare/comparison.js";
import { type DefinitionChange, enclosingDefinitions } from "../compare/definition-changes.js";
import { excerpted, isImport } from "../compare/excerpts.js";
import { type Definition, type Facts, isCallable, WHOLE_MODULE } from "../facts/facts.js";
import { isLeftOut } from "../facts/file-kinds.js";
import { languageOf } from "../languages/languages.js";
import type { Language } from "../resolve/language.js";
import { escaped } from "../resolve/word-pattern.js";

const MAX_LISTED = 20;
/** Code that more files or lines name than this is taken to be reached. */
const MAX_FILES_OF_NAME = 6;
const MAX_LINES_OF_FILE = 2000;
const MAX_NAMES = 200;
const MAX_CHARS = 100_000;
/** Files times searches. A large repository gets fewer rounds, since each takes longer. */
const SEARCH_BUDGET = 3000;
const MAX_ROUNDS = 8;

/** Names that runtimes and frameworks call without spelling them out. */
const IMPLICIT = /^(__\w+|main|init|initialize|toString|next|render)$/;
const INHERITS = /\w\(\s*[^)\s]|\b(extends|implements)\b|\s[<:]\s/;
const DECORATOR = /^\s*(@(?!(staticmethod|classmethod|property|Override)\b)|#\[)/;
/** Programs, which tests start and do not import, and code that nobody tests. */
const NOT_TESTED =
  /(^|\/)(bench(es|marks?)?|bin|cmd|demos?|docs?|examples?|migrations|playground|samples?|scripts?|tools|\.[^/]+)\/|\.(config|stories|d)\.\w+$/;

/** One finding for all the changed functions that no test reaches, since the remedy is one. */
export const untestedChange: Check = {
  rule: "untested-change",
  activity: "The search for tests",
  run(comparison) {
    if (!comparison.change.tree) return [];
    const { followed, rest } = comparison.edited();
    comparison.skip(
      rest.map(({ path }) => path),
      "This advice is given only for the most changed definitions of a large change.",
    );
    const untested = findUntested(comparison, followed)
      .filter(({ path }) => !comparison.options.isIgnored?.(path))
      .map(({ path, definition, lines }) => ({
        name: definition.qualified,
        file: path,
        line: lines[0] ?? 1,
      }))
      .sort((a, b) => a.file.localeCompare(b.file, "en") || a.line - b.line);
    const [first, ...others] = untested;
    if (!first) return [];
    const more = others.length > 0 ? ` and ${count(others.length, "other changed function")}` : "";
    const subject = more
      ? "these functions, or any code that leads to them"
      : "this function, or any code that leads to it";
    return [
      {
        severity: "low",
        file: first.file,
        line: first.line,
        subject: untested.map(({ file, name }) => `${file} ${name}`).join("\n"),
        title: `No test reaches \`${first.name}\`${more}`,
        explanation: `No test names ${subject}.`,
        recommendation: "Add a test that runs the changed lines.",
        evidence: others
          .slice(0, MAX_LISTED - 1)
          .map(({ name, file, line }) => ({ file, line, note: `No test reaches \`${name}\`.` })),
      },
    ];
  },
};

/** What a name leads to: the names of the code that mentions it, or possibly a test. */
type Step = string[] | "reached";

/** It follows names and not bindings, so it errs toward "reached", as does anything that it cannot follow to the end. */
function findUntested(comparison: Comparison, changed: DefinitionChange[]): DefinitionChange[] {
  const starts = new Map<DefinitionChange, string[]>();
  for (const each of changed) {
    const { path, definition, language } = each;
    const facts = comparison.fileOf(each).after;
    if (!facts || facts.issue || !isCallable(definition.kind)) continue;
    if (definition.isDeclaration || NOT_TESTED.test(path) || language.buildScripts?.test(path))
      continue;
    const names = namesOf(definition, { language, facts, lines: comparison.now.lines(path) });
    if (names !== "reached") starts.set(each, names);
  }
  if (starts.size === 0) return [];
  const rulesOf = (path: string) => languageOf(path)?.language.rules;
  const code = comparison.once("code", () => {
    const paths = comparison.now.paths.filter((path) => rulesOf(path) && !isFixture(path));
    return { size: paths.length, tested: new Set(paths.filter(isTest).map(rulesOf)) };
  });
  for (const each of starts.keys()) if (!code?.tested.has(each.language.rules)) starts.delete(each);

  const steps = new Map<string, Step>();
  const openNames = () => [...starts.values()].map((names) => explore(names, steps));
  const rounds = 1 + Math.min(MAX_ROUNDS, Math.floor(SEARCH_BUDGET / (code?.size ?? 1)));
  for (let round = 0; round < rounds; round++) {
    const open = [...new Set(openNames().flatMap((names) => names ?? []))].slice(0, MAX_NAMES);
    const followed =
      open.length > 0 && comparison.once(`round ${round}`, () => follow(comparison, open, round));
    if (!followed) break;
    for (const [name, step] of followed) steps.set(name, step);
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

function follow(comparison: Comparison, names: string[], round: number): Map<string, Step> {
  const found = comparison.filesWith(names.filter((name) => /^[\w$]+$/.test(name)));
  const steps = new Map<string, Step>(names.map((name) => [name, "reached"]));
  const paths = new Set<string>();
  for (const [name, all] of found) {
    const own = all.filter((path) => !isLeftOut(path));
    if (own.length > MAX_FILES_OF_NAME || own.some(isTest)) continue;
    steps.set(name, []);
    for (const path of own) paths.add(path);
  }
  const pending = names.filter((name) => steps.get(name) !== "reached");
  const mentions = new Map(
    [...paths].map((path) => [
      path,
      [...mentionsIn(path, comparison.read("new", path).text ?? "", pending)],
    ]),
  );
  const now = excerpted(comparison, {
    key: `round ${round}`,
    known: comparison.wholeFacts(),
    maxChars: MAX_CHARS,
    linesOf: (path) =>
      (mentions.get(path) ?? []).slice(0, MAX_LINES_OF_FILE).map(({ line }) => line),
  });
  for (const [path, all] of mentions) {
    const language = languageOf(path)?.language;
    const facts = language && all.length <= MAX_LINES_OF_FILE ? now.facts(path) : undefined;
    if (!language || !facts) {
      for (const [name, holding] of found) if (holding.includes(path)) steps.set(name, "reached");
      continue;
    }
    const stepAt = mentionReader({ language, facts, lines: now.lines(path) });
    for (const { word, line } of all) {
      const [known = [], next] = [steps.get(word), stepAt(word, line)];
      steps.set(word, known === "reached" || next === "reached" ? "reached" : [...known, ...next]);
    }
  }
  return steps;
}

interface Source {
  language: Language;
  facts: Facts;
  lines: string[];
}

function mentionReader(source: Source): (name: string, line: number) => Step {
  const { facts, lines } = source;
  const enclosing = enclosingDefinitions(facts.outline.definitions);
  return (name, line) => {
    const text = lines[line - 1] ?? "";
    const holder = enclosing(line);
    if (holder?.kind === "variable" && holder.name !== name) return "reached";
    if (holder) return namesOf(holder, source);
    const alias = new RegExp(`${escaped(name)}\\s+as\\s+(\\w+)`).exec(text)?.[1];
    if (alias) return alias === "default" ? "reached" : [alias];
    // Anything else outside a definition runs when its file is loaded.
    const statement = lines.slice(0, line).findLast((each) => /^[^\s)\]}]/.test(each)) ?? "";
    const renames = /\bdefault\b|module\.exports\s*=\s*\w|:/.test(text.replace(/["'].*/, ""));
    return isImport(statement) && !renames ? [] : "reached";
  };
}

/** The names through which a definition can be run. */
function namesOf(definition: Definition, { language, facts: { outline }, lines }: Source): Step {
  const { name, qualified, parent = -1, startLine, exported } = definition;
  const owner = outline.definitions[parent];
  const heading = lines.slice(Math.max(0, startLine - 2), startLine);
  const isDefault = outline.exports.some(
    ([as, [head]]) =>
      ["default", WHOLE_MODULE].includes(as) &&
      outline.definitions[Number(head?.slice(1))]?.name === qualified.split(".")[0],
  );
  if (isDefault || heading.some((line) => DECORATOR.test(line))) return "reached";
  const ownerName = qualified.split(".").at(-2);
  if (IMPLICIT.test(name) || language.calledImplicitly?.test(name))
    return ownerName ? [ownerName] : "reached";
  // A base class, an interface or whoever holds the object may call it under a computed name.
  const isHook =
    (language.rules.sharesFolder && exported) ||
    INHERITS.test(owner?.signature ?? "") ||
    ["variable", "extension"].includes(owner?.kind ?? "");
  return isHook && ownerName ? [name, ownerName] : [name];
}
