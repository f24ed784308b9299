import type { Fix } from "@codelens/findings";
import type { Comparison } from "../../compare/comparison.js";
import { movedModule, movedTo, newPathOf, renamedTo } from "../../compare/successors.js";
import type { Evaluator } from "../../resolve/evaluator.js";
import type { Entity } from "../../resolve/values.js";
import type { Break, Context } from "./break.js";
import type { Fit } from "./calls.js";

export interface BrokenReference {
  file: string;
  line: number;
  title: string;
  explanation: string;
  recommendation: string;
  /** The definition that changed. For one that went, the line is in the old version. */
  evidence: { file: string; line: number; note: string }[];
  /** Where a rename or a move makes it plain. Of several references on the same lines, the first has the fix for all. */
  fix?: Fix;
}

type Words = Omit<BrokenReference, "file" | "line">;

export function describeBreak(found: Break, { comparison }: Context): BrokenReference {
  const words =
    found.kind === "call"
      ? ofCall(found)
      : found.kind === "module"
        ? ofModule(found, comparison)
        : ofName(found, comparison);
  return { file: found.path, line: found.line, ...words };
}

/** A member of a type that has no name goes by its own. */
export const titleOf = ({ definition: { name, qualified } }: Entity) =>
  qualified.includes("{") ? name : qualified;

export const pointAt = ({ file, definition }: Entity, note: string) => ({
  file: file.path,
  line: definition.startLine,
  note,
});

const headingOf = ({ callee: { definition }, overloads }: Fit) =>
  definition.kind === "class"
    ? `${definition.name}(${overloads[0]?.list.map(({ name }) => name).join(", ")})`
    : definition.signature;

function ofCall({ was, now, problem }: Break & { kind: "call" }): Words {
  return {
    title: `This call no longer fits \`${titleOf(now.callee)}\``,
    explanation: `The call fitted \`${headingOf(was)}\`. Now ${problem}.`,
    recommendation: `Call it as \`${headingOf(now)}\`, or keep the old form working.`,
    evidence: [pointAt(now.callee, "The changed definition")],
  };
}

function ofModule({ chain, was }: Break & { kind: "module" }, comparison: Comparison): Words {
  const { old, now } = comparison;
  const moved = movedModule(comparison, was);
  const fileIn = ({ project }: Evaluator, place: string) => project.pathsIn(place)[0] ?? place;
  const [fate, recommendation] = moved
    ? [`the change moves to ${moved}`, "Import it from its new place."]
    : now.project.has(was)
      ? ["it no longer leads to", "Correct the import."]
      : ["the change removes", "Import what replaces it, or restore the module."];
  return {
    title: `The module \`${chain.at(-1)?.replace(/^</, "")}\` is no longer there`,
    explanation: `This imported ${was}, which ${fate}.`,
    recommendation,
    evidence: [
      moved
        ? { file: fileIn(now, moved), line: 1, note: "Its new place" }
        : { file: fileIn(old, was), line: 1, note: "The module that was imported" },
    ],
  };
}

function ofName(
  { kind, chain, was }: Break & { kind: "name" | "member" | "unbound" },
  comparison: Comparison,
): Words {
  const name = kind === "member" ? titleOf(was) : chain.at(-1);
  const path = newPathOf(comparison, was.file.path);
  if (was.index < 0)
    return {
      title: `\`${name}\` is no longer ${kind === "unbound" ? "imported" : "exported"}`,
      explanation: `${path} had \`${name}\` from elsewhere, and after the change it does not.`,
      recommendation: "Import it from where it is defined.",
      evidence: [{ ...pointAt(was, "The file that had it, in the old version"), file: path }],
    };
  const { hasGlobalNames, sharesFolder } = was.file.language.rules;
  const isSameHome =
    kind === "name" && (path === was.file.path || !(hasGlobalNames || sharesFolder));
  const kept = isSameHome
    ? comparison.now.project.file(path)?.symbols.get(was.definition.qualified)?.[0]
    : undefined;
  const renamed = kept ? undefined : renamedTo(comparison, was);
  const moved = kept || renamed ? undefined : movedTo(comparison, was);
  const [fate, recommendation] = kept
    ? [
        `${path} still defines it, but it cannot be reached this way`,
        "Export it again, or import it from where it is.",
      ]
    : renamed
      ? [
          `${path} has \`${renamed.definition.name}\` in its place`,
          `Use \`${renamed.definition.name}\`.`,
        ]
      : moved
        ? [`it is in ${moved.file.path}`, "Import it from there."]
        : [`${path} no longer has it`, "Use what replaces it, or restore it."];
  const current = kept ?? renamed ?? moved;
  return {
    title: `\`${name}\` is no longer ${kept ? "exported" : "there"}`,
    explanation: `This used the ${was.definition.kind} \`${titleOf(was)}\`. After the change, ${fate}.`,
    recommendation,
    evidence: [
      current
        ? pointAt(current, "The changed definition")
        : { ...pointAt(was, "Where it was defined, in the old version"), file: path },
    ],
  };
}
