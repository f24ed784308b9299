import type { ReferenceRules } from "../../resolve/reference-rules.js";
import { wordPattern } from "../../resolve/word-pattern.js";

export const references: ReferenceRules = {
  // PHP's own names are in no namespace, and names outside one are not checked.
  isBuiltIn: () => false,
  mayHaveMember: ({ definition, body, text }, { name, kind, signature }) =>
    // A property can be made from anywhere, and a trait reaches the members of its users.
    (kind === "field" && signature.includes("$")) ||
    definition.kind === "trait" ||
    /^(__\w+|cases|from|tryFrom)$/.test(name) ||
    /\b__call(Static)?\b|@mixin\b|@method\b/.test(text) ||
    new RegExp(`\\b(?:function|as(?: \\w+)?) &?${wordPattern(name)}`, "i").test(body),
  isDynamic: true,
  narrowsTypes: true,
  hasKeywordArguments: true,
  namespaceSeparator: "\\",
  isExempt: ({ kind, name, near, text }) =>
    /\b(class|method|function|interface)_exists\(/.test(near) ||
    // PHP loads nothing for an import that goes unused.
    (kind === "import" && text.split(new RegExp(wordPattern(name)), 3).length < 3),
};
