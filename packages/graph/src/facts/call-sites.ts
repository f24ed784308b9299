import { append, uniqueBy } from "@codelens/findings/lists";
import type { Binder } from "./binder.js";
import { type Argument, type Contracts, NULL, type Usage } from "./contracts.js";
import { DECLARED, type Expression, type Read } from "./expressions.js";
import { CALL, type Chain, INSTANCE, isName, leadsIntoProject, NEW } from "./facts.js";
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
    let [node, isAwaited, readers] = [start, wasAwaited, this.readers.get(start)];
    for (; node.parent; node = node.parent, readers ??= this.readers.get(node)) {
      const reading = this.readingOf(node);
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
    const node = item.type.endsWith("argument") ? (item.lastNamedChild ?? item) : item;
    if (NULL.test(node.text)) return { isNull: true };
    const expression = this.read(node);
    const last = expression?.chain.at(-1) ?? CALL;
    const name = isName(last) && node.text.endsWith(last) ? last : undefined;
    const isLocal = expression && node.text === expression.chain[0];
    const local = isLocal ? this.binder.scopes.bindingOf(expression) : undefined;
    if (!local?.isVariable) return { name, ...this.valueOf(node) };
    const type = this.binder.headings?.types.get(local);
    if (type) return { name, type, chain: this.chainOf(expression) };
    // A pattern or a loop takes only a part of what it is given.
    const { source } = local;
    const role = source && this.readingOf(source);
    const isWhole = typeof role === "object" && "as" in role && role.as === "assigned";
    return { name, ...(source && isWhole && this.valueOf(source)) };
  }

  private valueOf(node: Node): Argument {
    const sort = this.contracts.literalSorts?.[node.type];
    const expression = sort ? undefined : this.read(node);
    const last = expression?.chain.at(-1);
    if (!expression || !last) return { sort };
    const type = last === NEW ? expression.chain.at(-2)?.replace(DECLARED, "") : undefined;
    // An operator or a cast around a value is read as that value, and may give it another type.
    const isBare =
      /^[\p{L}_$]/u.test(node.text) && (node.text.endsWith(last) || field(node, "arguments"));
    return isBare || last === NEW || last === INSTANCE
      ? { type, chain: this.chainOf(expression) }
      : {};
  }

  private chainOf(expression: Expression | undefined): Chain | undefined {
    const chain = expression && this.binder.scopes.chainOf(expression);
    return chain && leadsIntoProject(chain, this.keepsFreeNames) ? chain : undefined;
  }

  private readingOf(node: Node) {
    const { roles = {} } = this.contracts;
    const { parent } = node;
    const entry = parent && (roles[`${parent.type}.${node.field}`] ?? roles[parent.type]);
    return typeof entry === "function" ? entry(parent as Node, node) : (entry ?? undefined);
  }
}
