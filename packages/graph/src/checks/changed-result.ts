import type { Check } from "../compare/comparison.js";
import { isCallable } from "../facts/facts.js";
import type { Entity } from "../resolve/values.js";
import { brokenReference } from "./broken-reference.js";
import { pointAt, titleOf } from "./references/describe.js";
import { breaksAmong, sureBreaks } from "./references/find-breaks.js";
import { changedResultIn, changedResults } from "./references/results.js";

/** `get().x`, where `get` now returns a type that has no `x`. */
export const changedResult: Check = {
  rule: brokenReference.rule,
  activity: brokenReference.activity,
  run(comparison) {
    const results = changedResults(
      comparison,
      comparison.files.filter(({ language }) => language.references),
    );
    if (results.length === 0) return [];
    const { uses, ...hits } = comparison.usesOf(results.map(({ change }) => change));
    const context = { ...hits, comparison, old: comparison.old };
    const causes = new Map(uses.map((use) => [use.chain, changedResultIn(context, use, results)]));
    const found = breaksAmong(
      context,
      uses.filter(({ chain }) => causes.get(chain)),
    );

    return sureBreaks(context, found).flatMap((each) => {
      const cause = causes.get(each.chain);
      if (!cause) return [];
      const { symbol, was, is } = cause;
      const [name, member] = [titleOf(symbol), each.chain.at(-1)];
      const verb = isCallable(symbol.definition.kind) ? "returns" : "holds";
      const problem =
        each.kind === "call"
          ? `The call of \`${member}\` does not fit: ${each.problem}.`
          : `\`${member}\` is not there.`;
      return {
        file: each.path,
        line: each.line,
        severity: "high",
        title:
          each.kind === "call"
            ? `This call of \`${member}\` no longer fits what \`${name}\` ${verb}`
            : `\`${member}\` is no longer on what \`${name}\` ${verb}`,
        explanation: `\`${name}\` now ${verb} ${nameOf(is)} in place of ${nameOf(was)}. ${problem}`,
        recommendation: `Use what ${nameOf(is)} offers, or keep the old type.`,
        evidence: [pointAt(symbol, "The changed definition"), pointAt(is, "Its new type")],
      };
    });
  },
};

const nameOf = ({ definition: { name } }: Entity) => (name ? `\`${name}\`` : "an object type");
