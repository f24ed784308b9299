import type { ChangedFile, DiffLine, Side } from "@codelens/git";
import { isFixture } from "@codelens/git/paths";
import type { Comparison } from "../../compare/comparison.js";
import { oldPathOf } from "../../compare/file-changes.js";
import { isLeftOut } from "../../facts/file-kinds.js";
import { ECOSYSTEMS } from "../../languages/ecosystems.js";
import type { Dependency, Ecosystem, Lock, LockFormat } from "../../manifests/ecosystem.js";
import { baseName, folderOf, foldersAbove, joinPath } from "../../resolve/paths.js";

export interface ManifestChange {
  ecosystem: Ecosystem;
  file: ChangedFile;
  before: Dependency[];
  after: Dependency[];
  /** Those whose names it no longer has. */
  removed: Dependency[];
}

export interface LockFile {
  path: string;
  format: LockFormat;
  lock: Lock;
}

/** No registry takes a longer name, and names become parts of regular expressions. */
const MAX_NAME = 256;

export const isProjectFile = (path: string) => !isFixture(path) && !isLeftOut(path);

/** The changed manifests that can be read on both sides. One that cannot is left to `syntax-error`. */
export function manifestChanges(comparison: Comparison): ManifestChange[] {
  if (!comparison.change.tree) return [];
  return comparison.ownFiles.flatMap((file) =>
    ECOSYSTEMS.flatMap((ecosystem) => {
      const { path, status, hunks } = file;
      if (hunks.length === 0 || !ecosystem.manifest.test(path) || !isProjectFile(path)) return [];
      const before =
        status === "added" ? [] : declaredIn(comparison, "old", ecosystem, oldPathOf(file));
      const after = status === "deleted" ? [] : declaredIn(comparison, "new", ecosystem, path);
      if (!before || !after) return [];
      const kept = new Set(after.map(({ name }) => name));
      return {
        ecosystem,
        file,
        before,
        after,
        removed: before.filter(({ name }) => !kept.has(name)),
      };
    }),
  );
}

export const textOf = (comparison: Comparison, side: Side, path: string) =>
  comparison.read(side, path).text?.replaceAll("\r\n", "\n");

/** A reader throws on a text that is not in its format. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function declaredIn(comparison: Comparison, side: Side, ecosystem: Ecosystem, path: string) {
  const { text } = comparison.read(side, path);
  if (text === undefined) return undefined;
  const key = `manifest ${ecosystem.name} ${side} ${path}`;
  return comparison.keep(key, () =>
    attempt(() => ecosystem.read(text.replaceAll("\r\n", "\n"), path))?.filter(
      ({ name }) => name.length <= MAX_NAME,
    ),
  );
}

/** The lock files that serve a manifest, from the nearest folder that has any. */
export function locksOf(
  comparison: Comparison,
  side: Side,
  { ecosystem, file }: ManifestChange,
): LockFile[] {
  const manifest = side === "old" ? oldPathOf(file) : file.path;
  const { project } = side === "old" ? comparison.old : comparison.now;
  for (const folder of foldersAbove(manifest)) {
    const below = folderOf(manifest).slice(folder ? folder.length + 1 : 0);
    const formats = (ecosystem.locks ?? []).filter(
      ({ name, isShared }) => (isShared || !below) && project.has(joinPath(folder, name)),
    );
    if (formats.length === 0) continue;
    return formats.flatMap((format) => {
      const path = joinPath(folder, format.name);
      const key = `lock ${ecosystem.name} ${side} ${path}`;
      const locked = comparison.once(key, () => {
        const text = textOf(comparison, side, path);
        return text === undefined
          ? undefined
          : attempt(() => ({ text, data: format.parse?.(text) }));
      });
      const text = textOf(comparison, side, manifest);
      if (!locked && side === "new")
        comparison.skip([file.path], `Its ${format.name} could not be read.`);
      if (!locked || text === undefined) return [];
      const lock = comparison.keep(`${key} ${manifest}`, () =>
        format.read(locked, { name: baseName(manifest), folder: below, text }),
      );
      return lock ? { path, format, lock } : [];
    });
  }
  return [];
}

/** The changed line of a manifest that names a dependency, as numbered on the new side. */
export const lineOf = (file: ChangedFile, name: string) =>
  Math.max(1, changedLineOf(file, name)?.newLine ?? 1);

export function changedLineOf(
  { hunks }: ChangedFile,
  name: string,
  preferred: DiffLine["kind"] = "added",
): DiffLine | undefined {
  const plain = (text: string) =>
    ` ${text
      .toLowerCase()
      .replace(/[-_.]/g, "-")
      .replace(/[^\w-]+/g, " ")
      .trim()} `;
  const changed = hunks.flatMap(({ lines }) => lines).filter(({ kind }) => kind !== "context");
  const naming = changed.filter(({ text }) => plain(text).includes(plain(name.replace(/.*:/, ""))));
  return naming.find(({ kind }) => kind === preferred) ?? naming[0] ?? changed[0];
}
