// The library's own `modify` reformats neighbouring lines, and removes the comments before a member.
import {
  createScanner,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { indentAt, lineEnd, lineEnding, lineStart, removeLines, splice } from "./lines.js";
import { invalid, type Path, type Syntax, withValue } from "./syntax.js";

const endOf = (node: Node) => node.offset + node.length;
const sourceOf = (text: string, node: Node) => text.slice(node.offset, endOf(node));
const isEmptyContainer = (text: string, node: Node) => /^[{[]\s*[}\]]$/.test(sourceOf(text, node));

function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors[0]) return tree;
  const reason = printParseErrorCode(errors[0].error).replace(/(?<=.)[A-Z]/g, " $&");
  throw invalid("JSON", text.slice(0, errors[0].offset).split("\n").length, reason.toLowerCase());
}

/** The nodes from the root along `path`, as far as it exists. Of two equal keys, hosts take the last. */
function nodesAlong(node: Node | undefined, [key, ...rest]: Path): Node[] {
  if (!node) return [];
  const child =
    typeof key === "number"
      ? node.children?.[key]
      : node.children?.findLast((member) => member.children?.[0]?.value === key)?.children?.[1];
  return [node, ...(key === undefined ? [] : nodesAlong(child, rest))];
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

const indentStep = (text: string) => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";

function render(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentStep(text)).replaceAll("\n", lineEnding(text) + indent);
}

function set(text: string, path: Path, value: unknown): string {
  const nodes = nodesAlong(treeOf(text), path);
  const node = nodes.at(-1);
  const eol = lineEnding(text);
  if (!node) return set(`${text}${/[^\n]$/.test(text) ? eol : ""}{}${eol}`, path, value);
  const rest = path.slice(nodes.length - 1);
  const [key] = rest;
  if (key !== undefined && node.children)
    return append(text, node, key, withValue(undefined, rest.slice(1), value));
  const whole = withValue(undefined, rest, value);
  const source = sourceOf(text, node).includes("\n")
    ? render(text, whole, indentAt(text, node.offset))
    : JSON.stringify(whole);
  return splice(text, node.offset, endOf(node), source);
}

function append(text: string, container: Node, key: string | number, value: unknown): string {
  const label = typeof key === "string" ? `${JSON.stringify(key)}: ` : "";
  const last = container.children?.at(-1);
  if (last && !sourceOf(text, container).includes("\n"))
    return splice(text, endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`);

  const close = endOf(container) - 1;
  // Below the comments that follow the last member.
  const at = Math.min(close, lineEnd(text, text.slice(0, close).trimEnd().length));
  const eol = lineEnding(text, at);
  const outer = indentAt(text, container.offset);
  const indent =
    last && lineStart(text, last.offset) > container.offset
      ? indentAt(text, last.offset)
      : outer + indentStep(text);
  const member = eol + indent + label + render(text, value, indent);
  if (isEmptyContainer(text, container))
    return splice(text, container.offset + 1, close, member + eol + outer);
  if (!last) return splice(text, at, at, member);
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${member},`);
  return splice(splice(text, at, at, member), endOf(last), endOf(last), ",");
}

function remove(text: string, path: Path): string {
  const value = nodesAlong(treeOf(text), path)[path.length];
  if (!value?.parent) return text;
  const rest = cut(text, value.parent.type === "property" ? value.parent : value);
  const outer = path.slice(0, -1);
  const container = nodesAlong(treeOf(rest), outer).at(-1) as Node;
  if (!isEmptyContainer(rest, container)) return rest;
  return outer.length > 0
    ? remove(rest, outer)
    : splice(rest, container.offset, endOf(container), "{}");
}

/** Removes a member and one comma. */
function cut(text: string, member: Node): string {
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const own = commaAfter(text, member);
  const spare = own === undefined && previous ? commaAfter(text, previous) : undefined;
  let rest = own === undefined ? text : splice(text, own, own + 1);
  const [start, end] = [member.offset, endOf(member)];
  const before = rest.slice(lineStart(rest, start), start);
  if (before.trim()) rest = splice(rest, start - (before.length - before.trimEnd().length), end);
  else if (rest.slice(end, lineEnd(rest, end)).trim()) rest = splice(rest, start, end);
  else rest = removeLines(rest, start, end);
  return spare === undefined ? rest : splice(rest, spare, spare + 1);
}

export const syntax: Syntax = {
  parse(text) {
    const tree = treeOf(text);
    return tree && getNodeValue(tree);
  },
  set,
  remove,
};
