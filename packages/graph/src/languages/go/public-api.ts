import { append, groupBy } from "@codelens/findings/lists";
import {
  type ApiComparison,
  entryRemoved,
  isDeployed,
  isSample,
  type Loss,
  looksPublic,
  type Members,
  type Package,
  type PublicApi,
  placeOf,
  type Release,
  type TypeChange,
} from "../../api/public-api.js";
import { headingOf, split } from "../../api/signatures.js";
import { identityOf, symbolLosses } from "../../api/symbols.js";
import { type Definition, isCallable } from "../../facts/facts.js";
import { folderOf, foldersAbove, joinPath } from "../../resolve/paths.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import { hierarchyOf } from "../../resolve/types.js";
import { type Entity, type SourceFile, siteAround } from "../../resolve/values.js";
import { BUILD_IGNORE, moduleName } from "./rules.js";

const UNIMPORTABLE = /(^|\/)(internal|cmd|[_.][^/]*)\//;

export const goModules: PublicApi = {
  isSource: (path) => path.endsWith(".go"),
  packages,
  narrowedTypes: (old, now) => (isCallable(old.kind) ? changedTypes(old, now) : undefined),
  breakingAdditions: addedInterfaceMethods,
};

function packages(comparison: ApiComparison): Package[] {
  const { old, now, touched } = comparison;
  const byManifest = new Map<string, string[]>();
  for (const path of touched) {
    if (UNIMPORTABLE.test(path) || isSample(path)) continue;
    const manifest = foldersAbove(path)
      .map((folder) => joinPath(folder, "go.mod"))
      .find((each) => old.project.has(each));
    if (manifest) append(byManifest, manifest, folderOf(path));
  }
  return [...byManifest].flatMap(([manifest, folders]) => {
    const [before, after] = [old, now].map((side) => moduleName(side.text(manifest)));
    // A path with no host cannot be fetched, so nobody else imports it.
    if (!before || !after || !/^[^/]+\./.test(before)) return [];
    if (isApplication(now, folderOf(manifest))) return [];
    const [oldVersion, newVersion] = [before, after].map((path) => /[/.]v(\d+)$/.exec(path)?.[1]);
    const losses = [...new Set(folders)].flatMap((folder) =>
      folderLosses(comparison, folder, joinPath(before, folder.slice(folderOf(manifest).length))),
    );
    return { name: before, manifest, release: releaseOf(oldVersion, newVersion), losses };
  });
}

const sourcesIn = ({ project }: Snapshot, folder: string) =>
  project.pathsIn(folder).filter((path) => /(^|\/)[^_./][^/]*(?<!_test)\.go$/.test(path));

/** Go lets anyone import the packages of a program, but its version promises them nothing. */
function isApplication(snapshot: Snapshot, root: string): boolean {
  const isMain = (text: string) => /^package main\b/m.test(text);
  // A file with no declarations only documents the module, and one that is ignored is a script.
  const texts = sourcesIn(snapshot, root)
    .map((path) => snapshot.text(path))
    .filter((text) => /^(func|type) /m.test(text) && !BUILD_IGNORE.test(text));
  if (texts.length > 0) return texts.every(isMain);
  const hasCommands = snapshot.project.hasFolder(joinPath(root, "cmd"));
  return hasCommands && isDeployed(snapshot, root);
}

function libraryFiles(snapshot: Snapshot, paths: string[]): SourceFile[] {
  return paths
    .flatMap((path) => snapshot.project.file(path) ?? [])
    .filter(
      ({ path, namespace }) => namespace !== "main" && !BUILD_IGNORE.test(snapshot.text(path)),
    );
}

