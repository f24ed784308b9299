import { compareText, groupBy } from "@codelens/findings/lists";
import { isMigration, isProse } from "@codelens/git/paths";
import { type Mention, Source } from "../../../checks/leftover-names/text/source.js";
import { spellingsOf } from "../../../checks/leftover-names/text/spellings.js";
import { type Definition, isCallable, OWN, type Use } from "../../../facts/facts.js";
import { toTerms } from "../../../parse/words.js";
import { CONFIDENCE, type Link } from "../../../resolve/links.js";
import { isTestSymbol } from "../reach.js";
import { classBuiltBy, nodeOf } from "../steps.js";
import { type Target, toTarget } from "../targets.js";
import type { View } from "../view.js";
import type { Reached } from "../walk.js";
import { type Match, matchOf } from "./likely-use.js";
import { type Subject, subjectOf } from "./subject.js";

/** One line that uses a symbol or a file. */
export interface UseSite {
  path: string;
  line: number;
  /** Without its secrets and its indentation. */
  code: string;
  /** The definition that holds the line. */
  symbol?: string;
  /** Absent where the name is resolved. */
  match?: Match;
  isTest: boolean;
  isImport: boolean;
  /** The indexes of the targets that it may use. */
  causedBy: number[];
}

/** A use before its line is read, with the name that it uses. */
type UsePlace = Omit<UseSite, "code"> & { name?: string };

type Found = Pick<UseSite, "path" | "line" | "match"> & { isImport?: boolean };

const ORDER = ["resolved", "likely", "template", "string", "import"];
const MAX_CODE = 160;
/** Below this, a link is a guess or one of several. */
const SURE = 0.8;

/** The lines that use any of the targets: product code before tests, resolved uses before likely ones, and those before imports. */
export function findUses(view: View, targets: (Target | undefined)[]): UsePlace[] {
  const mentionsOf = mentionReader(view);
  const found = targets.flatMap((target, index) => {
    if (!target) return [];
    const all = target.symbol ? usesOfSymbol(view, target, mentionsOf) : usesOfFile(view, target);
    return all.map((each) => ({ ...each, index, name: target.symbol?.split(".").at(-1) }));
  });
  const sites = [...groupBy(found, ({ path }) => path)].flatMap(([path, inFile]) => {
    const definitions = view.definitions(path);
    return [...groupBy(inFile, ({ line }) => line)].map(([line, all]): UsePlace => {
      const resolved = all.filter(({ match }) => !match);
      const meant = resolved.length > 0 ? resolved : all;
      const symbol = holderOf(definitions, line);
      return {
        path,
        line,
        name: meant[0]?.name,
        symbol,
        match: meant[0]?.match,
        isTest: isTestSymbol(path, symbol),
        isImport: meant.every(({ isImport }) => isImport),
        causedBy: [...new Set(meant.map(({ index }) => index))],
      };
    });
  });
  const rank = ({ isTest, isImport, match }: UsePlace) =>
    isTest
      ? ORDER.length + Number(match !== undefined)
      : ORDER.indexOf(match ?? (isImport ? "import" : "resolved"));
  return sites.sort((a, b) => rank(a) - rank(b) || compareText(a.path, b.path) || a.line - b.line);
}

/** Only for the uses that are shown, since each file is searched for secrets. */
export function withCode(view: View, places: UsePlace[]): UseSite[] {
  const paths = new Set(places.map(({ path }) => path));
  const texts = new Map([...paths].map((path) => [path, view.lines(path)]));
  return places.map(({ name, ...place }) => ({
    ...place,
    code: excerptOf(texts.get(place.path)?.[place.line - 1] ?? "", name),
  }));
}

/** Tells whether a caller holds none of these lines. */
export function holdsNone(uses: UsePlace[]): (caller: Reached) => boolean {
  const users = new Set(uses.flatMap(({ path, symbol }) => [path, nodeOf(path, symbol)]));
  return ({ node }) => !users.has(node);
}

/** The methods that override or implement a method. */
export function overridesOf(view: View, target: Target): Target[] {
  if (!isCallable(target.kind ?? "")) return [];
  return linksInto(view, target.path).flatMap(({ user, link }) => {
    if (link.type !== "inherits" || link.symbol !== target.symbol) return [];
    const method = view.definitions(user).find(({ qualified }) => qualified === link.from);
    return method ? toTarget(user, method) : [];
  });
}

function linksInto(view: View, path: string): { user: string; link: Link }[] {
  const users = new Set([path, ...view.graph.in(path).map(({ from }) => from)]);
  return [...users].flatMap((user) =>
    view
      .links(user)
      .filter((link) => link.path === path && link.type !== "documents")
      .map((link) => ({ user, link })),
  );
}

