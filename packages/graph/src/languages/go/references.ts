import { MODULE } from "../../facts/facts.js";
import { byAnalogy } from "../../resolve/paths.js";
import type { ReferenceRules } from "../../resolve/reference-rules.js";

const BUILT_INS =
  /^(any|append|bool|byte|cap|clear|close|comparable|complex|copy|delete|error|imag|len|make|max|min|new|panic|print|println|real|recover|rune|string|_|init)$/;

export const BUILD_IGNORE = /^\/\/(go:| \+)build ignore\b/m;

export const references: ReferenceRules = {
  isBuiltIn: (name) => BUILT_INS.test(name),
  // `type A B` has the fields of `B`, and its methods too if that is an interface.
  mayHaveMember: ({ definition: { kind, signature } }) =>
    kind === "class" &&
    !/ (func\(|map\[|\[\d*\]|chan |(string|bool|byte|rune|u?int\d*|float\d+)$)/.test(signature),
  isOwnModule: ({ old, now, specifier, site }) =>
    now.evaluate([MODULE + specifier], site) !== undefined &&
    old.project.pathsNamed("go.mod").every((each) => now.project.has(each)),
  isExempt: ({ text }) => text.includes("build ignore") && BUILD_IGNORE.test(text),
  imports: {
    specifiers: ({ specifier, was, target }) =>
      byAnalogy(specifier.split("/"), was.split("/"), target.split("/")).map((parts) =>
        parts.join("/"),
      ),
  },
};
