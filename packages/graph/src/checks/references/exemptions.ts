import { isProse } from "@codelens/git/paths";
import { isNowIgnored } from "../../compare/ignored-files.js";
import { type Chain, INSTANCE, OWN } from "../../facts/facts.js";
import { languageOf } from "../../languages/languages.js";
import { typeIn } from "../../resolve/absence.js";
import { foldersAbove } from "../../resolve/paths.js";
import type { UseInText } from "../../resolve/reference-rules.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import { hierarchyOf } from "../../resolve/types.js";
import type { Entity, Site, SourceFile } from "../../resolve/values.js";
import { escaped, wordPattern } from "../../resolve/word-pattern.js";
import type { Break, Context } from "./break.js";

const LINES_ABOVE = 4;
const NARROWS =
  /\b(instanceof|issubclass|is_?[A-Za-z_]+\(|assert[A-Z]\w*\(|match |case |is [A-Z]|as\?? [A-Z])|\.(type|kind) [!=]==/;
const MAX_LINES_ABOVE = 200;

/** Whether the code expects a use to fail, or suppresses the type checker there. */
export function isExpectedToFail(
  now: Snapshot,
  { path, language }: SourceFile,
  {
    kind,
    name,
    line,
    callee,
  }: Pick<UseInText, "kind" | "name"> & { line: number; callee?: Entity },
): boolean {
  const near = now.lines(path).slice(Math.max(0, line - 1 - LINES_ABOVE), line);
  const calleeText = callee && now.text(callee.file.path);
  const use = { kind, name, near: near.join("\n"), text: now.text(path), calleeText };
  return language.references?.isExempt?.(use) === true;
}

/** As in `isCat(pet)`, `pet instanceof Cat` and `pet.kind ===`. A test may go on in the next line. */
const isSubject = (test: string, variable: string) =>
  new RegExp(
    `(?<![\\w$.])${escaped(variable)}\\b(?!\\.\\w+\\()|${escaped(variable)}\\.is|\\($`,
  ).test(test);

/** Whether a test above a line, in the same function, may have shown a value to be of another type. */
export function mayBeNarrowed(
  now: Snapshot,
  { file, within }: Site,
  line: number,
  variable?: string,
): boolean {
  if (!file.language.references?.narrowsTypes) return false;
  const start = Math.max((file.definitions[within]?.startLine ?? 1) - 1, line - MAX_LINES_ABOVE);
  return now
    .lines(file.path)
    .slice(start, line)
    .some((each) => NARROWS.test(each) && (!variable || isSubject(each, variable)));
}

/** Whether the code expects the use to fail, or the name may be supplied in a way that is not seen. */
export function isExempt(found: Break, context: Context): boolean {
  const { line, kind, isImport, chain, site } = found;
  const isExpected = isExpectedToFail(context.now, site.file, {
    kind: kind === "module" || kind === "call" ? kind : isImport ? "import" : "name",
    name: chain.at(-1) ?? "",
    line,
    callee: found.kind === "call" ? found.now.callee : undefined,
  });
  if (isExpected || found.kind === "call") return isExpected;
  if (mayStillExist(found.kind === "module" ? found.was : found.was.file.path, context))
    return true;
  const type = found.kind === "member" ? typeIn(found.holder) : undefined;
  return type !== undefined && mayComeFromOutside(found, type, context);
}

const stemOf = (path: string) => path.replace(/\.\w+$/, "");

/** A file that left git may now be generated, be in a submodule, or be written in a language that is not read here. */
function mayStillExist(gone: string, { comparison, now, old }: Context): boolean {
  const { project } = now;
  const { differing } = comparison;
  const isTranslated = ({ path, status }: (typeof differing)[number]) =>
    status !== "deleted" && stemOf(path) === stemOf(gone) && !languageOf(path) && !isProse(path);
  const ask = () =>
    project.has(gone)
      ? differing.some(({ path, kind }) => path === gone && kind === "symlink")
      : foldersAbove(gone).some((folder) => project.has(folder)) ||
        differing.some(isTranslated) ||
        (gone !== "" && isNowIgnored(comparison, old.project.hasFolder(gone) ? `${gone}/` : gone));
  return project.remember(`lives on ${gone}`, ask) === true;
}

/** Whether a chain names a member of the class around it. */
export const isOwnMember = (chain: Chain) =>
  chain[0]?.[0] === OWN && chain.slice(1, -1).every((step) => step === INSTANCE);

/** Without a type checker, assigning to a member makes it. */
export function mayBeAssigned(found: Break, { now }: Context): boolean {
  const { site, chain, path } = found;
  const type = found.kind === "member" ? typeIn(found.holder) : undefined;
  if (!type || !site.file.language.references?.isDynamic) return false;
  const name = chain.at(-1) ?? "";
  const assigns = (file: string, evenToSelf: boolean) =>
    now.project.remember(`assigns ${file} ${name} ${evenToSelf}`, () =>
      new RegExp(
        `${evenToSelf ? "" : "(?<!\\bself|\\bthis)"}(?:\\.|->)${wordPattern(name)}\\s*=[^=>]`,
      ).test(now.text(file)),
    ) === true;
  return assigns(path, isOwnMember(chain)) || assigns(type.file.path, false);
}

/** Whether a value may be of a narrower type than is written, or get a member from outside its type. */
function mayComeFromOutside(found: Break, type: Entity, context: Context): boolean {
  const { comparison, old, now, files } = context;
  const { site, chain, line } = found;
  const { isDynamic, narrowsTypes, mayAddMembers } = site.file.language.references ?? {};
  if (!isDynamic && !narrowsTypes && !mayAddMembers) return false;
  const { project } = now;
  const name = chain.at(-1) ?? "";
  const isOnSelf = isOwnMember(chain);
  // A new decorator may be what took the member's place.
  const [earlier] = old.project.file(type.file.path)?.symbols.get(type.definition.qualified) ?? [];
  if (type.definition.isRewritten && !earlier?.definition.isRewritten) return true;

  const owners = project.remember(`owners ${name}`, () =>
    files.flatMap((each) => {
      const all = project.file(each)?.all ?? [];
      return all.flatMap(
        ({ definition }) => (definition.name === name && all[definition.parent ?? -1]) || [],
      );
    }),
  );
  const ancestors = new Set(hierarchyOf(now, type).map(({ definition }) => definition.name));
  const isNarrowed = !found.isKey && mayBeNarrowed(now, site, line);
  return (owners ?? []).some((owner) => {
    const { file, definition } = owner;
    const isNew =
      comparison.isChanged(file.path) &&
      !old.project.file(file.path)?.symbols.has(`${definition.qualified}.${name}`);
    const isSameName = definition.name !== "" && ancestors.has(definition.name);
    if (mayAddMembers?.(owner, now.text(file.path), isSameName)) return true;
    const isSubtype = hierarchyOf(now, owner).includes(type);
    if (isNarrowed && (isSubtype || isNew)) return true;
    // A mixin reaches the members of whatever it is mixed with.
    return isDynamic && (isSubtype ? isOnSelf || isNew : isOnSelf && isNew);
  });
}
