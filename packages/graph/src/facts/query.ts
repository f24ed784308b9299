import { append } from "@codelens/findings/lists";
import { field, type Node } from "./node.js";

export interface Capture {
  name: string;
  node: Node;
}

/** One node of a pattern. With no `type`, it is `(_)` if it is named and `_` if not. */
interface NodePattern {
  type: string | undefined;
  isNamed: boolean;
  children: Step[];
  absentFields: string[];
  captures: string[];
}

/** What one node has to be: any of `options`. */
interface Step {
  options: NodePattern[];
  field: string | undefined;
  isOptional: boolean;
  /** Anchors: no named node may come between it and the step before, or after it. */
  isAdjacent: boolean;
  isLast: boolean;
}

interface Pattern {
  index: number;
  root: NodePattern;
  predicates: { capture: string; texts: string[] }[];
}

/** Patterns by the type of their root. */
export type Query = ReadonlyMap<string | undefined, Pattern[]>;

const TOKEN = /;.*|"[^"]*"|[@#!]?[\w.-]+[:?]?|\S/g;

/**
 * Reads tree-sitter's query language, less repetition, groups and all predicates but `#eq?` and
 * `#any-of?`. Tree-sitter's own engine would take 50 ms to compile a query, and half as long as
 * the parse to run it.
 */
export function compileQuery(source: string): Query {
  const tokens = (source.match(TOKEN) ?? []).filter((token) => token[0] !== ";").reverse();
  let predicates: Pattern["predicates"] = [];
  const peek = () => tokens.at(-1) ?? "";
  const skip = (token: string) => peek() === token && Boolean(tokens.pop());

  function take(expected: RegExp): string {
    if (!expected.test(peek())) throw new SyntaxError(`Unexpected "${peek()}" in a query.`);
    return tokens.pop() as string;
  }

  function step(isAdjacent = false): Step {
    const name = peek().endsWith(":") ? take(/^\w+:$/).slice(0, -1) : undefined;
    const options: NodePattern[] = [];
    if (skip("[")) while (!skip("]")) options.push(...step().options);
    else options.push(node());
    const isOptional = skip("?");
    while (peek()[0] === "@") {
      const capture = take(/^@/).slice(1);
      for (const option of options) option.captures.push(capture);
    }
    return { options, field: name, isOptional, isAdjacent, isLast: false };
  }

  function node(): NodePattern {
    const isNamed = skip("(");
    const written = take(isNamed ? /^\w+$/ : /^["_]/);
    const type = written === "_" ? undefined : written.replaceAll('"', "");
    const pattern: NodePattern = { type, isNamed, children: [], absentFields: [], captures: [] };
    while (isNamed && !skip(")")) {
      const [isAnchored, last] = [skip("."), pattern.children.at(-1)];
      if (isAnchored && last && peek() === ")") last.isLast = true;
      else if (peek()[0] === "!") pattern.absentFields.push(take(/^!/).slice(1));
      else if (tokens.at(-2)?.[0] === "#" && skip("(")) predicate();
      else pattern.children.push(step(isAnchored));
    }
    return pattern;
  }

  function predicate(): void {
    take(/^#(eq|any-of)\?$/);
    const capture = take(/^@/).slice(1);
    const texts: string[] = [];
    while (!skip(")")) texts.push(take(/^"/).slice(1, -1));
    predicates.push({ capture, texts });
  }

  const query = new Map<string | undefined, Pattern[]>();
  for (let index = 0; tokens.length > 0; index++) {
    predicates = [];
    for (const root of step().options) append(query, root.type, { index, root, predicates });
  }
  return query;
}

/** Calls `onMatch` for each way in which a pattern fits one of `nodes`, in their order. */
export function runQuery(
  query: Query,
  nodes: Node[],
  onMatch: (captures: Capture[], pattern: number) => void,
): void {
  const captures: Capture[] = [];
  let current: Pattern;
  const isMet = ({ capture, texts }: Pattern["predicates"][number]) =>
    captures.every(({ name, node }) => name !== capture || texts.includes(node.text));
  const report = () => {
    if (current.predicates.every(isMet)) onMatch(captures, current.index);
  };

  // Both backtrack: they call `rest` for each way to match, and return whether there was one.
  function matchNode(pattern: NodePattern, node: Node, rest: () => void): boolean {
    const fits = pattern.type
      ? node.type === pattern.type && node.isNamed === pattern.isNamed
      : node.type !== "ERROR" && (node.isNamed || !pattern.isNamed);
    if (!fits) return false;
    for (const name of pattern.absentFields) if (field(node, name)) return false;
    for (const name of pattern.captures) captures.push({ name, node });
    const isMatch = matchChildren(pattern.children, 0, node.firstChild, rest);
    for (const _ of pattern.captures) captures.pop();
    return isMatch;
  }

  function matchChildren(steps: Step[], at: number, first: Node | null, rest: () => void): boolean {
    const step = steps[at];
    if (!step) {
      rest();
      return true;
    }
    let isMatch = false;
    for (let child = first; child; child = child.nextSibling) {
      if ((!step.field || step.field === child.field) && !(step.isLast && child.nextNamedSibling)) {
        const next = child.nextSibling;
        const later = () => {
          if (matchChildren(steps, at + 1, next, rest)) isMatch = true;
        };
        for (const option of step.options) matchNode(option, child, later);
      }
      if (step.isAdjacent && child.isNamed) break;
    }
    return isMatch || (step.isOptional && matchChildren(steps, at + 1, first, rest));
  }

  for (const node of nodes) {
    const patterns = query.get(node.type);
    if (patterns) for (current of patterns) matchNode(current.root, node, report);
  }
}
