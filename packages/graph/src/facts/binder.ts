import type { Captures, Declaration } from "./captures.js";
import { asDeclared, at, type Expression, followedBy, type Read } from "./expressions.js";
import {
  type Definition,
  type DefinitionKind,
  INSTANCE,
  ITEM,
  isCallable,
  isClassLike,
  isName,
  MODULE,
  OWN,
} from "./facts.js";
import { Headings } from "./headings.js";
import { field, type Node } from "./node.js";
import { type Binding, declarationScope, type Scope, type ScopeKind, Scopes } from "./scopes.js";
import type { Base } from "./shapes.js";
import { signatureOf } from "./signature.js";
import type { Syntax } from "./syntax.js";

const MAX_NAME = 200;
/** Deeper definitions would make each qualified name longer than the last. */
const MAX_NESTING = 24;

const MEMBER_KINDS: Partial<Record<string, DefinitionKind>> = {
  function: "method",
  variable: "field",
};

const isBindingOnly = (kind: Declaration["kind"]) =>
  kind === "local" || kind === "typeParameter" || kind === "assigned";

/** A declaration or a scope, where it lies in the text. */
interface Event {
  node: Node;
  end: number;
  /** At one place a definition comes first, then a scope, then a local. */
  order: 0 | 1 | 2;
  declared: Declaration | undefined;
  kind: ScopeKind;
}

/** A file's scopes, bindings and definitions, from one pass over its captures in the order of the text. */
export class Binder {
  readonly scopes: Scopes;
  readonly definitions: Definition[] = [];
  /** The index of the definition that starts at a position, or whose value does. */
  readonly startingAt = new Map<number, number>();
  /** What each definition holds, to be bound once all names are known. */
  readonly values: [Definition, Expression][] = [];
  readonly parameterTypes: [Definition, (Expression | undefined)[]][] = [];
  readonly headings: Headings | undefined;
  readonly heritages: [Definition, Base[]][] = [];
  private readonly fields = new Map<string, Definition>();
  /** Nodes whose scope is that of their definition. */
  private readonly bodies = new Set<number>();
  private readonly assignments: [Expression, Binding][] = [];
  private current: Scope;

  constructor(
    private readonly captures: Captures,
    private readonly syntax: Syntax,
    private readonly read: Read,
    private readonly text: string,
  ) {
    this.scopes = new Scopes(syntax.hoists);
    this.current = this.scopes.top;
    const contracts = syntax.shapes?.contracts;
    this.headings = contracts && new Headings(contracts, read);
    const events = captures.scopes.map(({ node, kind }): Event => {
      return { node, end: node.endIndex, order: 1, declared: undefined, kind };
    });
    captures.declared.forEach((found) => {
      const declared = syntax.refine ? syntax.refine(found, read) : found;
      if (!declared) return;
      const order = isBindingOnly(declared.kind) ? 2 : 0;
      const node = order === 2 ? declared.name : declared.node;
      events.push({ node, end: node.endIndex, order, declared, kind: "block" });
    });
    events.sort(
      (a, b) => a.node.startIndex - b.node.startIndex || b.end - a.end || a.order - b.order,
    );
    events.forEach(this.enter, this);
    for (const [name, binding] of this.assignments) this.scopes.rebind(name, binding);
    this.headings?.setResults(captures.returns, this.scopes);
    if (!syntax.shapes?.parameterTypes)
      for (const entry of this.headings?.parameterTypes ?? []) this.parameterTypes.push(entry);
  }

  private enter({ node, end, order, declared, kind }: Event): void {
    const start = node.startIndex;
    // Leaves the scopes that have ended. Names from one declaration are siblings, and do not nest.
    while (this.current.parent) {
      const scope = this.current;
      const isSibling = order === 0 && scope.start === start && scope.end === end;
      if (scope.end > start && !isSibling) break;
      this.current = this.current.parent;
    }
    if (declared) this.declare(declared, end);
    else if (!this.bodies.has(node.id))
      this.current = this.scopes.open(this.current, start, end, kind);
  }

  private declare(declared: Declaration, end: number): void {
    const { kind } = declared;
    const fullName = this.syntax.nameOf?.(declared.name, kind) ?? declared.name.text;
    const name = fullName.slice(0, MAX_NAME);
    const scope = declarationScope(this.current);
    const isBare = kind === "local" && !declared.type && !declared.value && !declared.items;
    const { shapes } = this.syntax;
    const written = valueExpression(declared, this.read);
    const value = isBare
      ? (written ?? shapes?.contextualValue?.(declared.name, this.read))
      : (shapes?.bound && kind === "local" && this.boundOf(written)) || written;
    if (!declared.usesName && kind !== "assigned")
      this.captures.ignored.add(declared.name.startIndex);

    const isInBody =
      scope.parent !== undefined && (!scope.definition || isCallable(scope.definition.kind));
    const isImport =
      kind === "variable" && value?.chain[0]?.[0] === MODULE && value.chain.every(isName);
    if (isBindingOnly(kind) || isImport || (kind === "variable" && isInBody)) {
      const source = declared.value ?? declared.items;
      const from = Math.max(declared.name.endIndex, source?.endIndex ?? 0);
      const isVariable = kind !== "typeParameter" && !isImport;
      const isTyped = Boolean((declared.type ?? declared.documentedType) && value);
      // `let a;` has no value yet, whereas a parameter or a loop's variable has an unknown one.
      const isEmpty = kind === "variable" && !source && declared.node.id !== declared.name.id;
      const bound =
        kind === "typeParameter" ? shapes?.bound?.(declared.name, this.read) : undefined;
      const binding = {
        isVariable,
        from,
        value,
        isTyped,
        isEmpty,
        bound,
        source: declared.value,
        scope,
      };
      if (kind === "assigned") this.assignments.push([at(declared.name, name), binding]);
      else this.scopes.bind(name, binding);
      this.headings?.addLocal(declared, binding);
    } else if (name) {
      const definition = this.define(declared, kind, name, isInBody, end);
      if (definition && value) this.values.push([definition, value]);
    }
  }

