import { MODULE } from "../../facts/facts.js";
import type { Rules } from "../../resolve/language.js";
import { byAnalogy, folderOf } from "../../resolve/paths.js";
import type { KnownBase, ReferenceRules } from "../../resolve/reference-rules.js";
import { wordPattern } from "../../resolve/word-pattern.js";
import { packageFolder } from "./modules.js";
import { newCode, unbound } from "./new-code.js";

export { moduleName } from "./modules.js";

export const rules: Rules = {
  module(specifier, from, project) {
    const folder = packageFolder(specifier, from, project);
    return folder === undefined ? undefined : { folder };
  },
  canSee(from, path, _definition, project) {
    if (!path.endsWith("_test.go")) return true;
    // A package's tests are no part of it, and those in `package x_test` are a package of their own.
    const isOutsideTest = (file: string) => project.file(file)?.namespace?.endsWith("_test");
    return (
      from.endsWith("_test.go") &&
      folderOf(from) === folderOf(path) &&
      (isOutsideTest(from) || !isOutsideTest(path)) === true
    );
  },
  sharesFolder: true,
};

const BUILT_INS =
  /^(any|append|bool|byte|cap|clear|close|comparable|complex\d*|float\d+|u?int(\d*|ptr)|iota|nil|true|false|copy|delete|error|imag|len|make|max|min|new|panic|print|println|real|recover|rune|string|_|init)$/;

export const BUILD_IGNORE = /^\/\/(go:| \+)build ignore\b/m;

/** The types that structs commonly embed. */
const KNOWN_BASES: [RegExp, KnownBase][] = [
  [/^sync\.(RW)?Mutex$/, { members: /^(Try)?R?(Lock(er)?|Unlock)$/ }],
  [/\bgorm\.Model$/, { members: /^(ID|(Created|Updated|Deleted)At)$/ }],
];

export const references: ReferenceRules = {
  isBuiltIn: (name) => BUILT_INS.test(name),
  // `type A B` has the fields of `B`, and its methods too if that is an interface.
  mayHaveMember: ({ definition: { kind, signature }, body }, { name }) =>
    kind === "class"
      ? !/ (func\(|map\[|\[\d*\]|chan |(string|bool|byte|rune|u?int\d*|float\d+)$)/.test(signature)
      : // An embedded generic type is a field too.
        new RegExp(`(?:^|\\{)\\s*\\*?(?:\\w+\\.)?${wordPattern(name)}\\[`, "m").test(body),
  outsideBases: {
    known: (base) => KNOWN_BASES.find(([pattern]) => pattern.test(base))?.[1],
    commonMembers:
      /^(ID|Name|String|Error|Close|Read\w*|Write\w*|Flush|Len|Reset|Get\w*|Set\w*|Run|Start|Stop|Init|Update|View|Header|Context|T|Value|(Un)?[mM]arshal\w*)$/,
    overrides: (text, name) => new RegExp(`\\.${wordPattern(name)}\\(`).test(text),
  },
  unbound,
  newCode,
  isOwnModule: ({ old, now, specifier, site }) =>
    now.evaluate([MODULE + specifier], site) !== undefined &&
    old.project.pathsNamed("go.mod").every((each) => now.project.has(each)),
  isExempt: ({ text }) => text.includes("build ignore") && BUILD_IGNORE.test(text),
  imports: { specifiers: ({ specifier, was, target }) => byAnalogy(specifier, was, target) },
};
