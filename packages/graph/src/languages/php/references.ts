import type { ReferenceRules } from "../../resolve/reference-rules.js";
import { escaped, hasWord, wordPattern } from "../../resolve/word-pattern.js";
import { newCode, unbound } from "./new-code.js";

/** Of the models, controllers, requests and commands of Laravel and Symfony, and of PHPUnit. */
const COMMON_MEMBERS =
  /^((find|where|with|assert|create|first|update|has|to|count|orderBy|setUp|tearDown|boot|redirect|render)([A-Z]\w*)?|get(Key|Table|Attributes?|Route\w+|Auth\w+|Name|Message|Code|User|Container|Parameter|Iterator|Connection)?|set(Attribute|Name)?|all|save|delete|destroy|fill|fresh|refresh|query|newQuery|load|make|latest|search|paginate|notify|can|validated?|authorize|rules|messages|user|input|json|handle|execute|run|configure|dispatch|register|middleware|jsonSerialize|offset\w+)$/;

export const references: ReferenceRules = {
  // PHP's own names are in no namespace, and names outside one are not checked.
  isBuiltIn: () => false,
  mayHaveMember: ({ definition, body, text, isAncestor }, { name }) =>
    // A trait reaches the members of its users.
    (definition.kind === "trait" && !isAncestor) ||
    /^(__\w+|cases|from|tryFrom)$/.test(name) ||
    new RegExp(`@(?:method|property\\S*) .*\\b${escaped(name)}\\b`, "i").test(text) ||
    // A model's `scopeActive` is called as `active`.
    new RegExp(`\\b(?:function|as(?: \\w+)?) &?(?:scope)?${escaped(name)}\\b`, "i").test(body),
  // A property can be made from anywhere.
  isOpenType: ({ text }, { kind, signature }) =>
    (kind === "field" && signature.includes("$")) || /\b__call(Static)?\b|@mixin\b/.test(text),
  outsideBases: {
    // An interface has no code to pass on.
    known: (base, { kind, signature }) =>
      kind !== "interface" &&
      !/\babstract\b/.test(signature) &&
      hasWord(signature.split(" implements ")[1] ?? "", base.split(".").at(-1) ?? "")
        ? { members: /^[A-Z\d_]+$/ }
        : undefined,
    commonMembers: COMMON_MEMBERS,
    overrides: (text, name) =>
      new RegExp(`#\\[\\\\?Override\\]|@inheritdoc|\\bparent::${wordPattern(name)}`, "i").test(
        text,
      ),
  },
  unbound,
  newCode,
  isDynamic: true,
  narrowsTypes: true,
  hasKeywordArguments: true,
  namespaceSeparator: "\\",
  isExempt: ({ kind, name, near, text }) =>
    /\b(class|method|function|interface)_exists\(/.test(near) ||
    // PHP loads nothing for an import that goes unused.
    (kind === "import" && text.split(new RegExp(wordPattern(name)), 3).length < 3),
};
