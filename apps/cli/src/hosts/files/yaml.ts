// Writing a document back would fold, quote and indent all of it in the library's way.
import { isMap, isScalar, type Pair, type ParsedNode, parseDocument, stringify } from "yaml";
import { appendParagraph, indentAt, lineEnd, lineEnding, removeLines, splice } from "./lines.js";
import {
  FileRefusal,
  invalid,
  type Path,
  type Syntax,
  valueAt,
  withoutEmpty,
  withValue,
} from "./syntax.js";

type Member = Pair<ParsedNode, ParsedNode | null>;

function documentOf(text: string) {
  // A pretty message quotes its line, which may hold a key, and many of them take quadratic time.
  const document = parseDocument(text, { prettyErrors: false });
  const [error] = document.errors;
  if (!error) return document;
  throw invalid("YAML", text.slice(0, error.pos[0]).split("\n").length, error.message);
}

function parse(text: string): unknown {
  try {
    return documentOf(text).toJS() ?? undefined;
  } catch (error) {
    // How the library reports an alias that leads nowhere.
    if (!(error instanceof ReferenceError)) throw error;
    throw new FileRefusal(`it is not valid YAML (${error.message})`);
  }
}

const membersOf = (node: ParsedNode | null) =>
  isMap(node) && !node.flow ? (node.items as Member[]) : [];

/** The pairs along `path`, as far as it runs through indented maps. */
function membersAlong(node: ParsedNode | null, [key, ...rest]: Path): Member[] {
  const member = membersOf(node).find((each) => isScalar(each.key) && each.key.value === key);
  return member ? [member, ...membersAlong(member.value, rest)] : [];
}

/** From its key to its last value, without the comments that follow. */
function rangeOf(text: string, { key, value }: Member): [number, number] {
  const last = membersOf(value).at(-1);
  const end = last ? rangeOf(text, last)[1] : (value ?? key).range[1];
  return [key.range[0], text.slice(0, end).trimEnd().length];
}

function render(text: string, value: unknown, indent: string): string {
  const step = /^ +(?=[^\s#-])/m.exec(text)?.[0].length ?? 2;
  const lines = stringify(value, { indent: step, lineWidth: 0 }).trimEnd();
  return lines.replaceAll("\n", lineEnding(text) + indent);
}

function set(text: string, path: Path, value: unknown): string {
  const root = documentOf(text).contents;
  const members = membersAlong(root, path);
  const [member, depth] = [members.at(-1), members.length];
  const sibling = depth < path.length && membersOf(member ? member.value : root).at(-1);
  if (sibling) {
    const [start, end] = rangeOf(text, sibling);
    const [indent, at] = [indentAt(text, start), lineEnd(text, end)];
    const pair = render(text, withValue({}, path.slice(depth), value), indent);
    return splice(text, at, at, lineEnding(text, at) + indent + pair);
  }
  const data = withValue(parse(text), path, value);
  if (member) {
    const [start, end] = rangeOf(text, member);
    const pair = withValue({}, path.slice(depth - 1, depth), valueAt(data, path.slice(0, depth)));
    return splice(text, start, end, render(text, pair, indentAt(text, start)));
  }
  if (isMap(root)) return splice(text, root.range[0], root.range[1], render(text, data, ""));
  return appendParagraph(text, render("", data, ""));
}

function remove(text: string, path: Path): string {
  const member = membersAlong(documentOf(text).contents, path)[path.length - 1];
  const rest = member ? removeLines(text, ...rangeOf(text, member)) : set(text, path, undefined);
  const outer = path.slice(0, -1);
  const isEmpty = outer.length > 0 && withoutEmpty(valueAt(parse(rest), outer)) === undefined;
  return isEmpty ? remove(rest, outer) : rest;
}

export const syntax: Syntax = { parse, set, remove };
