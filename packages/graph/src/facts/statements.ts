import type { Captures } from "./captures.js";
import type { Defined } from "./definitions.js";
import { at, type Expression, type Read } from "./expressions.js";
import { type Chain, type Definition, NEW, type Outline, OWN } from "./facts.js";
import { type Binding, holderOf } from "./scopes.js";
import type { Statements, Syntax } from "./syntax.js";

/** Reads import and export statements. It binds their names, so it has to run before uses are read. */
export function readStatements(
  { statements: nodes, ignored }: Captures,
  syntax: Syntax,
  defined: Defined,
  read: Read,
) {
  const { scopes, definitions, startingAt } = defined;
  const imports: Expression[] = [];
  const wildcards: (Expression & { within: number })[] = [];
  const exports: [string, Expression][] = [];
  const offered: [string, Binding][] = [];
  let namespace: string | undefined;

  for (const node of nodes) {
    const scope = holderOf(scopes.at(node.startIndex));
    const prefix = scope.definition?.kind === "namespace" ? `${scope.definition.qualified}.` : "";
    const isOffered = !scope.parent || prefix !== "";
    const statements: Statements = {
      read,
      import(value, name) {
        imports.push(value);
        ignored.add(value.at);
        if (name) statements.bind(name, value);
      },
      bind(name, value) {
        const binding = {
          isVariable: false,
          from: syntax.hoists ? value.at : 0,
          value,
          isTyped: false,
          scope: holderOf(scopes.at(value.at)),
        };
        scopes.bind(name, binding);
        if (syntax.exportsImports && isOffered) offered.push([prefix + name, binding]);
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
        for (
          let index = scope.within + 1;
          scope.definition && definitions[index]?.parent !== undefined;
          index++
        ) {
          const each = definitions[index] as Definition;
          if (each.startLine > scope.definition.endLine) break;
          if (each.parent === scope.within && each.kind === "method" && each.startLine > node.row)
            each.exported = isPublic;
        }
      },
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
      ...offered.map(([name, binding]) => [name, scopes.meaningOf(binding)] as [string, Chain]),
    ],
    wildcards: wildcards.map((value) => [value.within, scopes.chainOf(value)]),
  };
  if (syntax.listsExports) markExported(outline);
  return { outline, imports };
}

/** Where a file lists its exports, nothing else in it is exported. */
function markExported({ definitions, exports }: Outline): void {
  const listed = new Set<string | undefined>();
  for (const [, [head = "", ...steps]] of exports) {
    if (head[0] === OWN && steps.every((step) => step === NEW))
      listed.add(definitions[Number(head.slice(1))]?.qualified);
  }
  for (const definition of definitions) {
    const { qualified, name, kind } = definition;
    const isMember = kind === "method" || kind === "field";
    const isReached =
      isMember && definition.exported && listed.has(qualified.slice(0, -name.length - 1));
    definition.exported = isReached || listed.has(qualified);
  }
}
