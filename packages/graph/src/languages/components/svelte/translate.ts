import type { Translation } from "../../../resolve/language.js";
import { masked } from "../../typescript/code-text.js";
import {
  type Attribute,
  type Child,
  type Element,
  isElement,
  parseMarkup,
  partOf,
  type Span,
} from "../reader/markup.js";
import { isReadable, type Script, scriptsAmong } from "../reader/scripts.js";
import { CodeWriter, type Prop } from "../reader/translation.js";

/** Stands between the module's script and that of each instance, whose exports are props. */
export const INSTANCE_MARK = '"instance";';

const isOfModule = ({ element }: Script) =>
  element.attributes.some(({ name }) => name === "module" || name === "context");

export const blocksOf = (text: string): Child[] => parseMarkup(text, { braces: "single" });

export function translateSvelte(text: string): Translation & { scripts: Script[] } {
  const blocks = blocksOf(text);
  const scripts = scriptsAmong(blocks);
  const out = new CodeWriter(text);
  const readable = scripts.filter(isReadable);
  for (const script of readable) if (isOfModule(script)) out.write(script, "", ";");
  out.add(INSTANCE_MARK);
  for (const script of readable) if (!isOfModule(script)) out.write(script, "", ";");
  const code = out.component(() => {
    for (const child of blocks) writeChild(child, out);
    writeStores([...readable, ...blocks.flatMap(expressionsIn)], out);
  });
  return { ...code, scripts, isPartial: !scripts.every(isReadable) };
}

const expressionsIn = (child: Child): Span[] =>
  isElement(child)
    ? [
        ...child.attributes.flatMap(({ expressions }) => expressions),
        ...child.children.flatMap(expressionsIn),
      ]
    : [child];

/** A name after `$`, unless it is a member, a key or a rune. */
const STORE =
  /(?<![\w$]|[^.]\.)\$(?!(?:state|derived|effect|props|bindable|inspect|host)\s*[(<]|(?:state|derived|effect|props|inspect)\.(?:raw|snapshot|eager|by|pre|root|tracking|pending|id|trace)\b)([A-Za-z_]\w*)/g;
const DECLARED =
  /\b(?:const|let|var|function) \$(\w+)|[(,] ?\$(\w+)(?=[\w$, [\]]{0,80}\) ?=>)|\$(\w+) ?=>/g;

/** `$count` is the value in a store, so it uses `count` and has none of its members. */
function writeStores(code: Span[], out: CodeWriter): void {
  const spans = code
    .filter(({ text }) => text.includes("$"))
    .map(({ text, at }) => ({ text: masked(text, "all"), at }));
  const ordinary = new Set(
    spans.flatMap(({ text }) => [...text.matchAll(DECLARED)].flatMap((found) => found.slice(1))),
  );
  for (const { text, at } of spans)
    for (const { 1: name = "", index } of text.matchAll(STORE))
      if (!ordinary.has(name)) out.name(name, at + index);
}

function writeChild(child: Child, out: CodeWriter): void {
  if (!isElement(child)) writeInBraces(child, out);
  else if (!child.raw) writeElement(child, out);
}

function writeElement({ name, at, attributes, children }: Element, out: CodeWriter): void {
  const isComponent = /^[A-Z]|\./.test(name);
  const bound = attributes.filter((each) => each.name.startsWith("let:"));
  const declare = () => {
    out.add("{");
    for (const each of bound) out.declare(each.expressions[0] ?? { text: each.name.slice(4), at });
  };
  // What fills a named slot may use those names in its own attributes.
  const fillsSlot = bound.length > 0 && attributes.some((each) => each.name === "slot");
  if (fillsSlot) declare();
  const props = attributes.flatMap((each) => readAttribute(each, out));
  if (isComponent) props.push(...contentOf(children, at));
  out.tag({ text: isComponent ? name : "", at }, props);
  const hasScope = isComponent || bound.length > 0;
  if (hasScope && !fillsSlot) declare();
  for (const child of children) writeChild(child, out);
  if (hasScope) out.add("}");
}

/** The snippets in a tag are props. Text is not parsed, so any tag may have children. */
function contentOf(children: Child[], at: number): Prop[] {
  let depth = 0;
  const snippets = children.flatMap((child) => {
    const text = isElement(child) ? "" : child.text.trimStart();
    // One inside a block is that block's own.
    const name = depth === 0 && /^#snippet\s+([\w$]+)/.exec(text)?.[1];
    depth += Number(text[0] === "#") - Number(/^\/[a-z]/.test(text));
    return name ? { name, at: child.at } : [];
  });
  return [...snippets, { name: "children", at }];
}

/** Gives what an attribute passes to a component, and writes any other code that it holds. */
function readAttribute({ name, at, value, expressions }: Attribute, out: CodeWriter): Prop[] {
  const [first] = expressions;
  if (name === "" && first) {
    const [mark = ""] = /^\s*(\.\.\.|@attach\b)/.exec(first.text) ?? [];
    const code = partOf(first, mark.length);
    if (!mark.includes("@"))
      return [{ name: mark ? undefined : code.text.trim(), at, value: code }];
    out.expression(code);
    return [];
  }
  const [, directive, target = ""] = /^(\w+):([^|]*)/.exec(name) ?? [];
  if (directive === "let") return [];
  const isShorthand = !value && /^(bind|class|style)$/.test(directive ?? "");
  if (isShorthand || /^(use|transition|in|out|animate)$/.test(directive ?? ""))
    out.name(target, at);
  const prop = directive === "bind" ? target : directive ? undefined : name;
  const isProp = prop !== undefined && prop !== "this" && prop !== "slot";
  if (isProp && value?.text.length === (first?.text.length ?? Number.NaN) + 2)
    return [{ name: prop, at, value: first }];
  for (const each of expressions) out.expression(each);
  return isProp ? [{ name: prop, at }] : [];
}

/** Each branch of a block is a scope. */
function writeInBraces(span: Span, out: CodeWriter): void {
  const [mark = "", word = ""] =
    /^\s*([#:@/][a-z]+(?:\s+if\b)?|(?:const|let)(?=\s))/.exec(span.text) ?? [];
  const code = partOf(span, mark.length);
  if (word[0] === "/" || word[0] === ":") out.add("}");
  if (word === "#each") openLoop(code, out);
  else if (word === "#snippet") out.write(code, "function", "{");
  else if (/^@?(const|let)$/.test(word)) out.write(code, "let", ";");
  else if (word[0] !== "/") {
    if (word[0] === "#" || word[0] === ":") out.add("{");
    const result = word === "#await" && /\s(then|catch)(\s|$)/.exec(masked(code.text, "top"));
    if (word === ":then" || word === ":catch") out.declare(code);
    else if (masked(code.text, "all").trim() || !code.text.includes("/"))
      out.expression(result ? partOf(code, 0, result.index) : code);
    if (result) out.declare(partOf(code, result.index + result[0].length));
  }
}

/** `items as item, index (key)`, where all but the items may be missing. */
function openLoop(code: Span, out: CodeWriter): void {
  const top = masked(code.text, "top");
  const end = [...top.matchAll(/\sas(?=[\s[{])(?!\s+const\s*(,|$))/g)].at(-1);
  const itemsEnd = end?.index ?? (top.includes(",") ? top.indexOf(",") : top.length);
  const start = itemsEnd + (end?.[0].length ?? 0);
  const key = top.includes("(", start) ? top.indexOf("(", start) : top.length;
  out.loop(partOf(code, start, key), partOf(code, 0, itemsEnd));
  out.expression(partOf(code, key));
}
