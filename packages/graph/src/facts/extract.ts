import { defineAnonymous } from "./anonymous-types.js";
import { Binder } from "./binder.js";
import { type Captures, collectCaptures } from "./captures.js";
import { expressionReader, type Read } from "./expressions.js";
import { type Chain, type Definition, type Facts, leadsIntoProject, UNKNOWN } from "./facts.js";
import { functionAround } from "./headings.js";
import type { Node } from "./node.js";
import type { Query } from "./query.js";
import { readStatements } from "./statements.js";
import type { Syntax } from "./syntax.js";
import { readLiterals, readUses } from "./uses.js";

/** The facts of one file, from its syntax tree in pre-order. */
export function extractFacts(nodes: Node[], query: Query, syntax: Syntax, text: string): Facts {
  const root = nodes[0] as Node;
  const { shapes } = syntax;
  const read = expressionReader({ ...syntax.forms, ...shapes?.forms });
  const captures = collectCaptures(query, nodes);
  const binder = new Binder(captures, syntax, read, text);
  const { outline, imports } = readStatements(captures, syntax, binder, read);
  const anonymous = shapes?.anonymousTypes?.(root, read) ?? [];
  if (shapes && anonymous.length > 0)
    outline.anonymous = defineAnonymous(anonymous, binder, { shapes, read, text });

  const { freeNames } = syntax;
  const keepsFreeNames =
    freeNames === "shared" || (freeNames === "wildcards" && outline.wildcards.length > 0);
  setValues(captures, binder, read, keepsFreeNames);
  const keys = shapes?.keys?.(root, read) ?? [];
  const unbound = shapes && new Map<string, number[]>();
  const options = { syntax, read, imports, keys, unbound, keepsFreeNames };
  const uses = readUses(captures, binder, options);
  const literals = readLiterals(root, binder, options);
  return { outline, uses, literals, ...(unbound && { unbound: [...unbound] }) };
}

/** Sets what each definition holds or returns, where that could be something in the project. */
function setValues(
  { returns }: Captures,
  { scopes, values, parameterTypes, heritages }: Binder,
  read: Read,
  keepsFreeNames: boolean,
): void {
  const set = (definition: Definition, chain: Chain) => {
    if (leadsIntoProject(chain, keepsFreeNames)) definition.value ??= chain;
  };
  for (const [definition, value] of values) set(definition, scopes.chainOf(value));
  for (const [definition, held] of parameterTypes)
    definition.parameterTypes = held.map((each) => (each ? scopes.chainOf(each) : [UNKNOWN]));
  for (const [definition, bases] of heritages)
    definition.baseArguments = Object.fromEntries(
      bases.flatMap(({ type, argument }) =>
        type && argument ? [[scopes.chainOf(type), scopes.chainOf(argument)]] : [],
      ),
    );

  // With no written type, a function returns what all its `return` statements agree on.
  const typed = new Set(values.map(([definition]) => definition));
  const returned = new Map<Definition, Chain>();
  for (const node of returns) {
    const definition = functionAround(scopes.at(node.startIndex));
    if (!definition || typed.has(definition) || returned.get(definition)?.[0] === UNKNOWN) continue;
    const expression = read(node);
    if (!expression && /^(null|undefined|none)$/.test(node.type)) continue;
    const chain = expression ? scopes.chainOf(expression) : [UNKNOWN];
    returned.set(
      definition,
      String(returned.get(definition) ?? chain) === String(chain) ? chain : [UNKNOWN],
    );
  }
  for (const [definition, chain] of returned) set(definition, chain);
}
