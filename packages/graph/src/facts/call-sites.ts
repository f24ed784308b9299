import { append, uniqueBy } from "@codelens/findings/lists";
import type { Binder } from "./binder.js";
import { type Argument, type Contracts, NULL, type Role, type Usage } from "./contracts.js";
import { DECLARED, type Expression, type Read } from "./expressions.js";
import { CALL, type Chain, INSTANCE, isName, leadsIntoProject, NEW } from "./facts.js";
import { field, type Node } from "./node.js";
import type { Binding } from "./scopes.js";
import type { CallShape } from "./shapes.js";

const MAX_ARGUMENTS = 12;
const MAX_USAGES = 24;
const PASSED: Role = { as: "passed" };

type Roles = Map<string, Map<string, NonNullable<Contracts["roles"]>[string]>>;
const tables = new WeakMap<Contracts, Roles>();

/** By the parent's type and then the field, which spares joining the two for each node. */
function rolesByParent(contracts: Contracts): Roles {
  const table: Roles = tables.get(contracts) ?? new Map();
  if (!tables.has(contracts))
    for (const [key, entry] of Object.entries(contracts.roles ?? {})) {
      const [type = "", name = ""] = key.split(".");
      table.set(type, (table.get(type) ?? new Map()).set(name, entry));
    }
  tables.set(contracts, table);
  return table;
}

/** Reads what each call is given, and what is done with its result, also by way of a variable. */
export class CallSites {
  private readonly roles: Roles;
  private readonly calls: [CallShape, Node][] = [];
  /** Where each variable is read, by the expression that gave it its value. */
  private readonly readers = new Map<Node, Node[]>();

  constructor(
    private readonly contracts: Contracts,
    private readonly binder: Binder,
    private readonly read: Read,
    private readonly keepsFreeNames: boolean,
  ) {
    this.roles = rolesByParent(contracts);
  }

  addCall(shape: CallShape, call: Node, items: Node[]): void {
    const given = items.slice(0, MAX_ARGUMENTS).map((item) => this.argumentOf(item));
    if (given.some((each) => each.name ?? each.sort ?? each.chain ?? each.type ?? each.isNull))
      shape.arguments = given;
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
      const usages: Usage[] = [];
      const end = this.addUsages(usages, call, false);
      const [first] = usages;
      const readers = first?.as === "assigned" && end ? this.readersOf(call, end) : undefined;
      if (readers)
        for (const each of this.laterUsages(readers, first?.isAwaited === true)) usages.push(each);
      if (usages.length > 1 || first?.isAwaited || (first && first.as !== "passed"))
        shape.usages = usages;
    }
  }

  /** Adds what is done with a value. Gives the expression that stands for it, unless it is a variable that is given another. */
  private addUsages(usages: Usage[], start: Node, wasAwaited: boolean): Node | undefined {
    let isAwaited = wasAwaited ? (true as const) : undefined;
    const line = start.row + 1;
    for (let node = start; node.parent; node = node.parent) {
      const reading = this.readingOf(node) ?? PASSED;
      if (reading === "replaced") return undefined;
      if (reading === "awaited") isAwaited = true;
      if (typeof reading === "string") continue;
      if (Array.isArray(reading))
        for (const role of reading) usages.push({ line, isAwaited, ...role });
      else usages.push({ line, isAwaited, ...reading });
      return node;
    }
    return start;
  }

  private readersOf(call: Node, end: Node): Node[] | undefined {
    const readers = this.readers.get(call);
    return readers || call === end || !call.parent ? readers : this.readersOf(call.parent, end);
  }

  private laterUsages(readers: Node[], isAwaited: boolean): Usage[] {
    const all: Usage[] = [];
    if (!readers.every((reader) => this.addUsages(all, reader, isAwaited))) return [];
    // One of each kind stays, since any of them may show that the value is handled.
    const kindOf = (each: Usage) => `${each.as} ${each.isAwaited} ${"name" in each && each.name}`;
    return all.length > MAX_USAGES ? uniqueBy(all, kindOf) : all;
  }

  private argumentOf(item: Node): Argument {
    const node = item.type.endsWith("argument") ? (item.lastNamedChild ?? item) : item;
    const sort = this.contracts.literalSorts?.[node.type];
    if (sort) return { sort };
    if (NULL.test(node.text)) return { isNull: true };
    const expression = this.read(node);
    if (!expression) return {};
    const last = expression.chain.at(-1) ?? CALL;
    const name = isName(last) && node.text.endsWith(last) ? last : undefined;
    const isLocal = expression.chain.length === 1 && node.text === last;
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
    const { parent } = node;
    const byField = parent && this.roles.get(parent.type);
    if (!parent || !byField) return undefined;
    const entry = byField.get(node.field ?? "") ?? byField.get("");
    return typeof entry === "function" ? entry(parent, node) : entry;
  }
}
