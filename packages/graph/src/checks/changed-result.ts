import type { Check, Comparison } from "../compare/comparison.js";
import type { DefinitionChange } from "../compare/definition-changes.js";
import type { FileChange } from "../compare/file-changes.js";
import { throughVariables, type Use } from "../compare/uses.js";
import { isCallable } from "../facts/facts.js";
import type { Snapshot } from "../resolve/snapshot.js";
import { type Entity, symbolsOf, type Value } from "../resolve/values.js";
import { changedResultOf } from "./causes/signatures.js";
import { BROKEN_REFERENCE, type Context } from "./references/break.js";
import { pointAt, titleOf } from "./references/describe.js";
import { breaksAmong, breaksToReport } from "./references/find-breaks.js";

/** `get().x`, where `get` now returns a type that has no `x`. */
export const changedResult: Check = {
  ...BROKEN_REFERENCE,
  run(comparison) {
    const results = changedResults(
      comparison,
      comparison.files.filter(({ language }) => language.references),
    );
    if (results.length === 0) return [];
    const changes = results.map(({ change }) => change);
    const context = { ...comparison.usesOf(changes), comparison, old: comparison.old };
    const { uses } = context;
    const causes = new Map(uses.map((use) => [use.chain, changedResultIn(context, use, results)]));
    const affected = uses.filter(({ chain }) => causes.get(chain));

    return breaksToReport(context, breaksAmong(context, affected)).flatMap((each) => {
      const cause = causes.get(each.chain);
      if (!cause) return [];
      const { symbol, earlier, was, is } = cause;
      const [name, member] = [titleOf(symbol), each.chain.at(-1)];
      const verb = isCallable(symbol.definition.kind) ? "returns" : "holds";
      const outcome = `now ${verb} ${nameOf(is)} in place of ${nameOf(was)}`;
      const [title, problem] =
        each.kind === "call"
          ? [
              `This call of \`${member}\` no longer fits what \`${name}\` ${verb}`,
              `The call of \`${member}\` does not fit: ${each.problem}.`,
            ]
          : [
              `\`${member}\` is no longer on what \`${name}\` ${verb}`,
              `\`${member}\` is not there.`,
            ];
      return {
        file: each.path,
        line: each.line,
        severity: "high",
        title,
        explanation: `\`${name}\` ${outcome}. ${problem}`,
        recommendation: `Use what ${nameOf(is)} offers, or keep the old type.`,
        evidence: [pointAt(symbol, "The changed definition"), pointAt(is, "Its new type")],
        edit: changedResultOf(
          comparison,
          { was: earlier, now: symbol },
          outcome,
          is.definition.name || undefined,
        ),
      };
    });
  },
};

const nameOf = ({ definition: { name } }: Entity) => (name ? `\`${name}\`` : "an object type");

/** Those of the direct uses in `context` that this check reports on. Its search misses some, such as through a renamed default export. */
export function usesOfChangedResults(context: Context, files: readonly FileChange[]) {
  const results = changedResults(context.comparison, files);
  const uses = context.uses.filter(
    (use) => results.length > 0 && use.isDirect && changedResultIn(context, use, results),
  );
  const changes = results.map(({ change }) => change);
  const searched = uses.length > 0 ? context.comparison.usesOf(changes).uses : [];
  const keyOf = ({ site, written }: Use) => `${site.file.path} ${written.slice(0, 4)}`;
  const found = new Set(searched.map(keyOf));
  return new Set(uses.filter((use) => found.has(keyOf(use))).map(({ written }) => written));
}

/** A function that returns another type of the project's, or a variable that holds one. */
interface ChangedResult {
  change: DefinitionChange;
  symbol: Entity;
  /** `symbol` on the old side. */
  earlier: Entity;
  was: Entity;
  is: Entity;
}

function changedResults(comparison: Comparison, files: readonly FileChange[]): ChangedResult[] {
  return files
    .flatMap(({ definitions }) => definitions)
    .filter(
      ({ aspects, before, after }) => aspects.has("result") && before[0]?.value && after[0]?.value,
    )
    .flatMap((change) => {
      const before = resultOf(comparison.old, change.oldPath, change.before[0]?.qualified);
      const after = before && resultOf(comparison.now, change.path, change.definition.qualified);
      if (!before || !after) return [];
      const isSame =
        before.type.definition.qualified === after.type.definition.qualified &&
        before.type.file.path === comparison.oldPathOf(after.type.file.path);
      return isSame
        ? []
        : {
            change,
            symbol: after.symbol,
            earlier: before.symbol,
            was: before.type,
            is: after.type,
          };
    });
}

function resultOf(side: Snapshot, path: string, qualified = "") {
  const [symbol] = side.project.file(path)?.symbols.get(qualified) ?? [];
  const type = symbol && typeOfValue(side.held(symbol));
  return type && { symbol, type };
}

const typeOfValue = (value: Value | undefined): Entity | undefined =>
  value &&
  ("list" in value ? typeOfValue(value.list) : "instance" in value ? value.instance : undefined);

/** The changed result that a use takes a member of, at any depth. */
function changedResultIn({ now }: Context, use: Use, results: readonly ChangedResult[]) {
  for (const { chain, site } of throughVariables(use)) {
    for (let length = chain.length - 1; length > 0; length--) {
      const symbols = symbolsOf(now.whole(now.evaluate(chain.slice(0, length), site, true)));
      const result = results.find(({ symbol }) => symbols.includes(symbol));
      if (result) return result;
    }
  }
  return undefined;
}
