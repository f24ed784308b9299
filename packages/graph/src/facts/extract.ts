import { collectCaptures } from "./captures.js";
import { Defined } from "./definitions.js";
import { expressionReader } from "./expressions.js";
import type { Facts } from "./facts.js";
import type { Node } from "./node.js";
import type { Query } from "./query.js";
import { readStatements } from "./statements.js";
import type { Syntax } from "./syntax.js";
import { defineUnnamed } from "./unnamed.js";
import { readUses } from "./uses.js";
import { setValues } from "./values.js";

export function extractFacts(nodes: Node[], query: Query, syntax: Syntax, text: string): Facts {
  const root = nodes[0] as Node;
  const { shapes } = syntax;
  const read = expressionReader({ ...syntax.forms, ...shapes?.forms });
  const captures = collectCaptures(query, nodes);
  const defined = new Defined(captures, syntax, read, text);
  const { outline, imports } = readStatements(captures, syntax, defined, read);
  const inPlace = shapes?.unnamedTypes?.(root, read) ?? [];
  if (shapes && inPlace.length > 0)
    outline.unnamed = defineUnnamed(inPlace, defined, { shapes, read, text });

  const { freeNames } = syntax;
  const keepsFreeNames =
    freeNames === "shared" || (freeNames === "wildcards" && outline.wildcards.length > 0);
  setValues(captures, defined, read, keepsFreeNames);
  const keys = shapes?.keys?.(root, read) ?? [];
  const unbound = shapes && new Map<string, number[]>();
  const uses = readUses(captures, defined, {
    syntax,
    read,
    imports,
    keys,
    unbound,
    keepsFreeNames,
  });
  return {
    outline,
    uses,
    ...(unbound && { unbound: [...unbound] }),
  };
}
