import { masked } from "../../typescript/code-text.js";
import {
  type Attribute,
  attributeOf,
  type Child,
  type Element,
  isElement,
  partOf,
  type Span,
} from "../reader/markup.js";
import type { CodeWriter, Prop } from "../reader/translation.js";
import { camelCase, isComponentTag, pascalCase } from "./names.js";

const DIRECTIVE = /^(?:v-([\w-]+):?|([:.@#]))(\[.*\]|[^.]*)/;
const SHORTHANDS: Record<string, string> = { ":": "bind", ".": "bind", "@": "on", "#": "slot" };
const BUILT_IN = /^(if|else|else-if|show|text|html|memo|once|cloak|is)$/;
/** Vue takes these for itself. */
const RESERVED = /^(key|ref|is|slot)$/;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

/** `script` tells how the file spells the names of its components. */
export function writeTemplate(children: Child[], script: string, out: CodeWriter): void {
  const names = new Set(script.match(/[\w$]+/g));
  const imported = new Set(
    Array.from(
      script.matchAll(/\bimport ([\w$]+)\b|([\w$]+) = defineAsyncComponent\b/g),
      (found) => found[1] ?? found[2],
    ),
  );
  const spell = (tag: string) =>
    !names.has(pascalCase(tag)) && imported.has(camelCase(tag))
      ? camelCase(tag)
      : tag.includes(".")
        ? tag
        : pascalCase(tag);

  function write(child: Child): void {
    if (!isElement(child)) out.expression(decoded(child));
    else if (!attributeOf(child, "v-pre")) writeElement(child);
  }

  function writeElement(element: Element): void {
    const isLoop = openLoop(attributeOf(element, "v-for")?.value, out);
    const slots = element.attributes.filter(isSlot);
    const props = element.attributes.flatMap((each) => readAttribute(each, out));
    const component = isComponentTag(element.name) ? spell(element.name) : "";
    out.tag({ text: component, at: element.at }, props);
    for (const { value } of slots) {
      out.add("{");
      out.declare(value);
    }
    element.children.forEach(write);
    const blocks = slots.length + Number(isLoop);
    if (blocks > 0) out.add("}".repeat(blocks));
  }
  children.forEach(write);
}

const isSlot = ({ name, value }: Attribute) => value && /^(#|v-slot\b|slot-scope$)/.test(name);

const decoded = ({ text, at }: Span): Span => ({
  text: text.replace(/&(lt|gt|amp|quot|apos);/g, (_, name) => ENTITIES[name] ?? ""),
  at,
});

function openLoop(value: Span | undefined, out: CodeWriter): boolean {
  const found = value && /(?<=[\s)}\]])(?:in|of)\s/.exec(masked(value.text, "top"));
  if (!found) return false;
  const written = value.text.slice(0, found.index).trimEnd();
  const start = /^\s*\(/.exec(written)?.[0].length ?? 0;
  const patterns = partOf(value, start, written.length - Math.sign(start));
  out.loop(patterns, decoded(partOf(value, found.index + 2)));
  return true;
}

/** Gives what an attribute passes to a component, and writes any other code that it holds. */
function readAttribute({ name, at, value: written }: Attribute, out: CodeWriter): Prop[] {
  const [, long, short = "", argument = ""] = DIRECTIVE.exec(name) ?? [];
  const directive = long ?? SHORTHANDS[short];
  if (!directive) return RESERVED.test(name) ? [] : [{ name: camelCase(name), at }];
  const value = written && decoded(written);
  const isDynamic = argument.startsWith("[");
  if (isDynamic) out.expression({ text: argument, at });
  const key = isDynamic ? undefined : camelCase(argument) || undefined;
  switch (directive) {
    case "for":
    case "slot":
      return [];
    case "model":
      return [{ name: argument ? key : "modelValue", at, value }];
    case "bind":
      if (!RESERVED.test(argument)) return [{ name: key, at, value: value ?? sameName(key, at) }];
      break;
    case "on":
      if (!argument) break;
      if (value && /^\s*(async\s+)?function\b/.test(value.text)) out.expression(value);
      else if (value) out.write(value, "(($event) => {", "});");
      return key ? [{ name: `on${pascalCase(key)}`, at }] : [];
    default:
      if (!BUILT_IN.test(directive)) out.name(`v${pascalCase(directive)}`, at);
  }
  out.expression(value);
  return [];
}

/** `:title` is short for `:title="title"`. */
const sameName = (key: string | undefined, at: number) =>
  key && /^(?!class$|for$)[\w$]+$/.test(key) ? { text: key, at } : undefined;
