import type { Definition } from "../../facts/facts.js";
import type { Snapshot } from "../../resolve/snapshot.js";
import type { SourceFile } from "../../resolve/values.js";
import { hasWord, wordPattern } from "../../resolve/word-pattern.js";

/** Whether code binds a name in a form that the facts lack. */
export function mayBind(name: string, code: string): boolean {
  const word = wordPattern(name);
  const binds = new RegExp(
    `^\\s*(?:(?:global|case|del|from __future__)\\b.*|type (?:\\w+\\[[^=]*)?|(?:def|class) \\w+\\[[^(]*|(?:async )?for (?:(?! in ).)*)${word}|\\bas (?:[([][\\w, (*]*)?${word}|${word}\\s*:=`,
  );
  return code.split(/\r?\n/).some((line) => line.includes(name) && binds.test(line));
}

const spans = ({ startLine, endLine }: Definition, line: number) =>
  startLine <= line && line <= endLine;

/** Whether a scope around one of a free name's uses may bind it all the same. */
export function mayBeInScope(now: Snapshot, { path, definitions }: SourceFile, name: string) {
  const owners = definitions.flatMap(
    (each) => (each.name === name && definitions[each.parent ?? -1]) || [],
  );
  const lines = now.facts(path)?.unbound?.find(([each]) => each === name)?.[1];
  if (!lines) return owners.length > 0;
  const word = wordPattern(name);
  const bindsLocally = new RegExp(`^\\s*${word}(?:: .+)? = |\\bcase [^:]{0,500}${word}`, "m");
  return lines.some((line) => {
    const around = definitions.filter((each) => spans(each, line));
    const functions = around.filter(({ kind }) => kind === "function" || kind === "method");
    const textAbove = ({ startLine }: Definition, end: number) =>
      now
        .lines(path)
        .slice(startLine - 1, end)
        .join("\n");
    // A class's body sees its own members by their bare names. The bodies of its methods do not.
    const isInBodyOf = (owner: Definition) =>
      around.includes(owner) &&
      !functions.some(
        (each) =>
          each.startLine > owner.startLine && /:[ \t]*(#.*)?$/m.test(textAbove(each, line - 1)),
      );
    // A base is looked up among the types, where no variable is.
    const bindsIt = (each: Definition) =>
      hasWord(each.signature.replace(/[:=][^,]*|->.*|^[^(]*/g, ""), name) ||
      bindsLocally.test(textAbove(each, line));
    return owners.some(isInBodyOf) || functions.some(bindsIt);
  });
}
