import { isRecord } from "@codelens/findings";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import {
  appendParagraph,
  lineEnd,
  lineEnding,
  removeLines,
  removeParagraph,
  splice,
} from "./lines.js";
import { BLOCK_END, BLOCK_START } from "./marked-block.js";
import { invalid, type Path, type Syntax } from "./syntax.js";

interface Item {
  path: Path;
  node: AST.TOMLTable | AST.TOMLKeyValue;
}

function treeOf(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    if (error instanceof ParseError) throw invalid("TOML", error.lineNumber, error.message);
    throw error;
  }
}

/** Every table and pair under its full path, outer ones first. TOML has three ways to spell one. */
function itemsIn(nodes: Item["node"][], outer: Path = []): Item[] {
  return nodes.flatMap((node) => {
    if (node.type === "TOMLTable")
      return [{ path: node.resolvedKey, node }, ...itemsIn(node.body, node.resolvedKey)];
    const path = [...outer, ...getStaticTOMLValue(node.key)];
    const inner = node.value.type === "TOMLInlineTable" ? node.value.body : [];
    return [{ path, node }, ...itemsIn(inner, path)];
  });
}

const itemsOf = (text: string) => itemsIn(treeOf(text).body[0].body);
const startsWith = (path: Path, start: Path) => start.every((key, index) => path[index] === key);

/** JSON's strings and booleans are TOML's too. */
function render(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(render).join(", ")}]`;
  return isRecord(value) ? `{ ${pairsOf(value).join(", ")} }` : JSON.stringify(value);
}

const pairsOf = (table: object) =>
  Object.entries(table).map(([key, value]) => `${key} = ${render(value)}`);

function set(text: string, path: Path, value: unknown): string {
  const items = itemsOf(text);
  const holder = items.findLast((item) => startsWith(path, item.path));
  const pair = (depth: number) => `${path.slice(depth).join(".")} = ${render(value)}`;
  if (holder?.node.type === "TOMLKeyValue") {
    const old = holder.node.value;
    if (holder.path.length === path.length) return splice(text, ...old.range, render(value));
    const comma = old.type === "TOMLInlineTable" && old.body.length > 0 ? "," : "";
    return splice(text, old.range[0] + 1, old.range[0] + 1, ` ${pair(holder.path.length)}${comma}`);
  }
  if (isRecord(value)) {
    const table = [`# ${BLOCK_START}`, `[${path.join(".")}]`, ...pairsOf(value), `# ${BLOCK_END}`];
    return appendParagraph(text, table.join("\n"));
  }
  if (!holder) return pair(0) + lineEnding(text) + text;
  const at = lineEnd(text, holder.node.range[1]);
  return splice(text, at, at, lineEnding(text) + pair(holder.path.length));
}

/** Removes by table, not by our markers: Codex adds tables of its own between those. */
function remove(text: string, path: Path): string {
  const node = itemsOf(text).find((item) => startsWith(item.path, path))?.node;
  if (!node) return withoutMarkers(text);
  const [start, end] = node.range;
  if (node.parent.type !== "TOMLInlineTable") return remove(removeLines(text, start, end), path);
  const comma = /^\s*,/.exec(text.slice(end))?.[0].length;
  const from = text.slice(0, start).search(comma ? / ?$/ : /,?(?<!\s)\s*$/);
  return remove(splice(text, from, end + (comma ?? 0)), path);
}

function withoutMarkers(text: string): string {
  const find = (marker: string) =>
    treeOf(text).comments.find(({ value }) => value.trim() === marker)?.range;
  const end = find(BLOCK_END);
  if (end) return withoutMarkers(removeLines(text, ...end));
  const start = find(BLOCK_START);
  return start ? removeParagraph(text, ...start) : text;
}

export const syntax: Syntax = { parse: (text) => getStaticTOMLValue(treeOf(text)), set, remove };
