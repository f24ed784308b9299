import { capitalize, type GraphFinding } from "@codelens/findings";
import { commonEnds } from "@codelens/findings/lists";
import { packageFiles, typeIn } from "../../resolve/absence.js";
import { baseName, folderOf } from "../../resolve/paths.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import { hierarchyOf } from "../../resolve/types.js";
import type { Entity, Value } from "../../resolve/values.js";
import { lostImport } from "../causes/losses.js";
import { type BrokenReference, headingOf, pointAt, titleOf } from "../references/describe.js";
import type { Mistake } from "./mistake.js";

type Message = Omit<BrokenReference, "file" | "line"> & Pick<GraphFinding, "edit">;

/** The share of two names that their starts and ends have to have in common for one to be suggested. */
const MIN_LIKENESS = 0.6;

export function describeMistake(now: Snapshot, mistake: Mistake): BrokenReference & Message {
  const place = { file: mistake.site.file.path, line: mistake.line };
  switch (mistake.kind) {
    case "call":
      return { ...place, ...ofCall(mistake) };
    case "module":
      return { ...place, ...ofModule(now, mistake) };
    case "member":
      return { ...place, ...ofMember(now, mistake) };
    case "name":
      return { ...place, ...ofName(now, mistake) };
  }
}

function ofCall({ callee, problem }: Mistake & { kind: "call" }): Message {
  return {
    title: `This call does not fit \`${titleOf(callee.callee)}\``,
    explanation: `${capitalize(problem)}.`,
    recommendation: `Call it as \`${headingOf(callee)}\`.`,
    evidence: [pointAt(callee.callee, "The definition")],
  };
}

function ofModule(now: Snapshot, { name, places: [place = ""] }: Mistake & { kind: "module" }) {
  const stemOf = (path: string) => baseName(path).replace(/\.\w+$/, "");
  const like = likeliest(baseName(place), now.project.pathsIn(folderOf(place)), stemOf);
  return {
    title: `The module \`${name}\` does not exist`,
    explanation: `This import leads to ${place}, and the repository has no such module.`,
    recommendation: like
      ? `Did you mean ${like}?`
      : "Correct the import, or add the module to git.",
    evidence: like ? [{ file: like, line: 1, note: "A module with a similar name" }] : [],
  };
}

function ofMember(now: Snapshot, { name, holder }: Mistake & { kind: "member" }): Message {
  const type = typeIn(holder);
  const like = likeliest(name, membersOf(now, holder), ({ definition }) => definition.name);
  const isHidden = like?.definition.name === name;
  const typeName = type?.definition.name ? `\`${titleOf(type)}\`` : "this type";
  const where =
    "module" in holder
      ? holder.module
      : "folder" in holder
        ? `the package in ${holder.folder || "the root"}`
        : "namespace" in holder
          ? `\`${holder.namespace}\``
          : typeName;
  if (like && isHidden)
    return {
      title: `\`${name}\` is not exported`,
      explanation: `${like.file.path} defines \`${name}\`, but it cannot be reached this way.`,
      recommendation: "Export it, or import it the way it is exported.",
      evidence: [pointAt(like, "The definition")],
    };
  return {
    title: `\`${name}\` does not exist ${type ? "on" : "in"} ${where}`,
    explanation: `Nothing in the repository gives ${where} a \`${name}\`, before or after the change.`,
    recommendation: like
      ? `Did you mean \`${like.definition.name}\`?`
      : "Define it, or use what is there.",
    evidence: like ? [pointAt(like, "A similar name")] : type ? [pointAt(type, "The type")] : [],
  };
}

function ofName(
  now: Snapshot,
  { name, source, site: { file } }: Mistake & { kind: "name" },
): Message {
  if (source?.kind === "removed import")
    return {
      title: `\`${name}\` is no longer imported`,
      explanation: `The change removes the import of \`${name}\`, and the file still uses it.`,
      recommendation: "Restore the import.",
      evidence: [{ file: file.path, line: source.line, note: "The import, in the old version" }],
      edit: lostImport(file.path, name, source.line),
    };
  const explanation = `This uses \`${name}\`, which is neither defined nor imported where it stands.`;
  if (source) {
    const isImport = source.kind === "import";
    return {
      title: `\`${name}\` is not imported`,
      explanation,
      recommendation: `Import it${isImport ? `, as ${source.path} does` : ` from ${source.path}`}.`,
      evidence: [
        {
          file: source.path,
          line: source.line,
          note: isImport ? "An import of it" : "The definition",
        },
      ],
    };
  }
  const home = file.language.rules.sharesFolder
    ? { folder: folderOf(file.path) }
    : { module: file.path };
  const others = membersOf(now, home).filter(({ definition }) => definition.name !== name);
  const like = likeliest(name, others, ({ definition }) => definition.name);
  return {
    title: `\`${name}\` is not defined`,
    explanation,
    recommendation: like ? `Did you mean \`${like.definition.name}\`?` : "Define it, or import it.",
    evidence: like ? [pointAt(like, "A similar name")] : [],
  };
}

function membersOf(now: Snapshot, holder: Value): Entity[] {
  const type = typeIn(holder);
  if (type)
    return hierarchyOf(now, type).flatMap(({ file, definition: owner }) =>
      file.all.filter(
        ({ definition: { qualified, name } }) => qualified === `${owner.qualified}.${name}`,
      ),
    );
  const paths =
    "module" in holder
      ? [holder.module]
      : "folder" in holder
        ? packageFiles(now, holder.folder)
        : [];
  return paths
    .flatMap((path) => now.project.file(path)?.all ?? [])
    .filter(({ definition: { name, qualified, isLocal } }) => name === qualified && !isLocal);
}

function likeliest<T>(name: string, all: readonly T[], nameOf: (each: T) => string): T | undefined {
  const plain = (text: string) => text.toLowerCase().replace(/[_-]/g, "");
  let best: { item?: T; likeness: number } = { likeness: MIN_LIKENESS };
  for (const item of all) {
    const [a, b] = [plain(name), plain(nameOf(item))];
    const { head, tail } = commonEnds(a, b);
    const likeness = (2 * (head + tail)) / (a.length + b.length);
    if (likeness > best.likeness) best = { item, likeness };
  }
  return best.item;
}
