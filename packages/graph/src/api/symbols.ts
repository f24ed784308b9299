import { type Definition, isClassLike } from "../facts/facts.js";
import type { Entity } from "../resolve/values.js";
import { hasWord } from "../text/word-pattern.js";
import { isDisclaimed, looksPublic } from "./audience.js";
import { offeredMembers, possibleMembers, surelyLacks } from "./members.js";
import type { ApiComparison, Loss, Subject } from "./public-api.js";
import { narrowing } from "./signatures.js";
import { isWholeSignature } from "./written-types.js";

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
    // One for each platform, say.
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
  const found = narrowing(api, before, definitionsOf(is), [
    first.file.language,
    next.file.language,
  ]);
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
    places: [{ path: next.file.path, line: next.definition.startLine }],
  };
  return [loss];
}

function removed(subject: Subject, member: Entity, owner: Entity): Loss {
  return {
    ...subject,
    kind: "member",
    problem: "was removed",
    identity: identityOf(member),
    places: [
      { path: member.file.path, oldLine: member.definition.startLine },
      { path: owner.file.path, line: owner.definition.startLine },
    ],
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
  const { api, old, now } = comparison;
  const { symbol, entry } = subject;
  const { sharesFolder } = oldType.file.language.rules;
  // `type A B` has the fields of `B`, which the facts do not say.
  if (sharesFolder && oldType.definition.kind !== newType.definition.kind) return [];
  const [before, after] = [offeredMembers(old, oldType), possibleMembers(now, newType)];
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
    if (api.suppliesMember?.(now, newType, name, after)) return [];
    let found: Loss[] = [];
    if (next && !is?.some(isPublic)) {
      const places = [{ path: next.file.path, line: next.definition.startLine }];
      found = [{ ...removed(about(name), first, newType), problem: "is now private", places }];
    } else if (is) found = narrowed(comparison, about(name), was, is);
    else if (surelyLacks(now, newType, first.definition))
      found = [removed(about(name), first, newType)];
    return found.length > 0 && was.some((each) => isDisclaimed(comparison, each)) ? [] : found;
  });
  return [
    ...losses,
    ...(api.demands?.(comparison, { oldType, before, after, subject, about }) ?? []),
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
      !isDisclaimed(comparison, member);
    if (!isOffered) return [];
    const inner = { ...subject, symbol: `${subject.symbol}.${name}` };
    const kept = after.file.symbols.get(`${after.definition.qualified}.${name}`);
    if (kept) return narrowed(comparison, inner, before.file.symbols.get(qualified) ?? [], kept);
    return hasWord(now.text(after.file.path), name) ? [] : removed(inner, member, after);
  });
}
