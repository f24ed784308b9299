import type { Read } from "../../../facts/expressions.js";
import type { Node } from "../../../facts/node.js";
import type { AnonymousType } from "../../../facts/shapes.js";
import type { Syntax } from "../../../facts/syntax.js";
import { typeIn } from "../../../resolve/absence.js";
import type { Dialect, Language, Translation } from "../../../resolve/language.js";
import type { ReferenceRules } from "../../../resolve/reference-rules.js";
import { escaped, hasWord } from "../../../resolve/word-pattern.js";
import { javascript } from "../../javascript/index.js";
import { tsxQuery, typescript } from "../../typescript/index.js";
import { references } from "../../typescript/references.js";
import { shapes } from "../../typescript/shapes.js";
import { componentIn, isTag, PROPS_TYPE } from "./component-tree.js";
import { hasTypedScript, type Script } from "./scripts.js";

/** What a kind of component file adds to TypeScript. */
export interface Framework extends Pick<Language, "otherSpellings"> {
  /** Also its files' extension. */
  name: string;
  translate(text: string): Translation & { scripts: Script[] };
  /** Patterns beside TypeScript's. */
  query?: string;
  syntax: Partial<Syntax>;
  /** What the component takes, and any other types that this refers to. */
  propsOf(
    root: Node,
    read: Read,
  ): Pick<AnonymousType, "members" | "bases"> & { others?: AnonymousType[] };
  /** Whether the component in this text does something with a prop that it does not declare. */
  takesUndeclared(text: string, prop: string): boolean;
  /** Whether it hands those to another component, which may or may not take them. */
  forwardsUndeclared?(text: string): boolean;
  references?: Partial<ReferenceRules>;
}

const TYPE_PARAMETERS = /\sgenerics?=(["'])(.{1,1000}?)\1/s;

/** It is closed, unlike a type argument. */
const holdsTag = (text: string, name: string) =>
  new RegExp(`(?<![\\w$])<${escaped(name)}(\\s[^<]{0,2000})?/>|</${escaped(name)}>`).test(text);

export function componentLanguage(framework: Framework): Language {
  const { name, query = "" } = framework;
  const plain = typescript.dialects[0] as Dialect;
  const withJsx = { grammar: "tsx", query: tsxQuery + query };
  const translate = (text: string): Translation => {
    const { scripts, ...translation } = framework.translate(text);
    const hasJsx = scripts.some(({ lang }) => lang.endsWith("sx"));
    return { ...translation, reader: hasJsx ? withJsx : undefined };
  };
  return {
    ...typescript,
    name,
    dialects: [{ ...plain, extensions: [name], query: plain.query + query, translate }],
    syntax: syntaxOf(framework),
    references: referencesOf(framework),
    otherSpellings: framework.otherSpellings,
    commentLine: /^\s*(\/[/*]|\*(\/|\s|$)|<!--)/,
  };
}

function syntaxOf({ syntax, propsOf }: Framework): Syntax {
  return {
    ...typescript.syntax,
    ...syntax,
    shapes: {
      ...shapes,
      ...syntax.shapes,
      // A framework passes a function that serves as a component more than its props.
      call: (node) => (isTag(node) ? undefined : shapes.call(node)),
      anonymousTypes(root, read) {
        const written = shapes.anonymousTypes?.(root, read) ?? [];
        const node = componentIn(root)?.propsType;
        if (!node) return written;
        const { others = [], ...props } = propsOf(root, read);
        const types = [{ node, ...props }, ...others];
        return [
          ...types,
          ...written.filter((each) => !types.some(({ node }) => node === each.node)),
        ];
      },
    },
  };
}

function referencesOf({
  takesUndeclared,
  forwardsUndeclared,
  references: own,
}: Framework): ReferenceRules {
  const { unbound, newCode } = { ...references, ...own };
  return {
    ...references,
    ...own,
    isDynamic: true,
    unbound: {
      ...unbound,
      mayBeBound: (now, file, name, others) =>
        (references.isBuiltIn(name) && !holdsTag(now.text(file.path), name)) ||
        hasWord(TYPE_PARAMETERS.exec(now.text(file.path))?.[2] ?? "", name) ||
        unbound?.mayBeBound(now, file, name, others) !== false,
    },
    newCode: {
      ...newCode,
      // With no types, reading a member that is not there is a way to test for it.
      mayBeImplied: (use) =>
        (!use.isCalled && typeIn(use.holder)?.file.language.references?.isUntyped) ||
        newCode?.mayBeImplied?.(use) === true,
    },
    // Names with a `$` are the framework's. A global such as `Image` is no component, which `mayBeBound` weighs.
    isBuiltIn: (name) =>
      name[0] === "$" || (!/^[A-Z]/.test(name) && (own?.isBuiltIn ?? references.isBuiltIn)(name)),
    mayExport: (_file, text) => /\bmodule\.exports\b/.test(text),
    mayHaveMember: (type, member, isOnClass) =>
      type.definition.qualified === PROPS_TYPE
        ? takesUndeclared(type.text, member.name)
        : (own?.mayHaveMember ?? references.mayHaveMember)(type, member, isOnClass),
    isOpenType: (type, member) =>
      type.definition.qualified === PROPS_TYPE
        ? forwardsUndeclared?.(type.text) === true
        : references.isOpenType?.(type, member) === true,
    // With no types, a named function takes any number of arguments.
    isExempt: (use) =>
      hasTypedScript(use.text)
        ? references.isExempt?.(use) === true
        : (use.kind === "call" && use.name !== "") ||
          javascript.references?.isExempt?.(use) === true,
  };
}
