import { capitalize, type GraphFinding } from "@codelens/findings";
import type { Comparison } from "../../compare/comparison.js";
import { movedModule, movedTo, newPathOf, renamedTo } from "../../compare/successors.js";
import { STATIC } from "../../facts/facts.js";
import type { Evaluator } from "../../resolve/evaluator.js";
import type { Entity } from "../../resolve/values.js";
import { type Break, type Context, LEFTOVER_NAME } from "./break.js";
import type { Overloads } from "./calls.js";

/**
 * The evidence for a definition that went has its line in the old version. Of several references on
 * the same lines, the first has the fix for all.
 */
export type BrokenReference = Omit<GraphFinding, "rule" | "severity" | "subject" | "edit">;

type Message = Omit<BrokenReference, "file" | "line">;

export function describeBreak(found: Break, { comparison }: Context): BrokenReference {
  const place = { file: found.path, line: found.line };
  if (found.kind === "call") return { ...place, ...ofCall(found) };
  if (found.kind === "module") return { ...place, ...ofModule(found, comparison) };
  const message = ofName(found, comparison);
  const doubt = found.isUnsure
    ? " It fails, unless code that CodeLens cannot see supplies it."
    : "";
  return { ...place, ...message, explanation: message.explanation + doubt };
}

/** A break that is not certain is a leftover name. */
export const gradeOf = ({ isUnsure, chain }: Break) =>
  isUnsure
    ? ({ rule: LEFTOVER_NAME, severity: "medium", subject: chain.at(-1) } as const)
    : ({ severity: "high" } as const);

/** A member of a type that has no name goes by its own, as does a constructor with its class's name. */
export const titleOf = ({ definition: { name, qualified } }: Entity) =>
  qualified.includes("{") || qualified === `${name}.${name}`
    ? name
    : qualified.replace(`.${STATIC}.`, ".");

export const pointAt = ({ file, definition }: Entity, note: string) => ({
  file: file.path,
  line: definition.startLine,
  note,
});

export const headingOf = ({ callee: { definition }, overloads }: Overloads) =>
  definition.kind === "class"
    ? `${definition.name}(${overloads[0]?.list.map(({ name }) => name).join(", ")})`
    : definition.signature;

function ofCall({ was, now, problem }: Break & { kind: "call" }): Message {
  return {
    title: `This call no longer fits \`${titleOf(now.callee)}\``,
    explanation: `${capitalize(problem)}. The call is written for \`${headingOf(was)}\`.`,
    recommendation: `Call it as \`${headingOf(now)}\`, or keep the old form working.`,
    evidence: [pointAt(now.callee, "The changed definition")],
  };
}

function ofModule({ chain, was }: Break & { kind: "module" }, comparison: Comparison): Message {
  const { old, now } = comparison;
  const moved = movedModule(comparison, was);
  const fileIn = ({ project }: Evaluator, place: string) => project.pathsIn(place)[0] ?? place;
  const [outcome, recommendation] = moved
    ? [`the change moves to ${moved}`, "Import it from its new place."]
    : now.project.has(was)
      ? ["it no longer leads to", "Correct the import."]
      : ["the change removes", "Import what replaces it, or restore the module."];
  return {
    title: `The module \`${chain.at(-1)?.replace(/^</, "")}\` is no longer there`,
    explanation: `This imported ${was}, which ${outcome}.`,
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
): Message {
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
  const isSameModule =
    kind === "name" && (path === was.file.path || !(hasGlobalNames || sharesFolder));
  const kept = isSameModule
    ? comparison.now.project.file(path)?.symbols.get(was.definition.qualified)?.[0]
    : undefined;
  const renamed = kept ? undefined : renamedTo(comparison, was);
  const moved = kept || renamed ? undefined : movedTo(comparison, was);
  let [outcome, recommendation] = [
    `${path} no longer has it`,
    "Use what replaces it, or restore it.",
  ];
  const namespace = hasGlobalNames ? kept?.file.namespace : undefined;
  if (namespace) [outcome, recommendation] = [`it is in \`${namespace}\``, "Import it from there."];
  else if (kept) {
    outcome = `${path} still defines it, but it cannot be reached this way`;
    recommendation = "Export it again, or import it from where it is.";
  } else if (renamed) {
    outcome = `${path} has \`${renamed.definition.name}\` in its place`;
    recommendation = `Use \`${renamed.definition.name}\`.`;
  } else if (moved)
    [outcome, recommendation] = [`it is in ${moved.file.path}`, "Import it from there."];
  const current = kept ?? renamed ?? moved;
  return {
    title: `\`${name}\` is no longer ${kept && !namespace ? "exported" : "there"}`,
    explanation: `This used the ${was.definition.kind} \`${titleOf(was)}\`. After the change, ${outcome}.`,
    recommendation,
    evidence: [
      current
        ? pointAt(current, "The changed definition")
        : { ...pointAt(was, "Where it was defined, in the old version"), file: path },
    ],
  };
}
