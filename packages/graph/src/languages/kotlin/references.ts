import { importedAs } from "../../facts/syntax.js";
import type { ReferenceRules } from "../../resolve/reference-rules.js";
import { hasWord, wordPattern } from "../../resolve/word-pattern.js";
import { references as java } from "../java/references.js";

/** What every file imports by itself, of the names that a project is likely to have had too. */
const BUILT_INS =
  /^(Result|Pair|Triple|Lazy|Unit|Sequence|Regex|Annotation|Function|List|Set|Map|Array|Exception|Comparator|lazy|error|check|require|repeat|with|run|\w+Of(NotNull)?|build(List|Set|Map|String)|runCatching)$/;

const OF_EVERY_OBJECT =
  /^(equals|hashCode|toString|javaClass|let|also|apply|run|takeIf|takeUnless|use|to|copy|component\d+|serializer|runCatching|coerce(In|AtLeast|AtMost)|range(To|Until))$/;
const OF_EVERY_ENUM =
  /^(entries|getEntries|values|valueOf|name|ordinal|compareTo|declaringJavaClass)$/;
const PLAIN_BASE = /(^|\.)(Parcelable|Serializable|Comparable)$/;

const { outsideBases } = java;

export const references: ReferenceRules = {
  isBuiltIn: (name) => BUILT_INS.test(name) || java.isBuiltIn(name),
  // The grammar may take a declaration for an expression.
  mayExport: ({ definitions }, text, name) =>
    new RegExp(`\\b(class|object|interface|fun|typealias) ${wordPattern(name)}(?![.<?])`).test(
      text,
    ) && !definitions.some((each) => each.name === name),
  mayHaveMember: ({ definition, body }, { name }) =>
    OF_EVERY_OBJECT.test(name) ||
    (definition.kind === "enum" && OF_EVERY_ENUM.test(name)) ||
    hasWord(body, `companion object ${name}`) ||
    body.includes(`JvmName("${name}")`) ||
    (name === "CREATOR" && body.includes("@Parcelize")),
  newCode: {
    typeKeywords: ["class", "interface", "object"],
    // An extension of a library has to be imported, unless it is one of every object.
    mayBeImplied: ({ name, holder, site: { file } }) =>
      "namespace" in holder || file.wildcards.length > 0 || file.exported.has(importedAs(name)),
  },
  outsideBases: outsideBases && {
    ...outsideBases,
    known: (base, type) => (PLAIN_BASE.test(base) ? {} : outsideBases.known(base, type)),
    // A getter of a base in Java, or an extension of a library, reads as a property.
    commonMembers: new RegExp(
      `${outsideBases.commonMembers.source}|^(id|name|tag|title|text|value|message|context|activity|view|intent|arguments|resources|\\w+Scope)$`,
    ),
    overrides: (text) => /\b(override|actual) /.test(text.split(/[{=]/, 1)[0] ?? ""),
  },
  narrowsTypes: true,
  hasKeywordArguments: true,
  allocator: "invoke",
  impliedConstructor: ([heading = ""]) => (/\bexpect\b/.test(heading) ? undefined : { list: [] }),
};
