import { append } from "@codelens/findings/lists";
import type { Declaration } from "./captures.js";
import { type Contracts, type Modifiers, typeText } from "./contracts.js";
import { asDeclared, type Expression, type Read } from "./expressions.js";
import { type Definition, isCallable, isClassLike, UNKNOWN } from "./facts.js";
import type { Node } from "./node.js";
import type { Binding, Scope, Scopes } from "./scopes.js";

/** Collects what definitions and locals declare beside their names: types, modifiers and results. */
export class Headings {
  /** The written type of each local. */
  readonly types = new Map<Binding, string>();
  /** The value of each parameter, from its written type. */
  readonly parameterTypes = new Map<Definition, (Expression | undefined)[]>();
  private readonly functions: [Definition, Declaration][] = [];
  private readonly superclasses: [Definition, (Expression | undefined)[]][] = [];

  constructor(
    private readonly contracts: Contracts,
    private readonly read: Read,
  ) {}

  addDefinition(definition: Definition, declared: Declaration): void {
    const { node, value, type } = declared;
    const modifiers = this.contracts.modifiers?.(node, value) ?? {};
    for (const name in modifiers)
      if (modifiers[name as keyof Modifiers]) definition[name as keyof Modifiers] = true;
    if (isClassLike(definition.kind)) {
      const bases = this.contracts.superclasses?.(value ?? node) ?? [];
      const written = bases.map((each) => asDeclared(this.read(each)));
      if (written.length > 0) this.superclasses.push([definition, written]);
    } else definition.type = typeText(type);
    if (isCallable(definition.kind)) this.functions.push([definition, declared]);
  }

  addLocal({ name, type, key }: Declaration, binding: Binding): void {
    const text = key ? undefined : typeText(type);
    if (!text) return;
    this.types.set(binding, text);
    const { definition } = binding.scope;
    const list = definition?.parameters?.list ?? [];
    const place = list.findIndex((each) => [each.name, `$${each.name}`].includes(name.text));
    const parameter = list[place];
    if (!definition || parameter?.kind !== "plain" || binding.source) return;
    parameter.type ??= text;
    const held = this.parameterTypes.get(definition) ?? list.map(() => undefined);
    held[place] ??= binding.value;
    if (binding.value) this.parameterTypes.set(definition, held);
  }

  /** Sets the results, which needs all the scopes. */
  setResults(returns: Node[], scopes: Scopes): void {
    const returned = new Map<Definition | undefined, Node[]>();
    for (const node of returns) append(returned, functionAround(scopes.at(node.startIndex)), node);
    for (const [definition, { node, value, type }] of this.functions) {
      const written = { node, value, type, returned: returned.get(definition) ?? [] };
      definition.result = this.contracts.result?.(written);
    }
  }

  /** Sets the superclasses, which needs the imports too. */
  setSuperclasses(scopes: Scopes): void {
    for (const [definition, bases] of this.superclasses)
      definition.superclasses = bases.map((each) => (each ? scopes.chainOf(each) : [UNKNOWN]));
  }
}

/** The function that a `return` in this scope leaves, unless that is no definition. */
export function functionAround(start: Scope): Definition | undefined {
  let scope: Scope | undefined = start;
  while (scope && scope.kind === "block" && !isCallable(scope.definition?.kind ?? ""))
    scope = scope.parent;
  return scope?.definition;
}
