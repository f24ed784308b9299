import { append } from "@codelens/findings/lists";
import { type Definition, isClassLike, scopeOf } from "../facts/facts.js";
import { isWholeSignature } from "../facts/signature.js";
import { isSurelyAbsent, packageSources } from "../resolve/absence.js";
import { folderOf } from "../resolve/paths.js";
import type { Snapshot } from "../resolve/snapshot.js";
import { hierarchyOf } from "../resolve/types.js";
import type { Entity } from "../resolve/values.js";
import { hasWord, wordPattern } from "../resolve/word-pattern.js";
import {
  type ApiComparison,
  isMarkedInternal,
  type Loss,
  looksPublic,
  type Members,
  placeOf,
  type Subject,
} from "./public-api.js";
import { narrowing } from "./signatures.js";

export const identityOf = ({ file, definition }: Entity) => `${file.path}#${definition.qualified}`;
const definitionsOf = (symbols: Entity[]) => symbols.map(({ definition }) => definition);

/** What a name that is still exported has lost: calls that it took, or members. */
export function symbolLosses(
  comparison: ApiComparison,
  subject: Subject,
  was: Entity[],
  is: Entity[],
): Loss[] {
  const [oldType, newType] = [was, is].map((symbols) => {
    const types = symbols.filter(({ definition }) => isClassLike(definition.kind));
    // Types in several files, such as one for each platform, cannot be paired.
    return new Set(types.map(({ file }) => file)).size === 1 ? types[0] : undefined;
  });
  return [
    ...narrowed(comparison, subject, was, is),
    ...(oldType && newType ? memberLosses(comparison, subject, oldType, newType) : []),
    ...namespaceLosses(comparison, subject, was, is),
  ];
}

export function narrowed(
  { api }: ApiComparison,
  subject: Subject,
  was: Entity[],
  is: Entity[],
  before = definitionsOf(was),
) {
  const [[first], [next]] = [was, is];
  if (!first || !next) return [];
  const languages = [first.file.language, next.file.language] as const;
  const found = narrowing(api, before, definitionsOf(is), languages);
  if (!found) return [];
  const [from = "", to] = [before[0]?.signature, next.definition.signature];
  // Overloads, and headings that were cut short, would not show the difference.
  const isPlain = before.length === 1 && is.length === 1 && [from, to].every(isWholeSignature);
  const loss: Loss = {
    ...subject,
    kind: "narrowed",
    ...found,
    ...(isPlain && { detail: `It was \`${from}\`, and is now \`${to}\`.` }),
    identity: identityOf(next),
    places: [placeOf(next)],
  };
  return [loss];
}

function removed(subject: Subject, member: Entity, owner: Entity): Loss {
  return {
    ...subject,
    kind: "member",
    problem: "was removed",
    identity: identityOf(member),
    places: [{ path: member.file.path, oldLine: member.definition.startLine }, placeOf(owner)],
  };
}

/** A field that only a method assigns is seldom meant for users. */
const isDeclared = ({ kind, signature }: Definition) =>
  kind !== "field" || !/^(this|self)\./.test(signature);

function memberLosses(
  comparison: ApiComparison,
  subject: Subject,
  oldType: Entity,
  newType: Entity,
): Loss[] {
  const { api, now } = comparison;
  const { symbol, entry } = subject;
  const { sharesFolder } = oldType.file.language.rules;
  // `type A B` has the fields of `B`, which the facts do not say.
  if (sharesFolder && oldType.definition.kind !== newType.definition.kind) return [];
  const [before, after] = [offeredMembers(comparison, oldType), possibleMembers(now, newType)];
  const about = (name: string) => {
    const [member] = before.get(name) ?? after.get(name) ?? [];
    const isInherited = member?.definition.qualified !== `${oldType.definition.qualified}.${name}`;
    return { symbol: `${symbol}.${name}`, entry, isInherited };
  };
  const isPublic = ({ file, definition }: Entity) => looksPublic(file.language, definition);

  const losses = [...before].flatMap(([name, was]): Loss[] => {
    const first = was[0] as Entity;
    if (!was.every(isPublic) || !isDeclared(first.definition)) return [];
    const is = after.get(name);
    const [next] = is ?? [];
    if (api.mayGenerateMember?.(now, newType, name, after)) return [];
    let found: Loss[] = [];
    if (next && !is?.some(isPublic)) {
      const places = [placeOf(next)];
      found = [{ ...removed(about(name), first, newType), problem: "is now private", places }];
    } else if (is) found = narrowed(comparison, about(name), was, is);
    else if (isSurelyRemoved(now, newType, first.definition))
      found = [removed(about(name), first, newType)];
    return found.length > 0 && was.some((each) => isMarkedInternal(comparison, each)) ? [] : found;
  });
  return [
    ...losses,
    ...(api.breakingAdditions?.(comparison, { oldType, before, after, subject, about }) ?? []),
  ];
}

