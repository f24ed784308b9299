import { MODULE } from "../../facts/facts.js";
import { isCommentLine } from "../../resolve/language.js";
import { append } from "../../resolve/multimap.js";
import type { Break, Context } from "./break.js";

const METHOD_CALL = /(?:\.|->)([\w$]+)\s*\(/g;

/**
 * The files that call one of `methods` where the call neither resolves nor is known to be broken,
 * as on a parameter with no type. It goes by the text, since facts leave out most such calls.
 */
export function filesWithUnresolvedCalls(
  { files, now }: Context,
  methods: ReadonlySet<string>,
  breaks: readonly Break[],
): string[] {
  if (methods.size === 0) return [];
  const broken = new Map<string, number[]>();
  for (const { path, line } of breaks) append(broken, path, line);
  return files.filter((path) => {
    const [file, facts] = [now.project.file(path), now.facts(path)];
    if (!file || !facts || facts.issue) return false;
    const settled = new Set(broken.get(path));
    for (const [kind, within, chain, lines] of facts.uses) {
      if (!methods.has(chain.at(-1) ?? "")) continue;
      const isOfModule = chain.length === 2 && chain[0]?.[0] === MODULE;
      if (isOfModule || now.evaluate(chain, { file, within }, kind === "calls"))
        for (const line of lines) settled.add(line);
    }
    return now
      .lines(path)
      .some(
        (text, index) =>
          !settled.has(index + 1) &&
          !isCommentLine(file.language, text) &&
          [...text.matchAll(METHOD_CALL)].some(([, name = ""]) => methods.has(name)),
      );
  });
}
