import { DECLARED, type Expression, SELF } from "./expressions.js";
import type { Definition } from "./facts.js";
import {
  CALL,
  type Chain,
  isCallable,
  isClassLike,
  isName,
  MODULE,
  OWN,
  UNKNOWN,
} from "./facts.js";

export interface Binding {
  /** A variable cannot hide a type. */
  isVariable: boolean;
  /** Where it starts to count, in a language whose names do not count for their whole scope. */
  from: number;
  /** What it stands for. Absent where that is not evident. */
  value?: Expression;
  /** Whether `value` comes from a written type, which outweighs any assignment. */
  isTyped?: boolean;
  scope: Scope;
}

export interface Scope {
  start: number;
  end: number;
  parent?: Scope;
  /** The innermost definition around it, or -1. */
  within: number;
  /** Set where the scope is that definition itself. */
  definition?: Definition;
  hidesSelf?: boolean;
  /** Set for a function that is no definition. */
  isFunction?: boolean;
  bindings?: Map<string, Binding[]>;
}

const MAX_STEPS = 32;
const MAX_ALIAS_DEPTH = 16;
/** More assignments to one name than this say nothing of its type. */
const MAX_BINDINGS = 64;

/** The nested scopes of one file, and what each name means where. */
export class Scopes {
  readonly top: Scope = { start: 0, end: Number.POSITIVE_INFINITY, within: -1 };
  private readonly all = [this.top];

  constructor(private readonly hoists: boolean) {}

  /** Scopes have to be added in the order in which they start. */
  add(scope: Scope): Scope {
    this.all.push(scope);
    return scope;
  }

  at(position: number): Scope {
    let [low, high] = [0, this.all.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.all[middle] as Scope).start <= position) low = middle;
      else high = middle - 1;
    }
    let scope = this.all[low] as Scope;
    while (scope.parent && scope.end <= position) scope = scope.parent;
    return scope;
  }

  bind(name: string, binding: Binding): void {
    binding.scope.bindings ??= new Map();
    const earlier = binding.scope.bindings.get(name);
    if (earlier) earlier.push(binding);
    else binding.scope.bindings.set(name, [binding]);
  }

  /** What the head of `expression` is bound to, if the file binds it. */
  bindingOf({ chain, at }: Expression, excluding?: Binding): Binding | undefined {
    const head = chain[0] as string;
    const isDeclared = head[0] === DECLARED;
    const name = isDeclared ? head.slice(1) : head;
    for (let scope: Scope | undefined = this.at(at); scope; scope = scope.parent) {
      const all = scope.bindings?.get(name);
      if (!all) continue;
      if (all.length > MAX_BINDINGS) return { isVariable: true, from: 0, scope };
      const visible = all.filter(
        (each) =>
          each !== excluding &&
          !(isDeclared && each.isVariable) &&
          (this.hoists || each.from <= at),
      );
      if (visible.length > 0) return this.hoists ? likeliest(visible, at) : latest(visible, chain);
    }
    return undefined;
  }

  /** The expression with its head replaced by what that stands for. */
  chainOf(expression: Expression, depth = 0, through?: Binding): Chain {
    const [head = UNKNOWN, ...steps] = expression.chain;
    if (head[0] === OWN || head[0] === MODULE || head === UNKNOWN) return expression.chain;
    let start: Chain;
    if (head === SELF) start = this.selfAt(expression.at);
    else {
      // An import such as Rust's `use a::a` does not refer to itself.
      const binding = this.bindingOf(expression, through?.isVariable ? undefined : through);
      if (!binding) start = [head[0] === DECLARED ? head.slice(1) : head];
      else if (!binding.value || depth > MAX_ALIAS_DEPTH) start = [UNKNOWN];
      else start = this.chainOf(binding.value, depth + 1, binding);
    }
    const isLost = start[0] === UNKNOWN || start.length + steps.length > MAX_STEPS;
    return isLost ? [UNKNOWN, ...steps.slice(-2)] : [...start, ...steps];
  }

  private selfAt(position: number): Chain {
    for (let scope: Scope | undefined = this.at(position); scope; scope = scope.parent) {
      const { definition, parent, hidesSelf, within } = scope;
      if (hidesSelf) break;
      if (!definition) continue;
      if (isClassLike(definition.kind)) return [OWN + within];
      if (definition.kind !== "method") continue;
      // A method of an object literal that has no name belongs to nothing that we know.
      const isMember = parent?.definition && !isCallable(parent.definition.kind);
      return definition.owner ?? (isMember ? [OWN + parent.within] : [UNKNOWN]);
    }
    return [UNKNOWN];
  }
}

/** A module may share its name with a function. The module is meant where a name follows. */
function latest(bindings: Binding[], [, next = CALL]: Chain): Binding | undefined {
  const last = bindings.at(-1);
  if (bindings.length === 1 || last?.isVariable) return last;
  const isModule = ({ value }: Binding) =>
    value?.chain.length === 1 && value.chain[0]?.[0] === MODULE;
  return bindings.findLast((each) => !each.isVariable && isModule(each) === isName(next)) ?? last;
}

/** Without following the flow, several assignments tell a value only if they agree. */
function likeliest(bindings: Binding[], position: number): Binding | undefined {
  if (bindings.length === 1) return bindings[0];
  const fixed = bindings.filter((each) => !each.isVariable);
  if (fixed.length > 0) return fixed.findLast((each) => each.from <= position) ?? fixed[0];
  const [first] = bindings as [Binding];
  const agree = bindings.every((each) => String(each.value?.chain) === String(first.value?.chain));
  return bindings.find((each) => each.isTyped) ?? (agree ? first : { ...first, value: undefined });
}

/** The scope that takes the names declared in `scope`: a variable's own extent takes none. */
export function holderOf(scope: Scope): Scope {
  const kind = scope.definition?.kind;
  return scope.parent && (kind === "variable" || kind === "field") ? holderOf(scope.parent) : scope;
}
