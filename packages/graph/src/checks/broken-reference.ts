import { groupBy } from "@codelens/findings/lists";
import { whyWithheld } from "@codelens/git/files";
import type { Check, Comparison } from "../compare/comparison.js";
import type { DefinitionChange } from "../compare/definition-changes.js";
import { type FileChange, isChangedCode, oldPathOf } from "../compare/file-changes.js";
import { LIMITS } from "../compare/limits.js";
import { type Definition, isClassLike, MODULE } from "../facts/facts.js";
import { acceptsAllOf } from "../facts/shapes.js";
import { languageOf } from "../languages/languages.js";
import { isCommentLine, isConstructor } from "../resolve/language.js";
import { causeOfBreak } from "./causes/breaks.js";
import { usesOfChangedResults } from "./changed-result.js";
import { fixesFor } from "./fixes/index.js";
import { hasNewCodeRules } from "./new-code/targets.js";
import { BROKEN_REFERENCE, type Break, type Context } from "./references/break.js";
import { describeBreak, gradeOf } from "./references/describe.js";
import { breaksAmong, breaksAndLeftovers, unboundNames } from "./references/find-breaks.js";

/** The uses of what a change removes, moves or narrows, anywhere in its repository. */
export const brokenReference: Check = {
  ...BROKEN_REFERENCE,
  run(comparison) {
    const files = checkableFiles(comparison);
    const narrowed = files.flatMap(narrowedIn);
    if (files.length === 0) return [];
    const search = comparison.usesOf([...files, ...narrowed]);
    const context = { ...search, comparison, old: comparison.old };

    const reported = usesOfChangedResults(context, files);
    const direct = search.uses.filter(
      ({ isDirect, written }) => isDirect && !reported.has(written),
    );
    const found = [...breaksAmong(context, direct), ...unboundNames(context)];
    const methods = narrowed.flatMap(({ definition: { kind, name }, language }) =>
      kind === "method" &&
      name !== language.rules.constructorName &&
      !language.references?.specialMethods?.test(name)
        ? name
        : [],
    );
    comparison.skip(
      filesWithUnresolvedCalls(context, new Set(methods), found),
      "A call there may be of a method that changed, and its receiver's type is not evident.",
    );

    const breaks = breaksAndLeftovers(context, found);
    const fixes = fixesFor(breaks.slice(0, LIMITS.findings), context);
    return breaks.map((each) => {
      const fix = fixes.get(each);
      const edit = causeOfBreak(each, comparison);
      return { ...describeBreak(each, context), ...gradeOf(each), edit, ...(fix && { fix }) };
    });
  },
};

/** The changed files that others may have used, as far as there are rules and a tree to tell. */
function checkableFiles(comparison: Comparison): FileChange[] {
  const { change, ownFiles } = comparison;
  const pathsOf = (some: readonly { path: string }[]) => some.map(({ path }) => path);
  comparison.skip(
    pathsOf(
      change.files.filter(
        (file) => file.status !== "added" && languageOf(file.path) && whyWithheld(file),
      ),
    ),
    "The file is private or encrypted, so its definitions are not read.",
  );
  const withoutRules = ownFiles.filter(
    (file) =>
      file.status !== "added" &&
      isChangedCode(file) &&
      !languageOf(oldPathOf(file))?.language.references,
  );
  comparison.skip(pathsOf(withoutRules), "CodeLens has no rules for this language.");

  // An added file breaks nothing, but the check of new code has the same needs.
  const files = comparison.files.filter((each) =>
    each.file.status === "added" ? hasNewCodeRules(each) : each.language.references,
  );
  if (!change.tree) {
    comparison.skip(
      pathsOf(files),
      "Only the diff was at hand. To find what it breaks elsewhere, review the change in its repository, with git installed.",
    );
    return [];
  }
  comparison.needs(pathsOf(files.filter(({ isExcerpt }) => !isExcerpt)));
  return files.filter(({ before }) => before);
}

/** The definitions of which a use that worked could now fail. */
function narrowedIn({ definitions, before, after, isMoved }: FileChange): DefinitionChange[] {
  const namesOf = (all: Definition[] = []) =>
    new Set(all.flatMap((each) => (each.isLocal ? [] : each.qualified)));
  const [old, now] = [before, isMoved ? undefined : after].map((facts) =>
    namesOf(facts?.outline.definitions),
  );
  // The members of a type that went need no search of their own, unless its name may live on elsewhere.
  const needsSearch = ({ qualified, owner }: Definition) => {
    const [top = "", ...members] = qualified.split(/[.{]/);
    return (
      members.length === 0 || owner !== undefined || now?.has(top) || (!isMoved && !old?.has(top))
    );
  };
  return definitions.filter((change) =>
    change.aspects.has("added")
      ? !isMoved && isConstructor(change.language, change.definition, change.owner)
      : isNarrowed(change) && (standsAlone(change) ?? needsSearch(change.definition)),
  );
}

/** Where a namespace or a type spans files, its name outlives this one and tells nothing of its members. */
function standsAlone({ definition, owner, language }: DefinitionChange): boolean | undefined {
  if (!language.rules.nestsNamespaces) return undefined;
  if (definition.kind === "namespace") return false;
  const isInPart = owner?.kind === "namespace" || /\bpartial\b/.test(owner?.signature ?? "");
  return isInPart || isClassLike(definition.kind) || undefined;
}

function isNarrowed({ aspects, before, after, language }: DefinitionChange): boolean {
  if (aspects.has("moved") || after.length < before.length) return true;
  const hasKeywords = language.references?.hasKeywordArguments === true;
  const isKeptBy = (was: Definition, now: Definition) =>
    was.isDeclaration === now.isDeclaration &&
    (!was.parameters ||
      !now.parameters ||
      acceptsAllOf(was.parameters, now.parameters, hasKeywords));
  const gainsOverloads =
    after.some((each) => each.isDeclaration) && !before.some((each) => each.isDeclaration);
  return gainsOverloads || !before.every((was) => after.some((now) => isKeptBy(was, now)));
}

const METHOD_CALL = /(?:\.|->)([\w$]+)\s*[({]/g;
const BARE_CALL = /\.(\w+[?!]?)/g;

/**
 * The files that call one of `methods` where the call neither resolves nor is known to be broken,
 * as on a parameter with no type. It goes by the text, since facts leave out most such calls.
 */
function filesWithUnresolvedCalls(
  { files, now }: Context,
  methods: ReadonlySet<string>,
  breaks: readonly Break[],
): string[] {
  if (methods.size === 0) return [];
  const broken = groupBy(breaks, ({ path }) => path);
  return files.filter((path) => {
    const [file, facts] = [now.project.file(path), now.facts(path)];
    if (!file || !facts || facts.issue) return false;
    const settled = new Set(broken.get(path)?.map(({ line }) => line));
    for (const [kind, within, chain, lines] of facts.uses) {
      if (!methods.has(chain.at(-1) ?? "")) continue;
      const isOfModule = chain.length === 2 && chain[0]?.[0] === MODULE;
      if (isOfModule || now.evaluate(chain, { file, within }, kind === "calls"))
        for (const line of lines) settled.add(line);
    }
    return now
      .text(path)
      .split("\n")
      .some(
        (text, index) =>
          !settled.has(index + 1) &&
          !isCommentLine(file.language, text) &&
          [
            ...text.matchAll(file.language.syntax.callsWithoutArguments ? BARE_CALL : METHOD_CALL),
          ].some(([, name = ""]) => methods.has(name)),
      );
  });
}