/** The first line of each other file that uses it, which is its import where the language has one. */
function usesOfFile(view: View, { path }: Target): Found[] {
  const sure = linksInto(view, path).filter(
    ({ user, link }) => user !== path && CONFIDENCE[link.via] >= CONFIDENCE.ambiguous,
  );
  return [...groupBy(sure, ({ user }) => user)].map(([user, all]) => ({
    path: user,
    line: all.reduce((first, { link }) => Math.min(first, link.lines[0] ?? first), Infinity),
  }));
}

function usesOfSymbol(view: View, target: Target, mentionsOf: MentionReader): Found[] {
  const subject = subjectOf(view, target);
  if (!subject) return [];
  const built = classBuiltBy(target.path, subject.definition);
  const isUse = ({ type, symbol }: Link) =>
    symbol === target.symbol
      ? type !== "inherits" || !isCallable(subject.definition.kind)
      : type === "calls" && built !== undefined && symbol === built;
  const linked = linksInto(view, target.path).flatMap(({ user, link }) => {
    const match = CONFIDENCE[link.via] < SURE ? ("likely" as const) : undefined;
    return isUse(link)
      ? link.lines.map((line) => ({ path: user, line, match, isImport: link.type === "imports" }))
      : [];
  });
  // Neither a constructor nor a default export is used by its own name.
  if (built !== undefined || subject.definition.name === "default") return linked;
  const known = new Set(linked.map(({ path, line }) => `${line} ${path}`));
  const likely = spellingsOf(subject.definition.name)
    .flatMap(mentionsOf)
    .filter(({ source, line }) => !known.has(`${line} ${source.path}`))
    .flatMap((mention) => likelyUse(mention, subject));
  return [...linked, ...likely];
}

function likelyUse(mention: ParsedMention, subject: Subject): Found | [] {
  const { source, line, word } = mention;
  const { name } = subject.definition;
  // Only a template reads a getter as a property, and not through PHP's own arrow.
  const isGetter = word !== name && /^(get|is)(?!.*Attribute$)/.test(name);
  if (isGetter && (source.medium !== "markup" || !mention.before.endsWith("."))) return [];
  const match = matchOf(mention, mention.written, subject);
  return match ? { path: source.path, line, match } : [];
}

/** With the parser's uses of its word on its line. */
type ParsedMention = Mention & { written: Use[] };
type MentionReader = (word: string) => ParsedMention[];

/** Finds where a word stands in code, templates and settings, other than as the name of a definition. */
function mentionReader(view: View): MentionReader {
  const known = new Map<string, ParsedMention[]>();
  function mentionsIn(path: string, word: string): ParsedMention[] {
    if (isProse(path) || isMigration(path)) return [];
    const mentions = new Source("new", path, view.rawText(path)).mentionsOf([word]);
    if (mentions.length === 0) return [];
    const definitions = view.definitions(path);
    // A chain has the index of the file's own definition in place of its name.
    const nameOf = (step = "") =>
      step.startsWith(OWN) ? definitions[Number.parseInt(step.slice(1), 10)]?.name : step;
    const uses = view.uses(path).filter(([, , chain]) => nameOf(chain.at(-1)) === word);
    const headings = definitions
      .filter(({ name }) => name === word)
      .map(({ startLine, endLine }) =>
        mentions.find(({ line, zone }) => line >= startLine && line <= endLine && zone === "code"),
      );
    return mentions
      .filter((mention) => !headings.includes(mention))
      .map((mention) => ({
        ...mention,
        written: uses.filter(([, , , lines]) => lines.includes(mention.line)),
      }));
  }
  return (word) => {
    const mentions =
      known.get(word) ?? view.containing(toTerms(word)).flatMap((path) => mentionsIn(path, word));
    known.set(word, mentions);
    return mentions;
  };
}

function holderOf(definitions: Definition[], line: number): string | undefined {
  return definitions.findLast(
    ({ isLocal, kind, startLine, endLine }) =>
      !isLocal && kind !== "namespace" && startLine <= line && line <= endLine,
  )?.qualified;
}

/** Of a long line, the part around the name. */
function excerptOf(line: string, name = ""): string {
  const code = line.trim();
  if (code.length <= MAX_CODE) return code;
  const start = Math.max(0, Math.min(code.indexOf(name) - MAX_CODE / 2, code.length - MAX_CODE));
  const end = start + MAX_CODE;
  return `${start > 0 ? "…" : ""}${code.slice(start, end)}${end < code.length ? "…" : ""}`;
}
