import { isProductCode } from "../file-graph.js";
import type { View } from "../view.js";
import type { Query } from "./query.js";

const MAX_DEFINING = 40;

/** The definitions whose name is in the query. `share` is how surely they are what it asks for. */
export function namedDefinitions(
  view: View,
  { identifiers, wordCount }: Query,
  accepts: (path: string) => boolean,
) {
  const joined =
    identifiers.length > 1 && identifiers.length <= 4
      ? [identifiers.join(""), identifiers.join("_")]
      : [];
  return [...joined, ...identifiers]
    .flatMap((name) => {
      const isWholeQuery = joined.includes(name) || identifiers.length === 1;
      const looksLikeCode = /[a-z][A-Z]|[^_]_[^_]/.test(name);
      const paths =
        isWholeQuery || looksLikeCode || wordCount <= 3 ? view.defining(name).filter(accepts) : [];
      const likeliest = paths
        .sort((a, b) => Number(isProductCode(b)) - Number(isProductCode(a)))
        .slice(0, MAX_DEFINING);
      return likeliest.flatMap((path) => {
        const all = view
          .definitions(path)
          .filter((each) => each.name.toLowerCase() === name.toLowerCase());
        return all.slice(0, 3).map((definition) => {
          const isExact = definition.name === name;
          const isMinor =
            definition.isLocal || definition.isDeclaration || definition.kind === "field";
          const isInScope =
            identifiers.length === 2 && definition.qualified.endsWith(identifiers.join("."));
          const sureness =
            isWholeQuery || isInScope ? 1 : (looksLikeCode ? 0.5 : 0.1) / Math.sqrt(paths.length);
          return {
            path,
            definition,
            isExact,
            share: sureness * (isExact ? 1 : 0.7) * (isMinor ? 0.4 : 1),
          };
        });
      });
    })
    .sort((a, b) => b.share - a.share);
}
