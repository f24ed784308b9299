import { append, uniqueBy } from "@codelens/findings/lists";
import type { Binder } from "./binder.js";
import { type Argument, type Contracts, NULL, type Usage } from "./contracts.js";
import type { Read } from "./expressions.js";
import { INSTANCE, isName, leadsIntoProject, NEW } from "./facts.js";
import { field, type Node } from "./node.js";
import type { Binding } from "./scopes.js";
import type { CallShape } from "./shapes.js";

const MAX_ARGUMENTS = 12;
const MAX_USAGES = 24;

/** Reads what each call is given, and what is done with its result, also by way of a variable. */
export class CallSites {
  private readonly calls: [CallShape, Node][] = [];
  /** Where each variable is read, by the expression that gave it its value. */
  private readonly readers = new Map<Node, Node[]>();

  constructor(
    private readonly contracts: Contracts,
    private readonly binder: Binder,
    private readonly read: Read,
    private readonly keepsFreeNames: boolean,
  ) {}

  addCall(shape: CallShape, call: Node, items: Node[]): void {
    const given = items.slice(0, MAX_ARGUMENTS).map((item) => this.argumentOf(item));
    if (given.some((each) => Object.values(each).some(Boolean))) shape.arguments = given;
    if (call.endRow + 1 > shape.line) shape.lastLine = call.endRow + 1;
    this.calls.push([shape, call]);
  }

  addReader(variable: Node, binding: Binding | null | undefined): void {
    if (binding?.source) append(this.readers, binding.source, variable);
  }

  /** Sets the usages, which needs all the readers. */
  setUsages(): void {
    const { variableNode } = this.contracts;
    let root = this.calls[0]?.[1];
    while (root?.parent) root = root.parent;
    for (const node of (variableNode && root?.descendantsOfType(variableNode)) || []) {
      const name = this.read(node);
      this.addReader(node, name && this.binder.scopes.bindingOf(name));
    }
    for (const [shape, call] of this.calls) {
      const usages = uniqueBy(this.usagesOf(call, false, true) ?? []);
      if (usages.some((each) => each.as !== "passed" || each.isAwaited)) shape.usages = usages;
    }
  }

  /** `undefined` where a variable is given another value. */
  private usagesOf(start: Node, wasAwaited: boolean, follows: boolean): Usage[] | undefined {
    const { roles = {} } = this.contracts;
    let [node, isAwaited, readers] = [start, wasAwaited, this.readers.get(start)];
    for (; node.parent; node = node.parent, readers ??= this.readers.get(node)) {
      const { parent } = node;
      const entry = roles[`${parent.type}.${node.field}`] ?? roles[parent.type];
      const reading = typeof entry === "function" ? entry(parent, node) : entry;
      if (reading === "replaced") return undefined;
      isAwaited ||= reading === "awaited";
      if (typeof reading === "string") continue;
      const place = { line: start.row + 1, ...(isAwaited && { isAwaited }) };
      const own = [reading ?? { as: "passed" as const }].flat().map((it) => ({ ...it, ...place }));
      if (!follows || own[0]?.as !== "assigned" || !readers) return own;
      const later = readers.map((reader) => this.usagesOf(reader, isAwaited, false));
      if (later.includes(undefined)) return own;
      const all = later.flatMap((each) => each ?? []);
      // One of each kind stays, since any of them may show that the value is handled.
      const kinds = uniqueBy(all, (each) => JSON.stringify({ ...each, line: 0 }));
      return [...own, ...(all.length > MAX_USAGES ? kinds : all)];
    }
    return [];
  }

  private argumentOf(item: Node): Argument {
    const { literalSorts = {} } = this.contracts;
    const node = item.type.endsWith("argument") ? (item.lastNamedChild ?? item) : item;
    if (NULL.test(node.text)) return { isNull: true };
    const sort = literalSorts[node.type];
    const expression = sort ? undefined : this.read(node);
    if (!expression) return { sort };
    const { scopes, headings } = this.binder;
    const written = expression.chain;
    const last = written.at(-1) ?? "";
    const name = isName(last) && node.text.endsWith(last) ? last : undefined;
    // An operator or a cast around a value is read as that value, and may give it another type.
    const isBare = /^[\p{L}_$]/u.test(node.text) && (name || field(node, "arguments"));
    if (!isBare && last !== NEW && last !== INSTANCE) return { name };
    const binding = scopes.bindingOf(expression) ?? null;
    const chain = scopes.chainOf(expression, binding);
    const local = node.text === written[0] ? binding : null;
    const type = local ? headings?.types.get(local) : undefined;
    return {
      name,
      type: type ?? (last === NEW ? written.at(-2)?.replace(":", "") : undefined),
      chain: leadsIntoProject(chain, this.keepsFreeNames) ? chain : undefined,
    };
  }
}
