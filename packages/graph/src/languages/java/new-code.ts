import type { NewCodeRules } from "../../resolve/new-code-rules.js";
import type { ReferenceRules } from "../../resolve/reference-rules.js";
import { wordPattern } from "../../resolve/word-pattern.js";

const isTypeName = (name: string) => /^[A-Z]\w*[a-z]/.test(name);

/** What annotation processors and Android's build write into the project's own packages. */
const GENERATED =
  /^(Q[A-Z]|Auto[A-Z]|Dagger|Hilt_|Immutable|Modifiable)|(_\w*|Impl|Builder|Binding|Grpc|Protos?|OuterClass|BuildConfig|Parser|Lexer|Listener|Visitor|Factory|Directions|Args)$|^B?R$/;

export const newCode: NewCodeRules = {
  mayBeImplied: ({ name, holder, line }) =>
    /^(this|super|class|length)$/.test(name) ||
    ("namespace" in holder
      ? !isTypeName(name) || GENERATED.test(name)
      : // An array is read as its items, and an annotation's members are its own.
        line.slice(0, line.lastIndexOf(name)).includes("[")),
  mayBeAmbient: (name) => GENERATED.test(name),
  generatedFrom: "proto yaml yml json xml xsd wsdl avsc thrift graphqls sql scala groovy".split(
    " ",
  ),
};

export const unbound: ReferenceRules["unbound"] = {
  mayBeBound(now, { path, wildcards, definitions }, name) {
    // The body of an enum's constant is not read as a class.
    if (definitions.some((each) => each.name === name)) return true;
    const word = wordPattern(name);
    const isOfPackage = ([, source]: (typeof wildcards)[number]) =>
      /^[a-z]/.test(source.at(-1) ?? "");
    if (wildcards.some((each) => isOfPackage(each) === isTypeName(name) || !/[a-z]/.test(name)))
      return true;
    // The start of a qualified name, a label, an enum's case, a variable of a pattern, or Lombok's `val`.
    return new RegExp(
      `${word}(?<=[a-z]\\w*)(?<!\\p{Lu}\\w*)(?:\\.[a-z]\\w*)*\\.\\p{Lu}|\\b(?:case|break|continue|instanceof)\\b[^:;\\n]*${word}(?<=[A-Z_\\d]{2}|\\b[a-z]\\w*)|^\\s*${word}\\s*(?:[:,]|->)|^\\s*(?:open )?module `,
      "mu",
    ).test(now.text(path));
  },
};
