import type { Read } from "../../facts/expressions.js";
import type { Node } from "../../facts/node.js";
import type { AnonymousType } from "../../facts/shapes.js";
import type { Syntax } from "../../facts/syntax.js";
import type { Dialect, Language, Translation } from "../../resolve/language.js";
import type { ReferenceRules } from "../../resolve/reference-rules.js";
import { javascript } from "../javascript/index.js";
import { tsxQuery, typescript } from "../typescript/index.js";
import { references } from "../typescript/references.js";
import { shapes } from "../typescript/shapes.js";
import { componentIn, isTag, PROPS_TYPE } from "./component-tree.js";
import { hasTypedScript, type Script } from "./scripts.js";

/** What a kind of component file adds to TypeScript. */
export interface Framework extends Pick<Language, "spellingsInMarkup"> {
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
  references?: Partial<ReferenceRules>;
}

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
    spellingsInMarkup: framework.spellingsInMarkup,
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

function referencesOf({ takesUndeclared, references: own }: Framework): ReferenceRules {
  return {
    ...references,
    ...own,
    isDynamic: true,
    // Names with a `$` are the framework's.
    isBuiltIn: (name) => name[0] === "$" || (own?.isBuiltIn ?? references.isBuiltIn)(name),
    mayExport: (_file, text) => /\bmodule\.exports\b/.test(text),
    mayHaveMember: (type, member, isOnClass) =>
      type.definition.qualified === PROPS_TYPE
        ? takesUndeclared(type.text, member.name)
        : (own?.mayHaveMember ?? references.mayHaveMember)(type, member, isOnClass),
    isExempt: (use) =>
      hasTypedScript(use.text)
        ? references.isExempt?.(use) === true
        : use.kind === "call" || javascript.references?.isExempt?.(use) === true,
  };
}
