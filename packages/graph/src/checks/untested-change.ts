import { count } from "@codelens/findings";
import { isFixture, isTest } from "@codelens/git/paths";
import { mentionsIn } from "../compare/candidates.js";
import type { Check, Comparison } from "../compare/comparison.js";
import { type DefinitionChange, enclosingDefinitions } from "../compare/definition-changes.js";
import { excerpted } from "../compare/excerpts.js";
import { isImport } from "../compare/slice.js";
import { isCallable } from "../facts/facts.js";
import { isLeftOut } from "../facts/file-kinds.js";
import { languageOf } from "../languages/languages.js";
import type { Language } from "../resolve/language.js";
import { perObject } from "../resolve/per-object.js";
import { escaped } from "../resolve/word-pattern.js";
import {
  hasComputedCalls,
  isBrowserTest,
  isDriven,
  namesOf,
  needsNoTests,
  type Source,
  type Step,
} from "./untested/entry-points.js";

const MAX_LISTED = 20;
const MAX_TOUCH_UP_LINES = 2;
/** Code that more files or lines name than this is taken to be reached. */
const MAX_FILES_OF_NAME = 6;
const MAX_LINES_OF_FILE = 2000;
const MAX_NAMES = 200;
const MAX_CHARS = 100_000;
/** Files times searches. A large repository gets fewer rounds, since each takes longer. */
const SEARCH_BUDGET = 3000;
const MAX_ROUNDS = 8;

/** Templates, routes and settings, which call code by its name. */
const MARKUP =
  "html htm erb haml slim jinja j2 twig hbs ejs njk liquid pug tmpl gohtml jsp cshtml razor xaml xml yml yaml toml".split(
    " ",
  );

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

/** It follows names and not bindings, so it errs toward "reached", as does anything that it cannot follow to the end. */
function findUntested(comparison: Comparison, changed: DefinitionChange[]): DefinitionChange[] {
  const starts = new Map<DefinitionChange, string[]>();
  for (const each of changed) {
    const { path, definition, language } = each;
    const facts = comparison.fileOf(each).after;
    if (!facts || facts.issue || !isCallable(definition.kind) || definition.isDeclaration) continue;
    const source = { path, language, facts, lines: comparison.now.lines(path) };
    const isExempt = comparison.keep(
      `exempt ${path}`,
      () => needsNoTests(source) || hasComputedCalls(source),
    );
    const names = isExempt ? "reached" : namesOf(definition, source);
    if (names !== "reached") starts.set(each, names);
  }
  if (starts.size === 0) return [];
  const { paths } = comparison.now;
  const code = codeIn(paths);
  for (const each of starts.keys()) {
    const { language, path } = each;
    const isTested = comparison.once(`tests ${language.name}`, () => hasTests(code, language));
    if (!isTested || isDriven(path, paths)) starts.delete(each);
  }

  const steps = new Map<string, Step>();
  const rounds = 1 + Math.min(MAX_ROUNDS, Math.floor(SEARCH_BUDGET / code.length));
  for (let round = 0; round < rounds; round++) {
    const pending = [...starts.values()].flatMap((names) => explore(names, steps)?.open ?? []);
    const open = [...new Set(pending)].slice(0, MAX_NAMES);
    const followed =
      open.length > 0 && comparison.once(`round ${round}`, () => follow(comparison, open, round));
    if (!followed) break;
    for (const [name, step] of followed) steps.set(name, step);
  }
  const closed = [...starts].flatMap(([each, names]) => {
    const found = explore(names, steps);
    if (found?.open.length !== 0) return [];
    // Nobody writes a test for touching up code that is not even used.
    const isTouchUp = each.before.length > 0 && each.lines.length <= MAX_TOUCH_UP_LINES;
    return isTouchUp && found.seen.size === names.length ? [] : { each, names: [...found.seen] };
  });
  // Few changes get this far, so the other kinds of file are searched last.
  const inMarkup = comparison.filesWith(new Set(closed.flatMap(({ names }) => names)), MARKUP);
  const isInMarkup = (name: string) => inMarkup.get(name)?.some((path) => !isLeftOut(path));
  return closed.filter(({ names }) => !names.some(isInMarkup)).map(({ each }) => each);
}

const codeIn = perObject((paths: readonly string[]) => paths.filter((path) => languageOf(path)));

/** Whether the language has tests that name what they run. */
const hasTests = (code: readonly string[], { rules }: Language) =>
  code.some(
    (path) =>
      isTest(path) &&
      languageOf(path)?.language.rules === rules &&
      !isFixture(path) &&
      !isBrowserTest(path),
  );

/** The names that `start` leads to and those still to follow, or `undefined` once a test may reach it. */
function explore(start: string[], steps: Map<string, Step>) {
  const seen = new Set(start);
  const open: string[] = [];
  for (const name of seen) {
    const step = steps.get(name);
    if (step === "reached") return undefined;
    if (!step) open.push(name);
    for (const next of step ?? []) seen.add(next);
  }
  return { seen, open };
}

function follow(comparison: Comparison, names: string[], round: number): Map<string, Step> {
  const found = comparison.filesWith(names.filter((name) => /^[\w$]+$/.test(name)));
  const steps = new Map<string, Step>(names.map((name) => [name, "reached"]));
  const paths = new Set<string>();
  for (const [name, all] of found) {
    const own = all.filter((path) => !isLeftOut(path));
    const isRun = (path: string) => isTest(path) || isDriven(path, comparison.now.paths);
    if (own.length > MAX_FILES_OF_NAME || own.some(isRun)) continue;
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
    const stepAt = mentionReader({ path, language, facts, lines: now.lines(path) });
    for (const { word, line } of all) {
      const [known = [], next] = [steps.get(word), stepAt(word, line)];
      steps.set(word, known === "reached" || next === "reached" ? "reached" : [...known, ...next]);
    }
  }
  return steps;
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
