import type { Comparison } from "../../compare/comparison.js";
import { renamedTo } from "../../compare/successors.js";
import { outsideBasesOf } from "../../resolve/outside-bases.js";
import type { Entity } from "../../resolve/values.js";
import { lostDefinition } from "../causes/losses.js";
import { changedHeading } from "../causes/signatures.js";
import { pointAt, titleOf } from "../references/describe.js";
import type { Breach } from "./contract.js";
import { membersOf } from "./members.js";
import { counterpartsOf, isOverriding } from "./obligations.js";

/** The members that overrode one of a base, and no longer do. */
export function orphans(
  comparison: Comparison,
  type: Entity,
  earlier: Entity,
  changed: Set<string>,
): Breach[] {
  const { old, now } = comparison;
  // The member may have moved to a base that the change brings in.
  const known = new Set(outsideBasesOf(old, earlier).map(({ name }) => name));
  if (outsideBasesOf(now, type).some(({ name }) => !known.has(name))) return [];
  return membersOf(now, type).flatMap((member): Breach | [] => {
    const { name, isOverride, startLine, signature } = member.definition;
    const own =
      changed.has(name) &&
      membersOf(old, earlier).find(({ definition }) => definition.signature === signature);
    const [lost] = own ? counterpartsOf(old, earlier, own) : [];
    if (
      !lost ||
      name === type.file.language.rules.constructorName ||
      isOverriding(now, type, member, lost)
    )
      return [];
    const renamed = renamedTo(comparison, lost);
    const [kept] = counterpartsOf(now, type, member, "any");
    const current = kept ?? renamed;
    const edit = kept
      ? changedHeading(comparison, { was: lost, now: kept })
      : lostDefinition(comparison, lost, { instance: type });
    const place = { file: type.file.path, line: startLine, edit };
    const evidence = [
      current
        ? pointAt(current, "The changed definition")
        : { ...pointAt(lost, "Where it was defined, in the old version"), side: "old" as const },
    ];
    // An abstract member that it no longer fits is reported as that.
    if (isOverride && !(kept?.definition.isAbstract && !type.definition.isAbstract))
      return {
        ...place,
        title: `\`${titleOf(member)}\` no longer overrides anything`,
        explanation: `It overrode \`${titleOf(lost)}\`, which ${current ? `is now \`${current.definition.signature}\`` : "the change removes"}.`,
        recommendation: current
          ? "Change it in the same way."
          : "Remove it, or stop marking it as an override.",
        evidence,
      };
    const next = !kept && !renamed?.definition.isAbstract && renamed?.definition.name;
    if (!next || membersOf(now, type).some(({ definition }) => definition.name === next)) return [];
    return {
      ...place,
      rule: "leftover-name",
      severity: "medium",
      subject: name,
      title: `\`${titleOf(member)}\` no longer overrides anything`,
      explanation: `It overrode \`${titleOf(lost)}\`, which is now named \`${next}\`. Callers of that pass this one by.`,
      recommendation: `Rename it to \`${next}\`.`,
      evidence,
    };
  });
}
