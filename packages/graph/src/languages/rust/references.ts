import type { ReferenceRules } from "../../resolve/reference-rules.js";
import { wordPattern } from "../../resolve/word-pattern.js";
import { newCode, PRELUDE, unbound } from "./new-code.js";

/** A macro in the place of an item may declare anything. */
const ITEM_MACRO = /^(?!macro_rules)[\w:]+! *[({[]/m;
const MEMBER_MACRO = /^ {4}(?!assert|print|write|format)\w+! *[({[]/m;
const PLAIN_DERIVES =
  /\b(Debug|Clone|Copy|Default|Hash|(Partial)?(Eq|Ord)|(serde::)?(Serialize|Deserialize))\b|[\s,]/g;

/** Whether a name stands in a file with a macro that may declare it. */
const namesInMacro = (text: string, name: string) =>
  ITEM_MACRO.test(text) && new RegExp(`(?<![.:])${wordPattern(name)}`).test(text);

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
  isBuiltIn: (name) => PRELUDE.test(name),
  isOpenModule: (_file, text) => ITEM_MACRO.test(text),
  mayExport: (_file, text, name) =>
    namesInMacro(text, name) ||
    text.includes("#[proc_macro") ||
    (derivesMore(text) && /[a-z](Builder|Iter|Discriminants|Kind|Ref)$/.test(name)) ||
    new RegExp(
      `(?:^(?:pub\\S* )?(?:[\\w"]+ )*(?:fn|struct|enum|trait|type|const|static|mod|crate)|\\bmacro_rules!) ${wordPattern(name)}|#\\[macro_export`,
      "m",
    ).test(text),
  mayHaveMember({ definition, body, text, isAncestor }, { name, kind }, isOnClass) {
    if (definition.kind === "trait") return !isAncestor;
    if (definition.kind === "enum" && kind === "field")
      return new RegExp(`\\bconst ${wordPattern(name)}`).test(text);
    return (
      (mayBeOfWrapper(name) && kind !== "field" && !(isOnClass && name === "new")) ||
      namesInMacro(text, name) ||
      new RegExp(`\\b(?:fn|const|type) ${wordPattern(name)}`).test(kind === "field" ? body : text)
    );
  },
  isOpenType: ({ definition, text }, { kind }) =>
    new RegExp(`\\bDeref(?:[,)]| for ${wordPattern(definition.name)})`).test(text) ||
    (kind !== "field" &&
      (ITEM_MACRO.test(text) ||
        MEMBER_MACRO.test(text) ||
        derivesMore(text) ||
        implementsMore(text, definition.name))),
  // What a trait may bring is told by `isOpenType`, from the text.
  outsideBases: { known: () => ({}), commonMembers: /^$/, overrides: () => false },
  mayBeOfWrapper,
  mayAddMembers: ({ definition }, _text, isNamesake) => isNamesake || definition.kind === "trait",
  unbound,
  newCode,
  isOwnModule: () => true,
  // A macro is read as a call, and the value of a unit struct as its type.
  isExempt: ({ kind, name, near }) =>
    kind === "module"
      ? /#\[(cfg|path)/.test(near)
      : new RegExp(`${wordPattern(name)}!|\\b[A-Z]\\w*\\s*\\.${wordPattern(name)}\\(`).test(near),
};
