import type { ChangedFile, Side } from "@codelens/git";
import type { Comparison } from "../../../compare/comparison.js";
import { MODULE, OWN, type Use, type UseKind } from "../../../facts/facts.js";
import { languageOf } from "../../../languages/languages.js";
import { CONFIDENCE, createResolver, type Via } from "../../../resolve/links.js";
import { symbolId } from "../edges.js";

export interface FormerCaller {
  /** `path` and `line` are on the new side, unless the use is `gone`. */
  path: string;
  line: number;
  symbol?: string;
  edgeType: UseKind;
  via: Via;
  confidence: number;
  /** Whether the use is still written, and whether it then leads anywhere. */
  use: "dangling" | "redirected" | "gone";
  /** What a redirected use leads to, if that is in the repository. */
  leadsTo?: string;
  causedBy: number[];
}

const URGENCY = ["dangling", "redirected", "gone"];

/** The uses in the old `suspects` that led to one of `ids` or to its members, those that dangle first. */
export function formerCallers(
  comparison: Comparison,
  suspects: string[],
  ids: string[],
): FormerCaller[] {
  const files = comparison.ownFiles;
  const resolverOf = (side: Side, all: readonly string[], likely: string[]) =>
    createResolver({
      languageOf,
      paths: all,
      outline: (path) => comparison.parse(side, path).facts?.outline,
      text: (path) => comparison.read(side, path).text,
      defining: (name) => likely.filter((path) => comparison.read(side, path).text?.includes(name)),
    });
  const old = resolverOf("old", comparison.old.paths, suspects);
  const now = resolverOf("new", comparison.now.paths, [
    ...suspects,
    ...files.map(({ path }) => path),
  ]);
  const indexOf = (id: string) => ids.findIndex((each) => `${id}.`.startsWith(`${each}.`));
  const names = new Set(ids.map((id) => id.split(/[#.]/).at(-1)));

  const found = suspects.flatMap((oldPath) => {
    const { uses = [], outline } = comparison.old.facts(oldPath) ?? {};
    const file = files.find(
      (each) => (each.status === "renamed" ? each.oldPath : each.path) === oldPath,
    );
    return uses.flatMap((use) => {
      const steps = use[2].map((step) =>
        step[0] === OWN ? outline?.definitions[Number(step.slice(1))]?.name : step,
      );
      // An import may give it another name.
      if (steps[0]?.[0] !== MODULE && !steps.some((step) => names.has(step))) return [];
      const from = outline?.definitions[use[1]]?.qualified;
      return old.link(oldPath, [use]).links.flatMap((link): FormerCaller[] => {
        const index = link.symbol ? indexOf(symbolId(link.path, link.symbol)) : -1;
        const isInside = from !== undefined && indexOf(symbolId(oldPath, from)) === index;
        // Overrides are linked whichever uses are asked about.
        if (index < 0 || isInside || link.lines !== use[3]) return [];
        const caller = {
          path: oldPath,
          line: use[3][0] ?? 1,
          ...(from && { symbol: from }),
          edgeType: link.type,
          via: link.via,
          confidence: CONFIDENCE[link.via],
          causedBy: [index],
        };
        const name = steps.at(-1) ?? "";
        const line = lineNow(comparison, file, use, from, name);
        if (line === undefined) return [{ ...caller, use: "gone" }];
        const path = file?.path ?? oldPath;
        const twin = comparison.now
          .facts(path)
          ?.uses.find((each) => each[3].includes(line) && nameOf(comparison, path, each) === name);
        const target =
          twin &&
          now.link(path, [twin]).links.find(({ symbol, lines }) => symbol && lines === twin[3]);
        // It may now come from outside the repository.
        const head = twin?.[2][0] ?? "";
        const isOutside = /^<[^.]/.test(head) && head !== use[2][0];
        return [
          {
            ...caller,
            path,
            line,
            use: target || isOutside ? "redirected" : "dangling",
            ...(target?.symbol && { leadsTo: symbolId(target.path, target.symbol) }),
          },
        ];
      });
    });
  });
  // An import adds nothing to the uses below it, unless it alone is left.
  const keyOf = ({ path, causedBy, use }: FormerCaller) => `${path} ${causedBy} ${use}`;
  const used = new Set(found.filter(({ edgeType }) => edgeType !== "imports").map(keyOf));
  const seen = new Set<string>();
  return found
    .filter((each) => each.edgeType !== "imports" || !used.has(keyOf(each)))
    .filter((each) => {
      const key = `${keyOf(each)} ${each.symbol}`;
      return !seen.has(key) && seen.add(key);
    })
    .sort((a, b) => URGENCY.indexOf(a.use) - URGENCY.indexOf(b.use));
}

function nameOf(comparison: Comparison, path: string, [, , chain]: Use): string | undefined {
  const last = chain.at(-1) ?? "";
  const { definitions = [] } = comparison.now.facts(path)?.outline ?? {};
  return last[0] === OWN ? definitions[Number(last.slice(1))]?.name : last;
}

/** Where a use is still written. The text decides, since the facts drop a name that nothing binds. */
function lineNow(
  comparison: Comparison,
  file: ChangedFile | undefined,
  [, , , lines]: Use,
  from: string | undefined,
  name: string,
): number | undefined {
  if (!file) return lines[0];
  if (file.status === "deleted") return undefined;
  const edits = file.hunks.flatMap((hunk) => hunk.lines).filter(({ kind }) => kind !== "context");
  const removed = edits.filter(({ kind }) => kind === "removed");
  const added = edits.filter(({ kind }) => kind === "added");
  const kept = lines.find((line) => !removed.some(({ oldLine }) => oldLine === line));
  if (kept !== undefined) {
    const shift = added.filter(({ oldLine }) => oldLine <= kept).length;
    return kept + shift - removed.filter(({ oldLine }) => oldLine < kept).length;
  }
  const { definitions = [] } = comparison.now.facts(file.path)?.outline ?? {};
  const holderAt = (line: number) =>
    definitions.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
  return added.find(
    ({ text, newLine }) =>
      text
        .replace(/(^|\s)(\/\/|#\s).*/, "")
        .split(/[^\p{L}\p{N}_$#]+/u)
        .includes(name) && holderAt(newLine)?.qualified === from,
  )?.newLine;
}
