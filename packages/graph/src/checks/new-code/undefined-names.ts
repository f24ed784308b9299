import { type Chain, type Facts, MODULE } from "../../facts/facts.js";
import { isSurelyAbsent, mayDeclare } from "../../resolve/absence.js";
import { isCommentLine } from "../../resolve/language.js";
import { wildcardsOf } from "../../resolve/names.js";
import { folderOf } from "../../resolve/paths.js";
import { wordPattern } from "../../resolve/word-pattern.js";
import { classesAround } from "../references/calls.js";
import { originOf } from "../references/find-breaks.js";
import { type Mistake, type Scene, type Source, wantedBy } from "./mistake.js";

type Suspect = Mistake & { kind: "name" };

/** So many of the files that hold a name are parsed, to see where they get it. */
const MAX_FILES = 12;

/** The suspect with the place that it could be had from, if surely nothing binds its name. */
export function confirmName(scene: Scene, suspect: Suspect): Mistake | undefined {
  const { comparison, now, hits } = scene;
  const { name, site, written } = suspect;
  const { file } = site;
  const { references, rules } = file.language;
  const wanted = wantedBy(written);
  const oldFile = comparison.old.project.file(comparison.oldPathOf(file.path));
  // The check for broken references reports what a file defined, or took from the project.
  if (oldFile && references?.unbound?.wasImported && originOf(comparison.old, oldFile, name))
    return undefined;
  if (references?.unbound?.mayBeBound(now, file, name, hits.get(name) ?? [])) return undefined;
  if (rules.sharesFolder && mayDeclare(now, { folder: folderOf(file.path) }, wanted))
    return undefined;
  // Where names are global, the language's own rules weigh its wildcards.
  const sources = wildcardsOf(now, file);
  const isInWildcard =
    sources.length < file.wildcards.length ||
    sources.some((source) => !isSurelyAbsent(now, source, wanted));
  if (isInWildcard && !rules.hasGlobalNames) return undefined;

  const mayBeInherited =
    rules.hasImplicitSelf &&
    classesAround(site).some((instance) => !isSurelyAbsent(now, { instance }, wanted));
  // A member of a type can also be had by inheriting it, or by a wildcard on that type.
  const onlyTopLevel = Boolean(mayBeInherited) || file.wildcards.length > 0;
  const source = sourceOf(scene, suspect, onlyTopLevel && rules.hasGlobalNames === true);
  if (source) return { ...suspect, source };
  const isAmbient =
    references?.newCode?.mayBeAmbient?.(name, site, now) && !wasBound(scene, suspect);
  return mayBeInherited || isAmbient ? undefined : suspect;
}

function sourceOf({ comparison, now, hits }: Scene, suspect: Suspect, onlyTopLevel: boolean) {
  const { name, site } = suspect;
  const { path, language } = site.file;
  const isProof = (chain: Chain) =>
    chain[0] !== name && !(onlyTopLevel && /^\p{Lu}/u.test(chain.at(-2) ?? ""));
  const importIn = (facts: Facts | undefined, lines: string[]) =>
    facts?.uses
      .filter(([kind, , chain]) => kind === "imports" && isProof(chain))
      .flatMap(([, , chain, at]) =>
        at.filter((line) => binds(chain, lines[line - 1] ?? "", name)),
      )[0];

  const { old } = comparison;
  const oldPath = comparison.oldPathOf(path);
  const removed = importIn(old.facts(oldPath), old.lines(oldPath));
  if (removed) return { path, line: removed, kind: "removed import" } satisfies Source;
  const others = (hits.get(name) ?? [])
    .filter((each) => each !== path && now.project.languageOf(each)?.rules === language.rules)
    .slice(0, MAX_FILES);
  const sources = others.flatMap((each): Source[] => {
    const { definition } = now.project.file(each)?.symbols.get(name)?.[0] ?? {};
    if (definition?.exported)
      return [{ path: each, line: definition.startLine, kind: "definition" }];
    const line = importIn(now.facts(each), now.lines(each));
    return line ? [{ path: each, line, kind: "import" }] : [];
  });
  return sources.find(({ kind }) => kind === "import") ?? sources[0];
}

/** Whether an import gives a file the name: as that of what it takes, or as one of its own choice. */
function binds(chain: Chain, line: string, name: string): boolean {
  const last = chain.at(-1) ?? "";
  const isWholeModule = last[0] === MODULE || last === "default";
  if (!isWholeModule) return last === name || line.includes(` as ${name}`);
  // With no name beside it, a module goes by the last part of its path.
  const code = /^\s*(import )?"[^"]*"\s*$/.test(line) ? line : line.replace(/(["']).*?\1/g, "");
  return new RegExp(`(?<![:.] ?)${wordPattern(name)}`).test(code);
}

/** The old version had the name in its code and bound it, since it was not free there. */
function wasBound({ comparison }: Scene, { site: { file }, name }: Suspect): boolean {
  const asName = new RegExp(`(?<![."'\`/-])${wordPattern(name)}(?![:"'\`/-])`);
  const hunks = comparison.files.find(({ path }) => path === file.path)?.file.hunks ?? [];
  return hunks.some(({ lines }) =>
    lines.some(
      ({ kind, text }) =>
        kind === "removed" && !isCommentLine(file.language, text) && asName.test(text),
    ),
  );
}