function folderLosses(comparison: ApiComparison, folder: string, entry: string): Loss[] {
  const { old, now, words } = comparison;
  const symbols = libraryFiles(old, sourcesIn(old, folder)).flatMap(({ all, language }) =>
    all.filter(({ definition: it }) => it.name === it.qualified && looksPublic(language, it)),
  );
  const exported = groupBy(symbols, ({ definition }) => definition.name);
  if (exported.size === 0) return [];
  const paths = sourcesIn(now, folder);
  if (paths.length === 0) return [entryRemoved(entry)];
  const files = libraryFiles(now, paths);
  const isWhole = paths.every((path) => now.isWhole(path));
  return [...exported].flatMap(([name, was]): Loss[] => {
    const { file, definition } = was[0] as Entity;
    const embeds = definition.bases?.some((chain) => words.has(chain.at(-1) ?? ""));
    if (!words.has(name) && !embeds) return [];
    const subject = { symbol: name, entry };
    const is = files.flatMap(({ symbols }) => symbols.get(name) ?? []);
    if (is.length > 0) return symbolLosses(comparison, subject, was, is);
    if (!isWhole) return [];
    const places = [{ path: file.path, oldLine: definition.startLine }];
    const identity = `${entry} ${name}`;
    return [{ ...subject, kind: "export", problem: "is no longer exported", identity, places }];
  });
}

/** Go keeps its versions in tags, and only the major one in the module's path. */
function releaseOf(oldVersion?: string, newVersion?: string): Release {
  const major = Number(oldVersion ?? 1);
  const isBumped = Number(newVersion ?? 1) > major;
  const advice = isBumped
    ? `The change already moves the module to v${newVersion}, which is enough.`
    : `It needs a major release, with v${major + 1} in the module's path${oldVersion ? "" : ", unless the module is still at v0"}.`;
  return { bump: "major", isBumped, advice };
}

function addedInterfaceMethods(
  { old }: ApiComparison,
  { oldType, before, after, subject, about }: TypeChange,
): Loss[] {
  if (oldType.definition.kind !== "interface" || !isImplementable(old, oldType, before)) return [];
  return [...after].flatMap(([name, [added]]) => {
    if (!added || before.has(name)) return [];
    return {
      ...about(name),
      kind: "narrowed",
      problem: "was added to an interface that other packages can implement",
      detail: `A type that implemented \`${subject.symbol}\` now needs \`${added.definition.signature}\` too.`,
      identity: identityOf(added),
      places: [placeOf(added)],
    };
  });
}

/** Whether all of an interface's methods are known, and none is unexported, which keeps it to its package. */
function isImplementable(old: Snapshot, type: Entity, members: Members): boolean {
  const isKnown = (each: Entity) =>
    old.isWhole(each.file.path) &&
    (each.definition.bases ?? []).every(
      (chain) => old.typeOf(old.evaluate(chain, siteAround(each)))?.definition.kind === "interface",
    );
  return (
    hierarchyOf(old, type).every(isKnown) &&
    [...members.keys()].every((name) => /^\p{Lu}/u.test(name))
  );
}

const PREDECLARED = /^(\*|\[\]|map\[string\])*(string|bool|u?int\d*|float\d+|error)$/;

/** In `a, b int` the type stands once for both. */
function typesOf(items: string[]): string[] {
  const typeIn = (item: string) => /^(?!chan |func )\w+ (.*)/.exec(item)?.[1];
  return items.map((item, index) => items.slice(index).map(typeIn).find(Boolean) ?? item);
}

function changedTypes(old: Definition, now: Definition): string | undefined {
  const [before, after] = [old, now].map((each) => {
    const heading = headingOf(each);
    if (!heading) return undefined;
    const results = split(heading.rest.replace(/^\(/, ""), ",").items;
    return { takes: typesOf(heading.items), returns: typesOf(results) };
  });
  if (!before || !after) return undefined;
  // A call that had no result to use still compiles.
  if (before.returns.length > 0 && before.returns.length !== after.returns.length)
    return "returns another number of values";
  for (const verb of ["takes", "returns"] as const) {
    for (const [index, type] of before[verb].entries()) {
      const next = after[verb][index] ?? "";
      if (type !== next && PREDECLARED.test(type) && PREDECLARED.test(next))
        return `${verb} \`${next}\` in place of \`${type}\``;
    }
  }
  return undefined;
}
