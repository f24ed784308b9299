import { append, partitionPoint } from "@codelens/findings/lists";
import { DECLARED, type Expression, SELF } from "./expressions.js";
import {
  CALL,
  type Chain,
  type Definition,
  isCallable,
  isClassLike,
  isName,
  MODULE,
  OWN,
  UNKNOWN,
} from "./facts.js";
import type { Node } from "./node.js";

export interface Binding {
  /** A variable does not shadow a type. */
  isVariable: boolean;
  /** The position from which it is in scope, in a language that does not hoist names. */
  from: number;
  /** What it stands for. Absent where that is not evident. */
  value: Expression | undefined;
  /** Whether `value` comes from a written type, which outweighs any assignment. */
  isTyped: boolean;
  /** Declared with no value. */
  isEmpty?: boolean;
  /** What a type parameter has to extend. */
  bound?: Expression;
  /** What was assigned. */
  source?: Node;
  scope: Scope;
}

/**
 * The last three are no definitions. A `function` has a `this` of its own. So has a `receiver`, and
 * there a bare name may be a member of that.
 */
export type ScopeKind = "block" | "closure" | "function" | "receiver";

export interface Scope {
  start: number;
  end: number;
  parent?: Scope;
  /** The innermost definition around it, or -1. */
  within: number;
  /** Set where the scope is that definition itself. */
  definition?: Definition;
  kind: ScopeKind;
  bindings?: Map<string, Binding[]>;
}

const unknownIn = (scope: Scope): Binding => ({
  isVariable: true,
  from: 0,
  value: undefined,
  isTyped: false,
  scope,
});

const UNKNOWN_CHAIN = [UNKNOWN];
const MAX_STEPS = 32;
const MAX_ALIAS_DEPTH = 16;
/** More assignments to one name than this say nothing of its type. */
const MAX_BINDINGS = 64;

/** The nested scopes of one file, and what each name means where. */
export class Scopes {
  private readonly all: Scope[] = [];
  readonly top = this.open(undefined, 0, 2 ** 30 - 1, "block");
  private readonly names = new Set<string>();
  private hasReceivers = false;

  constructor(private readonly hoists: boolean) {}

  /** Scopes have to be opened in the order in which they start. */
  open(
    parent: Scope | undefined,
    start: number,
    end: number,
    kind: ScopeKind,
    within = parent?.within ?? -1,
    definition?: Definition,
  ): Scope {
    // Every scope has the same fields, which keeps the loops over them fast.
    const scope: Scope = { start, end, parent, within, definition, kind, bindings: undefined };
    this.all.push(scope);
    if (kind === "receiver") this.hasReceivers = true;
    return scope;
  }

  at(position: number): Scope {
    let scope = this.all[partitionPoint(this.all, ({ start }) => start <= position) - 1] as Scope;
    while (scope.parent && scope.end <= position) scope = scope.parent;
    return scope;
  }

  bind(name: string, binding: Binding): void {
    this.names.add(name);
    binding.scope.bindings ??= new Map();
    append(binding.scope.bindings, name, binding);
  }

  /** Binds the name of a definition or an import, which no assignment changes. */
  bindConstant(name: string, value: Expression, scope: Scope, from = 0): Binding {
    const binding = { isVariable: false, from, value, isTyped: false, scope };
    this.bind(name, binding);
    return binding;
  }

  /** Adds an assignment to the variable that `name` means. */
  rebind(name: Expression, binding: Binding): void {
    const known = this.bindingOf(name);
    if (known?.isVariable) this.bind(name.chain[0] as string, { ...binding, scope: known.scope });
  }

  /** What the head of `expression` is bound to, if the file binds it. */
  bindingOf(expression: Expression, excluding?: Binding): Binding | undefined {
    const head = expression.chain[0] as string;
    const name = head[0] === DECLARED ? head.slice(1) : head;
    if (!this.names.has(name)) return undefined;
    for (let scope: Scope | undefined = this.at(expression.at); scope; scope = scope.parent) {
      const all = scope.bindings?.get(name);
      const found = all && this.pick(all, expression, excluding);
      if (found) return found;
    }
    return undefined;
  }

  /** The expression with its head replaced by what that stands for. */
  chainOf(
    expression: Expression,
    binding: Binding | null = this.bindingOf(expression) ?? null,
    depth = 0,
  ): Chain {
    const { chain } = expression;
    const head = chain[0] as string;
    if (!binding && head !== SELF) {
      if (this.mayBeOfReceiver(expression)) return UNKNOWN_CHAIN.concat(chain.slice(-2));
      return head[0] === DECLARED ? chain.with(0, head.slice(1)) : chain;
    }
    const start = binding ? this.meaningOf(binding, depth) : this.selfAt(expression.at);
    const isUnknown = start[0] === UNKNOWN || start.length + chain.length > MAX_STEPS;
    return (isUnknown ? UNKNOWN_CHAIN : start).concat(
      chain.slice(isUnknown ? Math.max(1, chain.length - 2) : 1),
    );
  }

