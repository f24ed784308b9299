import { MODULE } from "../../facts/facts.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import type { Entity, SourceFile } from "../../resolve/values.js";
import { hasWord } from "../../resolve/word-pattern.js";
import type { Break, Context } from "./break.js";

/** Stands for a name that a file had from elsewhere. */
export function standIn(file: SourceFile, name: string, line: number): Entity {
  const place = { startLine: line, endLine: line };
  const definition = { name, qualified: name, signature: "", exported: true, ...place };
  return { file, index: -1, definition: { ...definition, kind: "variable" } };
}

/** The uses of names that a changed file no longer defines or imports. */
export function unboundNames({ comparison, old, now, files, words }: Context): Break[] {
  return files.flatMap((path) => {
    const file = comparison.isChanged(path) && now.isWhole(path) && now.project.file(path);
    if (!file) return [];
    const oldFile = old.project.file(comparison.oldPathOf(path));
    const rules = file.language.references;
    if (!oldFile || !rules) return [];
    const earlier = new Set(old.facts(oldFile.path)?.unbound?.map(([name]) => name));
    return (now.facts(path)?.unbound ?? []).flatMap(([name, lines]) => {
      const isLost = words.has(name) && !earlier.has(name) && !rules.isBuiltIn(name);
      const was = isLost && originOf(old, oldFile, name);
      if (!was || rules.unbound?.mayBeBound(now, file, name, files) !== false) return [];
      const site = { file, within: -1 };
      return lines.map(
        (line): Break => ({
          kind: "unbound",
          path,
          line,
          site,
          chain: [name],
          isImport: false,
          was,
        }),
      );
    });
  });
}

function originOf(old: Snapshot, file: SourceFile, name: string): Entity | undefined {
  const [own] = file.symbols.get(name) ?? [];
  // What is only declared describes something that the runtime has.
  if (own)
    return hasWord(old.body(file.path, own.definition)[0] ?? "", "declare") ? undefined : own;
  const [, , chain = [], [line = 1] = []] =
    old
      .facts(file.path)
      ?.uses.find(
        ([kind, , chain]) =>
          kind === "imports" && [name, MODULE + name].includes(chain.at(-1) ?? ""),
      ) ?? [];
  return file.language.references?.unbound?.wasImported(old, file, name, chain)
    ? standIn(file, name, line)
    : undefined;
}
