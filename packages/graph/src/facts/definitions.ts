import type { Node } from "web-tree-sitter";
import type { Syntax } from "../languages/language.js";
import type { Captures, Declared } from "./captures.js";
import { asDeclared, at, type Expression, field, followedBy, type Read } from "./expressions.js";
import {
  type Definition,
  type DefinitionKind,
  INSTANCE,
  isCallable,
  isClassLike,
  isName,
  MODULE,
  OWN,
} from "./facts.js";
import { holderOf, type Scope, Scopes } from "./scopes.js";
import { signatureOf } from "./signature.js";

const MAX_NAME = 200;
/** Deeper definitions would make each qualified name longer than the last. */
const MAX_NESTING = 24;

export interface Defined {
  scopes: Scopes;
  definitions: Definition[];
  /** The index of the definition that starts at a position, or whose value does. */
  startingAt: Map<number, number>;
  /** What each definition holds, to be bound once all names are known. */
  values: [Definition, Expression][];
}

/** Turns captures into scopes, bindings and definitions, in one pass in the order of the text. */
export function define(captures: Captures, syntax: Syntax, read: Read, text: string): Defined {
  const scopes = new Scopes(syntax.hoists);
  const defined: Defined = { scopes, definitions: [], startingAt: new Map(), values: [] };
  const fields = new Map<string, Definition>();
  const bodies = new Set<number>();

  const events = [
    ...captures.declared.flatMap((found) => {
      const declared = syntax.refine ? syntax.refine(found, read) : found;
      if (!declared) return [];
      const isLocal = declared.kind === "local" || declared.kind === "typeParameter";
      const { startIndex: start, endIndex: end } = isLocal ? declared.name : declared.node;
      return { start, end, declared, order: isLocal ? 2 : 0 };
    }),
    ...captures.scopes.map(({ node, ...flags }) => {
      return { start: node.startIndex, end: node.endIndex, id: node.id, flags, order: 1 };
    }),
  ].sort((a, b) => a.start - b.start || b.end - a.end || a.order - b.order);

  let current = scopes.top;
  for (const event of events) {
    const { start, end } = event;
    // Names that one declaration introduces side by side do not hold each other.
    const isSibling = () => event.order === 0 && current.start === start && current.end === end;
    while (current.parent && (current.end <= start || isSibling())) current = current.parent;
    if ("declared" in event) declare(event.declared, start, end);
    else if (!bodies.has(event.id)) {
      current = scopes.add({ start, end, parent: current, within: current.within, ...event.flags });
    }
  }
  return defined;

  function declare(declared: Declared, start: number, end: number): void {
    const { kind, name: nameNode } = declared;
    const name = (syntax.nameOf?.(nameNode, kind) ?? nameNode.text).slice(0, MAX_NAME);
    const holder = holderOf(current);
    const value = heldBy(declared, read);
    if (!declared.usesName) captures.ignored.add(nameNode.startIndex);

    const around = holder.definition?.kind;
    const isInCode = Boolean(holder.parent) && (!around || isCallable(around));
    const isImport =
      kind === "variable" && value?.chain[0]?.[0] === MODULE && value.chain.every(isName);
    if (
      kind === "local" ||
      kind === "typeParameter" ||
      isImport ||
      (kind === "variable" && isInCode)
    ) {
      const from = Math.max(nameNode.endIndex, declared.value?.endIndex ?? 0);
      const isVariable = kind !== "typeParameter" && !isImport;
      const isTyped = Boolean(declared.type && value);
      scopes.bind(name, { isVariable, from, value, isTyped, scope: holder });
      return;
    }
    // A field that a method assigns belongs to the class.
    const isAssigned = kind === "field" && isInCode;
    const home = isAssigned ? classAround(current) : homeOf(current, kind);
    if (!home) return;
    const parent = defined.definitions[home.within];
    const owner = read(declared.owner);
    const ownerName = owner?.chain
      .filter(isName)
      .join(".")
      .replace(/^[:<]\.?/, "");
    const qualified = [parent?.qualified, ownerName, name].filter(Boolean).join(".");
    if (!name || qualified.split(".").length > MAX_NESTING) return;

    const isInClass = isClassLike(home.definition?.kind ?? "");
    const ownKind = (isInClass && MEMBER_KINDS[kind]) || kind;
    const known = ownKind === "field" ? fields.get(qualified) : undefined;
    if (known) {
      if (value) defined.values.push([known, value]);
      return;
    }
    const body = field(declared.node, "body") ?? (declared.value && field(declared.value, "body"));
    const signature = signatureOf(
      text,
      start,
      body?.startIndex ?? declared.value?.startIndex ?? end,
      isCallable(kind),
    );
    const isLocal = (isInCode && !isAssigned) || parent?.isLocal;
    const definition: Definition = {
      name,
      qualified,
      kind: ownKind,
      signature,
      startLine: declared.node.startPosition.row + 1,
      endLine: lastLineOf(declared.node),
      exported:
        !isLocal &&
        parent?.exported !== false &&
        syntax.isPublic({ name, kind: ownKind, signature, parent }),
      ...(parent && { parent: home.within }),
      ...(owner && { owner: scopes.chainOf(owner) }),
      ...(syntax.isDeclaration?.(declared.node, signature, ownKind) && { isDeclaration: true }),
      ...(isLocal && { isLocal }),
    };
    const index = defined.definitions.push(definition) - 1;
    if (value) defined.values.push([definition, value]);
    if (ownKind === "field") fields.set(qualified, definition);
    if (isAssigned || (declared.usesName && ownKind === "field")) return;

    const isMember = ownKind === "method" || ownKind === "field" || owner || isInClass;
    if (!isMember && (syntax.bindsDefinitions || (isLocal && !definition.isDeclaration))) {
      scopes.bind(name, {
        isVariable: false,
        from: syntax.hoists ? end : 0,
        value: at(nameNode, OWN + index),
        scope: holder,
      });
    }
    defined.startingAt.set(start, index);
    if (declared.value) defined.startingAt.set(declared.value.startIndex, index);
    if (ownKind !== "variable" && ownKind !== "field") {
      for (const node of [body, declared.value]) if (node) bodies.add(node.id);
    }
    current = scopes.add({ start, end, parent: current, within: index, definition });
  }
}

const MEMBER_KINDS: Partial<Record<string, DefinitionKind>> = {
  function: "method",
  variable: "field",
};

function heldBy({ kind, type, value, key }: Declared, read: Read): Expression | undefined {
  const written = asDeclared(read(type));
  if (kind === "type" || kind === "extension") return written;
  const held =
    followedBy(written, INSTANCE) ?? read(isCallable(kind) ? value && field(value, "body") : value);
  return key ? followedBy(held, key.text) : held;
}

/** A struct written inside a `typedef` or a variable's declaration is no member of it, nor is a C enum's value. */
function homeOf(scope: Scope, kind: string): Scope {
  const around = scope.definition?.kind;
  const isPassedBy =
    around === "type"
      ? kind !== "field"
      : around === "variable" && (kind === "struct" || kind === "type");
  return isPassedBy && scope.parent ? homeOf(scope.parent, kind) : scope;
}

function classAround(scope: Scope | undefined): Scope | undefined {
  if (!scope || scope.hidesSelf) return undefined;
  return isClassLike(scope.definition?.kind ?? "") ? scope : classAround(scope.parent);
}

function lastLineOf(node: Node): number {
  const { row, column } = node.endPosition;
  return column === 0 ? row : row + 1;
}
