import type { Binder } from "./binder.js";
import type { Captures } from "./captures.js";
import { asDeclared, at, type Expression, type Read } from "./expressions.js";
import {
  type Chain,
  type Definition,
  NEW,
  type Outline,
  OWN,
  ownDefinition,
  scopeOf,
  UNKNOWN,
} from "./facts.js";
import { type Binding, declarationScope } from "./scopes.js";
import { importedAs, type Statements, type Syntax } from "./syntax.js";

/** Reads import and export statements. It binds their names, so it has to run before uses are read. */
export function readStatements(
  { statements: nodes, ignored }: Captures,
  syntax: Syntax,
  binder: Binder,
  read: Read,
) {
  const { scopes, definitions, startingAt } = binder;
  const imports: Expression[] = [];
  const wildcards: (Expression & { within: number })[] = [];
  const exports: [string, Expression][] = [];
  const reExported: [string, Binding][] = [];
  let namespace: string | undefined;

  for (const node of nodes) {
    const scope = declarationScope(scopes.at(node.startIndex));
    const prefix = scope.definition?.kind === "namespace" ? `${scope.definition.qualified}.` : "";
    const isVisibleOutside = !scope.parent || prefix !== "";
    const statements: Statements = {
      read,
      import(value, name) {
        imports.push(value);
        ignored.add(value.at);
        if (name) statements.bind(name, value);
      },
      bind(name, value) {
        const home = declarationScope(scopes.at(value.at));
        const binding = scopes.bindConstant(name, value, home, syntax.hoists ? value.at : 0);
        if (syntax.exportsImports && isVisibleOutside) reExported.push([prefix + name, binding]);
      },
      importAll(value) {
        imports.push(value);
        wildcards.push({ ...value, within: scope.within });
      },
      export(name, value) {
        const own = "chain" in value ? undefined : startingAt.get(value.startIndex);
        const expression =
          "chain" in value ? value : own === undefined ? read(value) : at(value, OWN + own);
        if (expression) exports.push([prefix + name, expression]);
      },
      ignore: (name) => void ignored.add(name.startIndex),
      visibility(isPublic) {
        if (!scope.definition) return;
        for (let index = scope.within + 1; definitions[index]?.parent !== undefined; index++) {
          const each = definitions[index] as Definition;
          if (each.startLine > scope.definition.endLine) break;
          if (each.parent === scope.within && each.kind === "method" && each.startLine > node.row)
            each.exported = isPublic;
        }
      },
      extension(node, type) {
        const definition = definitions[startingAt.get(node.startIndex) ?? -1];
        const written = asDeclared(read(type));
        if (definition) definition.receiver = written ? scopes.chainOf(written) : [UNKNOWN];
      },
      importExtension: (name, value) => void exports.push([importedAs(name), value]),
      namespace(name) {
        namespace ??= name;
      },
    };
    syntax.statement(node, statements);
  }

  const outline: Outline = {
    ...(namespace && { namespace }),
    definitions,
    exports: [
      ...exports.map(([name, value]) => [name, scopes.chainOf(value)] as [string, Chain]),
      ...reExported.map(([name, binding]) => [name, scopes.meaningOf(binding)] as [string, Chain]),
    ],
    wildcards: wildcards.map((value) => [value.within, scopes.chainOf(value)]),
  };
  if (syntax.listsExports) markExported(outline);
  return { outline, imports };
}

/** Where a file lists its exports, nothing else in it is exported. */
function markExported(outline: Outline): void {
  const listed = new Set<string | undefined>();
  for (const [, [head, ...steps]] of outline.exports)
    if (steps.every((step) => step === NEW)) listed.add(ownDefinition(outline, head)?.qualified);
  for (const definition of outline.definitions) {
    const isMember = definition.kind === "method" || definition.kind === "field";
    const isReached = isMember && definition.exported && listed.has(scopeOf(definition));
    definition.exported = isReached || listed.has(definition.qualified);
  }
}
