import { type Chain, MODULE, OWN, UNKNOWN, type Use as WrittenUse } from "../facts/facts.js";
import type { Snapshot } from "../resolve/snapshot.js";
import type { Site, SourceFile } from "../resolve/values.js";
import type { Pass } from "./pass.js";

/** How many variables a value is traced through. */
const MAX_VARIABLES = 3;

/** An expression, and the place from which its names are resolved. */
export interface Reference {
  chain: Chain;
  site: Site;
}

/** An expression on the new side that holds a changed name. */
export interface Use extends Reference {
  written: WrittenUse;
  /** Whether the name is its last, or that of the module it imports. Otherwise it goes on from the name. */
  isDirect: boolean;
  /** The same use on the old side. A new one is tried there too, since it may call what the change removes. */
  before(): Reference | undefined;
}

const definitionAt = (file: SourceFile, step = "") =>
  step[0] === OWN ? file.all[Number(step.slice(1))]?.definition : undefined;

/** A chain that starts at one of the file's variables, from where that variable got its value. */
export function throughVariables({ chain, site }: Reference): Reference[] {
  const all = [{ chain, site }];
  for (const {
    chain: [head = "", ...steps],
  } of all) {
    const held = definitionAt(site.file, head);
    if (held?.kind === "variable" && held.value && all.length <= MAX_VARIABLES)
      all.push({ chain: [...held.value, ...steps], site });
  }
  return all;
}

/** The uses in one file that hold any of the words. `key` is the memo key for `now` and the words. */
export function usesIn(
  pass: Pass,
  { now, words, key }: { now: Snapshot; words: ReadonlySet<string>; key: string },
  path: string,
  oldPath: string,
): Use[] {
  const file = now.project.file(path);
  if (!file) return [];
  const isWord = (step = "") => words.has(definitionAt(file, step)?.name ?? step);
  const namesModule = (head = "") =>
    head[0] === MODULE &&
    (head.slice(1).split(/[/.?]/).some(isWord) ||
      words.has(head.slice(head.lastIndexOf("/") + 1).replace(/\.\w+$/, "")) ||
      words.has(head.slice(head.lastIndexOf("/") + 1)) ||
      /^<[./]+$/.test(head) ||
      (path !== oldPath && head[1] === "."));

  const before = earlierFormsIn(pass, oldPath);
  const referenceOf = ([, within, chain]: WrittenUse) => ({ chain, site: { file, within } });
  const isDirect = ([, , chain]: WrittenUse) =>
    isWord(chain.at(-1)) || (chain.length <= 2 && namesModule(chain[0]));
  const passesThroughWord = ({ chain }: Reference) =>
    chain.some(isWord) || (chain[1] === "default" && namesModule(chain[0]));
  const holdsWord = (written: WrittenUse) =>
    isDirect(written) ||
    (written[2][0] !== UNKNOWN && throughVariables(referenceOf(written)).some(passesThroughWord));

  const selected = pass.keep(key, () => new Map<string, WrittenUse[]>());
  if (!selected.has(path)) selected.set(path, now.facts(path)?.uses.filter(holdsWord) ?? []);
  return (selected.get(path) ?? []).map((written) => {
    const reference = referenceOf(written);
    return {
      ...reference,
      written,
      isDirect: isDirect(written),
      before: () => before(written, reference),
    };
  });
}

/** Gives, for a use on the new side of a file, the same use on the old side. */
export function earlierFormsIn(pass: Pass, oldPath: string) {
  return (written: WrittenUse, { chain, site }: Reference): Reference | undefined => {
    const { old } = pass;
    const oldFile = old.project.file(oldPath);
    const oldUse = oldFile && sameUseIn(old, oldFile, site.file, written);
    if (oldUse) return { chain: oldUse.chain, site: { file: oldFile, within: oldUse.within } };
    const own = definitionAt(site.file, chain[0]);
    if (!own) return { chain, site };
    const [symbol] = (!own.isLocal && oldFile?.symbols.get(own.qualified)) || [];
    return (
      symbol && {
        chain: chain.with(0, OWN + symbol.index),
        site: { file: symbol.file, within: -1 },
      }
    );
  };
}

function sameUseIn(old: Snapshot, oldFile: SourceFile, file: SourceFile, use: WrittenUse) {
  const placeOf = ([, within, chain]: WrittenUse) => ({ within, chain });
  // Most files did not change, and both sides share their facts.
  if (oldFile.definitions === file.definitions) return placeOf(use);
  const all = () => old.facts(oldFile.path)?.uses ?? [];
  return old.project
    .remember(
      `uses ${oldFile.path}`,
      () => new Map(all().map((each) => [keyOf(oldFile, each), placeOf(each)])),
    )
    ?.get(keyOf(file, use));
}

/** The same for a use on both sides, whatever moved around it. */
const keyOf = (file: SourceFile, [kind, , [head, ...steps]]: WrittenUse) =>
  `${kind} ${definitionAt(file, head)?.qualified ?? head} ${steps}`;
