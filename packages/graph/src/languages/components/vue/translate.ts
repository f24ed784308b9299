import type { Translation } from "../../../resolve/language.js";
import { masked } from "../../typescript/code-text.js";
import { attributeOf, type Child, type Element, isElement, parseMarkup } from "../reader/markup.js";
import { isReadable, type Script, scriptsAmong } from "../reader/scripts.js";
import { CodeWriter } from "../reader/translation.js";
import { writeTemplate } from "./template.js";

/** What a script's own default export is called, since the component takes its place. */
export const OPTIONS = "$options";
/** Ends the scripts where one is a `<script setup>`, whose names the template sees. */
export const SETUP_MARK = '"setup";';

const isMarkup = (element: Element) =>
  element.name === "template" && (attributeOf(element, "lang")?.value?.text ?? "html") === "html";

export const blocksOf = (text: string): Child[] =>
  parseMarkup(text, { braces: "double", isRawBlock: (element) => !isMarkup(element) });

export const templateAmong = (blocks: Child[]) =>
  blocks.filter(isElement).find(({ name }) => name === "template");

export function translateVue(text: string): Translation & { scripts: Script[] } {
  const blocks = blocksOf(text);
  const scripts = scriptsAmong(blocks);
  const template = templateAmong(blocks);
  const out = new CodeWriter(text);
  for (const script of scripts.filter(isReadable)) {
    const source = attributeOf(script.element, "src")?.value;
    if (source) out.write({ ...source, text: `export * from ${JSON.stringify(source.text)};` });
    out.write({ at: script.at, text: withNamedOptions(script.text) }, "", ";");
  }
  if (scripts.some(({ element }) => attributeOf(element, "setup"))) out.add(SETUP_MARK);
  const code = out.component(() => {
    writeTemplate(template?.children ?? [], scripts.map(({ text }) => text).join("\n"), out);
    for (const { name, raw } of blocks.filter(isElement))
      if (name === "style" && raw)
        for (const { 2: quoted, 3: plain, index } of raw.text.matchAll(BOUND_IN_STYLE))
          out.expression({ text: quoted ?? plain ?? "", at: raw.at + index });
  });
  return { ...code, scripts, isPartial: !scripts.every(isReadable) || template?.raw !== undefined };
}

/** A comment matches too, with nothing bound. */
const BOUND_IN_STYLE =
  /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|v-bind\(\s*(?:(["'])(.{1,200}?)\1|([\w$.]+))\s*\)/g;

function withNamedOptions(script: string): string {
  if (!script.includes("default")) return script;
  const found = /\bexport default\b(?= +(?:abstract )?class ([\w$]+)|)/.exec(masked(script, "all"));
  if (!found) return script;
  const [before, after] = [
    script.slice(0, found.index),
    script.slice(found.index + found[0].length),
  ];
  // Decorators may stand before the class.
  return found[1]
    ? `${before}${after};const ${OPTIONS} = ${found[1]}`
    : `${before}const ${OPTIONS} =${after}`;
}
