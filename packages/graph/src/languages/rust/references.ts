import type { ReferenceRules } from "../../resolve/reference-rules.js";
import { wordPattern } from "../../resolve/word-pattern.js";

/** A macro in the place of an item may declare anything. */
const ITEM_MACRO = /^(?!macro_rules)[\w:]+! *[({[]/m;
const MEMBER_MACRO = /^ {4}(?!assert|print|write|format)\w+! *[({[]/m;
const PLAIN_DERIVES =
  /\b(Debug|Clone|Copy|Default|Hash|(Partial)?(Eq|Ord)|(serde::)?(Serialize|Deserialize))\b|[\s,]/g;

const derivesMore = (text: string) =>
  [...text.matchAll(/\bderive\(([^)]*)\)/g)].some(
    ([, list = ""]) => list.replace(PLAIN_DERIVES, "") !== "",
  );

/** A trait from a dependency may bring methods that its `impl` does not show. */
const implementsMore = (text: string, type: string) =>
  new RegExp(
    `\\bimpl(?:<.*>)? (?:\\w+::)*(?!(?:Debug|Display|Default|Drop|Error|(?:Try)?From\\w*|(?:Partial)?(?:Eq|Ord)|Clone|Hash)\\b)\\w+(?:<.*>)? for ${wordPattern(type)}`,
  ).test(text);

/** The standard library's methods are single words, or start or end in a few ways. */
const mayBeOfWrapper = (name: string) =>
  !name.includes("_") ||
  /^(as|to|into|is|from|try|map|unwrap|and|or|ok|get|iter|take|skip|with|fold|find|filter|flat|for|split|sort|read|write|partial|size|clone|type|max|min)_|_(mut|by|with)$/.test(
    name,
  );

export const references: ReferenceRules = {
  // A bare name may come from the prelude or a macro, so only paths are checked.
  isBuiltIn: () => true,
  mayExport: (_file, text, name) =>
    ITEM_MACRO.test(text) ||
    (derivesMore(text) && /[a-z](Builder|Iter|Discriminants|Kind|Ref)$/.test(name)) ||
    new RegExp(
      `(?:^(?:pub\\S* )?(?:[\\w"]+ )*(?:fn|struct|enum|trait|type|const|static|mod|crate)|\\bmacro_rules!) ${wordPattern(name)}|#\\[macro_export`,
      "m",
    ).test(text),
  mayHaveMember({ definition, body, text }, { name, kind }, isOnClass) {
    if (definition.kind === "trait") return true;
    if (definition.kind === "enum" && kind === "field")
      return new RegExp(`\\bconst ${wordPattern(name)}`).test(text);
    return (
      (mayBeOfWrapper(name) && kind !== "field" && !(isOnClass && name === "new")) ||
      /\bDeref\b/.test(text) ||
      (kind !== "field" &&
        (ITEM_MACRO.test(text) ||
          MEMBER_MACRO.test(text) ||
          derivesMore(text) ||
          implementsMore(text, definition.name))) ||
      new RegExp(`\\b(?:fn|const|type) ${wordPattern(name)}`).test(kind === "field" ? body : text)
    );
  },
  mayBeOfWrapper,
  mayAddMembers: ({ definition }, _text, isNamesake) => isNamesake || definition.kind === "trait",
  isOwnModule: () => true,
  // A macro is read as a call.
  isExempt: ({ kind, name, near }) =>
    kind === "module" ? /#\[(cfg|path)/.test(near) : new RegExp(`${wordPattern(name)}!`).test(near),
};
