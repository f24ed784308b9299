import { at, type Expression, followedBy } from "../../facts/expressions.js";
import { MODULE } from "../../facts/facts.js";
import { field, type Node } from "../../facts/node.js";
import { itemsOf } from "../../facts/shapes.js";
import type { Statements } from "../../facts/syntax.js";

/** The module that a string names. It may hold a `$`, as in `$lib/a` or `routes/$id`. */
export function moduleAt(source: Node | null | undefined): Expression | undefined {
  const specifier = /^(["'`])((?:[^"'`$\\\n]|\$(?!\{))+)\1$/.exec(source?.text ?? "")?.[2];
  return source && specifier ? at(source, MODULE + specifier) : undefined;
}

/** With a query or a loader, as in `./a.ts?raw`, a bundler gives something other than the file's exports. */
export const isTransformed = (module: string) => /!|\?(?!(v|t)=\w*$)/.test(module);

/** Past comments, which bundlers read. */
export const firstArgumentOf = (call: Node | null | undefined) =>
  itemsOf(call && field(call, "arguments"))?.[0];

/** What loads a component on first use, from a module's default export. */
const LAZY = /^(React\.)?lazy$|^(defineAsyncComponent|dynamic|loadable)$/;

/** The body of `() => body`, or all that a function does if that is to return it. */
function resultOf(callback: Node | null | undefined): Node | null | undefined {
  let body = callback && field(callback, "body");
  if (body?.type === "statement_block") {
    const [only] = itemsOf(body) ?? [];
    body = only?.type === "return_statement" ? only.firstNamedChild : undefined;
  }
  while (body?.type === "parenthesized_expression" || body?.type === "await_expression")
    body = itemsOf(body)?.[0];
  return body;
}

const importedBy = (call: Node | null | undefined) =>
  call?.firstChild?.type === "import" ? moduleAt(firstArgumentOf(call)) : undefined;

const pairValue = (object: Node | null | undefined, key: string) =>
  object?.type === "object"
    ? object.namedChildren.find((each) => field(each, "key")?.text === key)?.lastChild
    : undefined;

/** The export that `() => import("a")` or `() => import("a").then((m) => ({ default: m.B }))` loads. */
function loadedBy(loader: Node | null | undefined): Expression | undefined {
  const call = resultOf(loader);
  const then = call?.firstChild;
  const isPicked = then?.type === "member_expression" && then.lastChild?.text === "then";
  const module = importedBy(isPicked ? then.firstChild : call);
  if (!module || isTransformed(module.chain[0] ?? "")) return undefined;
  if (!isPicked) return followedBy(module, "default");
  const callback = firstArgumentOf(call);
  const result = resultOf(callback);
  const picked = pairValue(result, "default") ?? result;
  const isOfModule =
    picked?.type === "member_expression" && picked.firstChild?.text === parameterOf(callback)?.text;
  return isOfModule ? followedBy(module, picked.lastChild?.text ?? "") : undefined;
}

/** A lazy component stands for the one that it loads. */
export function lazyComponent(call: Node): Expression | undefined {
  if (call.firstChild?.type === "call_expression" || !LAZY.test(call.firstChild?.text ?? ""))
    return undefined;
  const given = firstArgumentOf(call);
  return loadedBy(pairValue(given, "loader") ?? given);
}

const parameterOf = (callback: Node | undefined) =>
  callback &&
  (field(callback, "parameter") ?? field(callback, "parameters")?.firstNamedChild?.firstNamedChild);

/** Reads the names that `import("a")` gives where no variable holds its result. */
export function readDynamicImport({ parent: call }: Node, out: Statements): void {
  const module = importedBy(call);
  if (!call || !module || isTransformed(module.chain[0] ?? "")) return;
  const loaded = loadedAround(call);
  if (loaded) for (const each of [module, loaded]) out.import(each);

  const pattern = patternGiven(call);
  const [head = ""] = module.chain;
  if (pattern?.type === "identifier") out.bind(pattern.text, at(pattern, head));
  for (const part of pattern?.type === "object_pattern" ? pattern.namedChildren : []) {
    const [key, name] = [field(part, "key") ?? part, field(part, "value") ?? part];
    if (key.type.includes("property_identifier")) out.import(at(part, head, key.text), name.text);
  }
}

/** The export that a lazy component or a route's `component` takes from this import. */
function loadedAround(call: Node): Expression | undefined {
  let loader: Node | null = call;
  while (loader && !/^(arrow_function|function_expression)$/.test(loader.type))
    loader = loader.parent;
  const holder = loader?.parent;
  const key = holder?.type === "pair" ? field(holder, "key")?.text : undefined;
  const outer = key === "loader" ? holder?.parent?.parent?.parent : holder?.parent;
  const loaded = key === "component" ? loadedBy(loader) : outer ? lazyComponent(outer) : undefined;
  return loaded?.at === importedBy(call)?.at ? loaded : undefined;
}

/** In `import("a").then(pattern => …)`, or `const [pattern] = await Promise.all([import("a")])`. */
function patternGiven(call: Node): Node | null | undefined {
  const { parent } = call;
  if (parent?.type === "member_expression")
    return parent.lastChild?.text === "then"
      ? parameterOf(firstArgumentOf(parent.parent))
      : undefined;
  const all = parent?.type === "array" ? parent.parent?.parent : undefined;
  const declarator = all?.firstChild?.text === "Promise.all" ? all.parent?.parent : undefined;
  const patterns = declarator?.type === "variable_declarator" ? declarator.firstChild : undefined;
  if (!parent || patterns?.type !== "array_pattern" || parent.text.includes("..."))
    return undefined;
  // Commas count, since a pattern may have holes.
  const placeOf = (item: Node) =>
    item.parent?.children.filter((each) => each.type === "," && each.id < item.id).length;
  const place = parent.namedChildCount <= MAX_AWAITED ? placeOf(call) : undefined;
  return place === undefined
    ? undefined
    : itemsOf(patterns)?.find((each) => placeOf(each) === place);
}

const MAX_AWAITED = 30;