  /** Inside its function, a parameter of a generic type has the members of that type's bound alone. */
  private boundOf(held: Expression | undefined): Expression | undefined {
    const isOfType = held?.chain.length === 2 && held.chain[1] === INSTANCE;
    return isOfType ? followedBy(this.scopes.bindingOf(held)?.bound, INSTANCE) : undefined;
  }

  private define(
    declared: Declaration,
    written: DefinitionKind,
    name: string,
    isInBody: boolean,
    end: number,
  ): Definition | undefined {
    const { syntax, scopes } = this;
    const { node, value } = declared;
    // A field that a method assigns belongs to the class.
    const isAssigned = written === "field" && isInBody;
    const home = isAssigned ? classAround(this.current) : ownerScope(this.current, written);
    if (!home) return undefined;
    const parent = this.definitions[home.within];
    const owner = this.read(declared.owner);
    const ownerName = owner?.chain
      .filter(isName)
      .join(".")
      .replace(/^[:<]\.?/, "");
    const qualified = [parent?.qualified, ownerName, declared.qualifier, name]
      .filter(Boolean)
      .join(".");
    const isInClass = isClassLike(home.definition?.kind ?? "");
    const kind = (isInClass && MEMBER_KINDS[written]) || written;
    if (qualified.split(".").length > MAX_NESTING) return undefined;
    if (kind === "field" && this.fields.has(qualified)) return this.fields.get(qualified);

    const body = field(node, "body") ?? (value && field(value, "body"));
    const signature = signatureOf(
      this.text,
      node.startIndex,
      syntax.headingEnd?.(node) ?? (body ?? value)?.startIndex ?? end,
      isCallable(kind),
    );
    const isLocal = (isInBody && !isAssigned) || parent?.isLocal;
    const heritage = isClassLike(kind)
      ? syntax.shapes?.heritage?.(value ?? node, this.read)
      : undefined;
    const definition: Definition = {
      name,
      qualified,
      kind,
      signature,
      startLine: node.row + 1,
      endLine: node.endRow + Number(end > 0 && this.text[end - 1] !== "\n"),
      exported:
        !isLocal &&
        parent?.exported !== false &&
        syntax.isPublic({ name, kind, signature, parent }),
      parent: parent && home.within,
      owner: owner && scopes.chainOf(owner),
      value: undefined,
      bases: undefined,
      parameters: isCallable(kind)
        ? syntax.shapes?.parameters(node, value, kind === "method")
        : kind === "class"
          ? syntax.shapes?.fields?.(node)
          : undefined,
      isRewritten: (kind === "class" && syntax.shapes?.isRewritten?.(node)) || undefined,
      isWrapper: (kind === "type" && syntax.shapes?.isWrapper?.(node)) || undefined,
      baseCount: heritage?.length,
      isDeclaration: syntax.isDeclaration?.(node, signature, kind) || undefined,
      isLocal,
    };
    const index = this.definitions.push(definition) - 1;
    this.headings?.addDefinition(definition, declared);
    const parameterTypes = syntax.shapes?.parameterTypes?.(node, value, this.read);
    if (parameterTypes?.some(Boolean)) this.parameterTypes.push([definition, parameterTypes]);
    if (heritage?.some(({ argument }) => argument)) this.heritages.push([definition, heritage]);
    if (kind === "field") this.fields.set(qualified, definition);
    if (isAssigned || (declared.usesName && kind === "field")) return definition;

    // A block that extends a type leaves the name to that type.
    const isMember = ["method", "field", "extension"].includes(kind) || owner || isInClass;
    if (!isMember && (syntax.bindsDefinitions || (isLocal && !definition.isDeclaration))) {
      const meaning = at(declared.name, OWN + index);
      const around = declarationScope(this.current);
      scopes.bindConstant(name, meaning, around, syntax.hoists ? end : 0).source = value;
    }
    this.startingAt.set(node.startIndex, index);
    if (value) this.startingAt.set(value.startIndex, index);
    if (kind !== "variable" && kind !== "field") this.bodies.add(body?.id ?? 0).add(value?.id ?? 0);
    this.current = scopes.open(this.current, node.startIndex, end, "block", index, definition);
    return definition;
  }
}

function valueExpression(
  { kind, type, documentedType, value, items, key }: Declaration,
  read: Read,
): Expression | undefined {
  const written = asDeclared(read(type) ?? documentedType);
  if (kind === "type" || kind === "extension") return written;
  const held =
    followedBy(written, INSTANCE) ??
    followedBy(read(items), ITEM) ??
    read(isCallable(kind) ? value && field(value, "body") : value);
  return key ? followedBy(held, key.text) : held;
}

/** A struct written inside a `typedef` or a variable's declaration is no member of it, nor is a C enum's value. */
function ownerScope(scope: Scope, kind: string): Scope {
  const around = scope.definition?.kind;
  const isSkipped =
    around === "type"
      ? kind !== "field"
      : around === "variable" && (kind === "struct" || kind === "type");
  return isSkipped && scope.parent ? ownerScope(scope.parent, kind) : scope;
}

function classAround(scope: Scope | undefined): Scope | undefined {
  if (!scope || scope.kind === "function") return undefined;
  return isClassLike(scope.definition?.kind ?? "") ? scope : classAround(scope.parent);
}
