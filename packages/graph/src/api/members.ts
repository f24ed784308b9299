import type { Definition } from "../facts/facts.js";
import { isSurelyAbsent, packageSources } from "../resolve/absence.js";
import { append } from "../resolve/multimap.js";
import { folderOf } from "../resolve/paths.js";
import type { Snapshot } from "../resolve/snapshot.js";
import { lineage } from "../resolve/types.js";
import type { Entity } from "../resolve/values.js";
import { wordPattern } from "../text/word-pattern.js";
import type { Members } from "./public-api.js";

/** The files that can hold a type's members. */
function homesOf(snapshot: Snapshot, { file }: Entity): string[] {
  return file.language.rules.sharesFolder
    ? packageSources(snapshot, folderOf(file.path))
    : [file.path];
}

function membersOf(snapshot: Snapshot, types: Entity[]): Members {
  const members: Members = new Map();
  for (const type of types) {
    const own: Members = new Map();
    for (const path of homesOf(snapshot, type)) {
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
      const { name, qualified, isLocal } = symbol.definition;
      if (!isLocal) append(groups, qualified.slice(0, -name.length - 1), symbol);
    }
    return groups;
  });
}

/** All that the type may have, inherited ones included. */
export const possibleMembers = (snapshot: Snapshot, type: Entity) =>
  membersOf(snapshot, lineage(snapshot, type));

/** Those that it surely has. The resolver looks through `Omit` and `Pick`, and takes `implements` for inheriting. */
export function offeredMembers(snapshot: Snapshot, type: Entity): Members {
  const all = lineage(snapshot, type);
  const isFiltered = ({ file, definition }: Entity) =>
    /\b(Omit|Pick)</.test(
      linesOf(snapshot, file.path, definition.startLine).split(/\{\s*$/m)[0] ?? "",
    );
  const end = all.findIndex(isFiltered) + 1 || all.length;
  const isScriptClass = type.definition.kind === "class" && type.file.language.syntax.listsExports;
  return membersOf(
    snapshot,
    all.slice(0, end).filter(({ definition }) => !isScriptClass || definition.kind === "class"),
  );
}

const HEADING_LINES = 20;

const linesOf = (snapshot: Snapshot, path: string, start: number) =>
  snapshot
    .lines(path)
    .slice(start - 1, start - 1 + HEADING_LINES)
    .join("\n");

/** For a member that is not among `possibleMembers`. */
export function surelyLacks(now: Snapshot, type: Entity, lost: Definition): boolean {
  const { name } = lost;
  if (!now.step() || !isSurelyAbsent(now, { instance: type }, lost)) return false;
  return lineage(now, type).every((each) => {
    const owner = `${wordPattern(each.definition.name)}(?:\\.prototype)?`;
    const patches = new RegExp(
      `${owner}\\.${wordPattern(name)}\\s*=[^=]|(?:setattr|assign|defineProperty|defineProperties)\\(\\s*${owner}`,
    );
    return (
      homesOf(now, each).every((path) => now.isWhole(path)) &&
      !patches.test(now.text(each.file.path))
    );
  });
}