  meaningOf(binding: Binding, depth = 0): Chain {
    const { value } = binding;
    if (!value || depth > MAX_ALIAS_DEPTH) return UNKNOWN_CHAIN;
    // An import such as Rust's `use a::a` does not refer to itself.
    return this.chainOf(
      value,
      this.bindingOf(value, binding.isVariable ? undefined : binding) ?? null,
      depth + 1,
    );
  }

  private pick(
    all: Binding[],
    { chain, at }: Expression,
    excluding?: Binding,
  ): Binding | undefined {
    const isDeclared = chain[0]?.[0] === DECLARED;
    const first = all[0] as Binding;
    const isVisible = (each: Binding) =>
      each !== excluding && !(isDeclared && each.isVariable) && (this.hoists || each.from <= at);
    if (all.length === 1) return isVisible(first) ? first : undefined;
    if (all.length > MAX_BINDINGS) return unknownIn(first.scope);
    const visible = all.filter(isVisible);
    return this.hoists ? reachingBinding(visible, at) : lastBinding(visible, chain);
  }

  private mayBeOfReceiver({ chain: [head = ""], at }: Expression): boolean {
    if (!this.hasReceivers || !/^\p{Ll}/u.test(head)) return false;
    let scope: Scope | undefined = this.at(at);
    while (scope && scope.kind !== "receiver") scope = scope.parent;
    return scope !== undefined;
  }

  private selfAt(position: number): Chain {
    for (let scope: Scope | undefined = this.at(position); scope; scope = scope.parent) {
      const { definition, parent, kind, within } = scope;
      if (kind === "function" || kind === "receiver") break;
      if (!definition) continue;
      if (definition.receiver) return definition.receiver;
      // `function View() { this.… }` is a class in all but name.
      if (isClassLike(definition.kind) || /^function [A-Z]/.test(definition.signature))
        return [OWN + within];
      if (definition.kind !== "method") continue;
      // A method of an object literal that has no name belongs to nothing that we know.
      const isMember = parent?.definition && !isCallable(parent.definition.kind);
      return definition.owner ?? (isMember ? [OWN + parent.within] : [UNKNOWN]);
    }
    return [UNKNOWN];
  }
}

/** A module may share its name with a function. The module is meant where a name follows. */
function lastBinding(bindings: Binding[], [, next = CALL]: Chain): Binding | undefined {
  const last = bindings.at(-1);
  if (bindings.length <= 1 || last?.isVariable) return last;
  const isModule = ({ value }: Binding) =>
    value?.chain.length === 1 && value.chain[0]?.[0] === MODULE;
  return bindings.findLast((each) => !each.isVariable && isModule(each) === isName(next)) ?? last;
}

/** Of several assignments, the last one counts if it dominates the use. Otherwise they have to agree. */
function reachingBinding(bindings: Binding[], position: number): Binding | undefined {
  if (bindings.length <= 1) return bindings[0];
  const fixed = bindings.filter((each) => !each.isVariable);
  if (fixed.length > 0) return fixed.findLast((each) => each.from <= position) ?? fixed[0];
  const typed = bindings.find((each) => each.isTyped);
  if (typed) return typed;
  const given = bindings.filter((each) => !each.isEmpty);
  const last = given.findLast((each) => each.from <= position);
  if (last?.source && position < blockEnd(last.source)) return last;
  const first = given[0] ?? (bindings[0] as Binding);
  const agree = given.every((each) => String(each.value?.chain) === String(first.value?.chain));
  return agree ? first : unknownIn(first.scope);
}

const blockEnds = new WeakMap<Node, number>();

function blockEnd(source: Node): number {
  let end = blockEnds.get(source);
  if (end === undefined) {
    let block = source.parent;
    while (block && /assignment|declarat|expression_statement/.test(block.type))
      block = block.parent;
    end = block?.endIndex ?? 0;
    blockEnds.set(source, end);
  }
  return end;
}

/** The scope that binds the names declared in `scope`. A variable's initializer binds none. */
export function declarationScope(scope: Scope): Scope {
  const kind = scope.definition?.kind;
  return scope.parent && (kind === "variable" || kind === "field")
    ? declarationScope(scope.parent)
    : scope;
}
