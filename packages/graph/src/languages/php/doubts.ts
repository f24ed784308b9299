import type { Doubts } from "../../resolve/language.js";
import { wordPattern } from "../../text/word-pattern.js";

export const doubts: Doubts = {
  // PHP's own names are in no namespace, and names outside one are not checked.
  isBuiltIn: () => false,
  mayHave: ({ definition, body, text }, { name, kind, signature }) =>
    // A property can be made from anywhere, and a trait reaches the members of its users.
    (kind === "field" && signature.includes("$")) ||
    definition.kind === "trait" ||
    /^(__\w+|cases|from|tryFrom)$/.test(name) ||
    /\b__call(Static)?\b|@mixin\b|@method\b/.test(text) ||
    new RegExp(`\\b(?:function|as(?: \\w+)?) &?${wordPattern(name)}`, "i").test(body),
};
