import type { Import } from "./ecosystem.js";

// One that is never closed runs to the end, so that no text is scanned twice.
export const SLASH_COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|(?![\s\S]))/;
export const HASH_COMMENT = /#.*/;
export const XML_COMMENT = /<!--[\s\S]*?(?:-->|(?![\s\S]))/;
export const SHORT_STRING = /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/;
export const TRIPLE_QUOTED = /"""[\s\S]*?(?:"""|(?![\s\S]))|'''[\s\S]*?(?:'''|(?![\s\S]))/;

/**
 * Gives a reader for the matches of `statement` outside what is `skipped`. `modulesIn` gets its groups,
 * and by default takes the first that matched.
 */
export function importScanner(
  statement: RegExp,
  skipped: RegExp[],
  modulesIn = (groups: (string | undefined)[]) =>
    groups.filter((group) => group !== undefined).slice(0, 1),
): (text: string) => Import[] {
  const sources = [`(${statement.source})`, ...skipped.map(({ source }) => source)];
  return (text) => {
    let [line, counted] = [1, 0];
    return [...text.matchAll(new RegExp(sources.join("|"), "gm"))].flatMap((match) => {
      const [, found, ...groups] = match;
      if (found === undefined) return [];
      for (; counted < match.index; counted++) if (text[counted] === "\n") line++;
      return modulesIn(groups).map((module) => ({ module, line, statement: found }));
    });
  };
}

export const without = (skipped: RegExp, text: string) =>
  text.replace(new RegExp(skipped.source, "gm"), "");
