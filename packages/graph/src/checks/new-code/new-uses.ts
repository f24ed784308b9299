import { partitionPoint } from "@codelens/findings/lists";
import { editedLines } from "../../compare/definition-changes.js";
import type { FileChange } from "../../compare/file-changes.js";
import { type Facts, isName, MODULE, OWN, qualify, UNKNOWN, type Use } from "../../facts/facts.js";
import type { CallShape } from "../../facts/shapes.js";
import { perObject } from "../../resolve/per-object.js";

/** A changed file, and where in it to look. */
export interface Target {
  change: FileChange;
  /** The lines that name a member or start a call in a new way. */
  lines: ReadonlySet<number>;
  /** The bare names that may have no binding, on whichever line. */
  names: ReadonlySet<string>;
  /** `member` or `call`, a line and a name, for what the old version wrote the same way. */
  repeated: ReadonlySet<string>;
}

const isFreeName = (head = UNKNOWN) =>
  head !== UNKNOWN && head[0] !== OWN && head[0] !== MODULE && isName(head);

/** One use for each name that a file does not bind, and each definition in which it stands. */
export const freeNamesIn = perObject(({ uses, unbound = [] }: Facts): readonly Use[] => {
  const heads = new Map<string, Use>();
  for (const [kind, within, [head = "", ...steps], lines] of uses) {
    if (!isFreeName(head) || kind === "imports") continue;
    const own = kind === "calls" && steps.length === 0 ? kind : "references";
    const key = `${own} ${within} ${head}`;
    const use = heads.get(key) ?? [own, within, [head], []];
    heads.set(key, use);
    // A longer use may be that of a variable, on a line that does not hold the name.
    for (const line of lines) use[3].push(line);
  }
  return [
    ...heads.values(),
    ...unbound.map(([name, lines]): Use => ["references", -1, [name], lines]),
  ];
});

const keyOf = ({ outline }: Facts, [kind, , chain]: Use) => `${kind} ${qualify(outline, chain)}`;
const shapeOf = ({ positional, keywords }: CallShape) => `(${positional} ${keywords.toSorted()}`;

/** Each use by its key, alone and with the shape of each of its calls. */
const formsIn = perObject((facts: Facts) => {
  const forms = new Set<string>();
  for (const use of facts.uses) {
    const key = keyOf(facts, use);
    forms.add(key);
    for (const call of use[4] ?? []) forms.add(key + shapeOf(call));
  }
  return forms;
});

/** The first lines of the calls that an edit further down gives other arguments. */
export function reshapedCalls({ file, language, before }: FileChange, after: Facts): number[] {
  if (!before) return [];
  const edited = editedLines(file, language).sort((a, b) => a - b);
  const isEdited = ({ line, lastLine = line }: CallShape) =>
    (edited[partitionPoint(edited, (each) => each <= line)] ?? Infinity) <= lastLine;
  return after.uses.flatMap((use) =>
    (use[4] ?? [])
      .filter((call) => isEdited(call) && !formsIn(before).has(keyOf(after, use) + shapeOf(call)))
      .map(({ line }) => line),
  );
}

/**
 * The uses that the old version of a file did not have: those on added lines, and the names that it
 * no longer binds. Of a call that it had, the new forms are left.
 */
export function newUsesIn(after: Facts, before: Facts | undefined, target: Target) {
  const earlier = before ? formsIn(before) : new Set<string>();

  const isAdded = (line: number) => target.lines.has(line);
  const [members, calls] = [[] as Use[], [] as Use[]];
  for (const use of after.uses) {
    if (!use[3].some(isAdded) || use[2][0] === UNKNOWN) continue;
    const [kind, within, chain, all, shapes = [], isKey] = use;
    const lines = all.filter(isAdded);
    const key = keyOf(after, use);
    const name = qualify(after.outline, chain).at(-1)?.split(".").at(-1);
    const isNew = (what: string, line: number) =>
      target.lines.has(line) && !target.repeated.has(`${what} ${line} ${name}`);
    const named = earlier.has(key) ? [] : lines.filter((line) => isNew("member", line));
    if (named.length > 0 && (chain.length > 1 || chain[0]?.[0] === MODULE))
      members.push(isKey ? [kind, within, chain, named, [], true] : [kind, within, chain, named]);
    const changed = shapes.filter(
      (call) => isNew("call", call.line) && !earlier.has(key + shapeOf(call)),
    );
    if (changed.length > 0) calls.push([kind, within, chain, lines, changed]);
  }
  if (target.names.size === 0) return { members, calls, names: [] };
  const wasFree = new Set(before && freeNamesIn(before).map(([, , [name]]) => name));
  const names = freeNamesIn(after).filter(
    ([, , [name = ""]]) => target.names.has(name) && !wasFree.has(name),
  );
  return { members, calls, names };
}