function namespaceLosses(comparison: ApiComparison, subject: Subject, was: Entity[], is: Entity[]) {
  const { now } = comparison;
  const [before, after] = [was, is].map((symbols) =>
    symbols.find(({ definition }) => definition.kind === "namespace"),
  );
  if (!before || !after || !now.isWhole(after.file.path)) return [];
  return before.file.all.flatMap((member) => {
    const { name, qualified } = member.definition;
    const isOffered =
      qualified === `${before.definition.qualified}.${name}` &&
      before.file.exported.has(qualified) &&
      looksPublic(before.file.language, member.definition) &&
      !isMarkedInternal(comparison, member);
    if (!isOffered) return [];
    const inner = { ...subject, symbol: `${subject.symbol}.${name}` };
    const kept = after.file.symbols.get(`${after.definition.qualified}.${name}`);
    if (kept) return narrowed(comparison, inner, before.file.symbols.get(qualified) ?? [], kept);
    return hasWord(now.text(after.file.path), name) ? [] : removed(inner, member, after);
  });
}

/** The files that can hold a type's members. */
function filesOfType(snapshot: Snapshot, { file }: Entity): string[] {
  return file.language.rules.sharesFolder
    ? packageSources(snapshot, folderOf(file.path))
    : [file.path];
}

function membersOf(snapshot: Snapshot, types: Entity[]): Members {
  const members: Members = new Map();
  for (const type of types) {
    const own: Members = new Map();
    for (const path of filesOfType(snapshot, type)) {
      for (const symbol of byOwner(snapshot, path)?.get(type.definition.qualified) ?? [])
        append(own, symbol.definition.name, symbol);
    }
    for (const [name, symbols] of own) if (!members.has(name)) members.set(name, symbols);
  }
  return members;
}

function byOwner({ project }: Snapshot, path: string) {
  return project.remember(`members ${path}`, () => {
    const groups: Members = new Map();
    for (const symbol of project.file(path)?.all ?? []) {
      if (!symbol.definition.isLocal) append(groups, scopeOf(symbol.definition), symbol);
    }
    return groups;
  });
}

/** All that the type may have, inherited ones included. */
const possibleMembers = (snapshot: Snapshot, type: Entity) =>
  membersOf(snapshot, hierarchyOf(snapshot, type));

const HEADING_LINES = 20;

/** The members that it surely has. The resolver takes `implements` for inheriting, and ignores filters. */
function offeredMembers({ api, old: snapshot }: ApiComparison, type: Entity): Members {
  const all = hierarchyOf(snapshot, type);
  const isFiltered = ({ file, definition: { startLine } }: Entity) => {
    const lines = snapshot.lines(file.path).slice(startLine - 1, startLine - 1 + HEADING_LINES);
    return api.filteredBase?.test(lines.join("\n").split(/\{\s*$/m)[0] ?? "");
  };
  const end = all.findIndex(isFiltered) + 1 || all.length;
  const isScriptClass = type.definition.kind === "class" && type.file.language.syntax.listsExports;
  return membersOf(
    snapshot,
    all.slice(0, end).filter(({ definition }) => !isScriptClass || definition.kind === "class"),
  );
}

/** Whether a member that is not among `possibleMembers` cannot be added at run time either. */
function isSurelyRemoved(now: Snapshot, type: Entity, lost: Definition): boolean {
  const { name } = lost;
  if (!now.step() || !isSurelyAbsent(now, { instance: type }, lost)) return false;
  return hierarchyOf(now, type).every((each) => {
    const owner = `${wordPattern(each.definition.name)}(?:\\.prototype)?`;
    const patches = new RegExp(
      `${owner}\\.${wordPattern(name)}\\s*=[^=]|(?:setattr|assign|defineProperty|defineProperties)\\(\\s*${owner}`,
    );
    return (
      filesOfType(now, each).every((path) => now.isWhole(path)) &&
      !patches.test(now.text(each.file.path))
    );
  });
}
