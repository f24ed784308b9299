import type { Chain } from "../facts/facts.js";
import type { Evaluator } from "./evaluator.js";
import { dotted, fullName, namespaceMember } from "./names.js";
import { definitionsAround, type Site, type SourceFile, type Value } from "./values.js";

/** The namespaces whose names a place can use bare, the innermost first. */
export function namespacesAround(site: Site): string[] {
  const { namespace = "", language } = site.file;
  if (!language.rules.nestsNamespaces) return [namespace];
  const inner = [...definitionsAround(site)].find(({ definition: { kind } }) =>
    ["namespace", "module"].includes(kind),
  );
  const parts = (inner ? fullName(inner) : namespace).split(".").filter(Boolean);
  return [...parts.map((_, cut) => parts.slice(0, parts.length - cut).join(".")), ""];
}

/** All that a file imports with no statement of its own. */
export function implicitImportsOf({ project }: Evaluator, { path, language }: SourceFile) {
  const { implicitImports } = language.rules;
  if (!implicitImports) return [];
  return project.remember(`implicit ${path}`, () => implicitImports(path, project)) ?? [];
}

/** The namespaces and types from which a file takes all names, with dots. */
export function wildcardNamesOf(evaluator: Evaluator, file: SourceFile): string[] {
  const nameOf = (chain: Chain) => chain.slice(1).join(".");
  return [
    ...file.wildcards.map(([, chain]) => nameOf(chain)),
    ...implicitImportsOf(evaluator, file).flatMap(({ name, chain }) => (name ? [] : nameOf(chain))),
  ];
}

export const namespacesSeenFrom = (evaluator: Evaluator, site: Site) =>
  new Set([...namespacesAround(site), ...wildcardNamesOf(evaluator, site.file)]);

/** A name after a dotted prefix. One that nothing defines makes the prefix longer. */
export function prefixMember(
  evaluator: Evaluator,
  prefix: string,
  name: string,
  site: Site,
  isCalled: boolean,
): Value {
  const { nestsNamespaces, standsForNamespace } = site.file.language.rules;
  const scopes = nestsNamespaces ? namespacesAround(site) : [""];
  // With no prefix it is written in full, unless it is an import inside a namespace.
  for (const around of prefix ? scopes : scopes.toReversed()) {
    const found = namespaceMember(evaluator, dotted(around, prefix), name, site, isCalled);
    if (found) return found;
  }
  return {
    namespace: standsForNamespace?.(name, evaluator.project) ? prefix : dotted(prefix, name),
  };
}
