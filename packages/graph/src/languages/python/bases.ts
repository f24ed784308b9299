import type { Node } from "../../facts/node.js";
import { field } from "../../facts/node.js";
import { type Base, itemsOf, type Parameters } from "../../facts/shapes.js";

/** The exceptions that add nothing to `BaseException`. */
const PLAIN_EXCEPTION =
  "(Base)?Exception|(Assertion|Index|Key|Lookup|NotImplemented|Runtime|Type|Value)Error|(User|Deprecation|Runtime|Future)?Warning";

export const OF_EVERY_EXCEPTION = /^(args|message|add_note|with_traceback)$/;

/** Bases whose few members the doubts know. */
const MARKER = new RegExp(
  `^(metaclass\\s*=\\s*)?(\\w+\\.)?(ABC|ABCMeta|Generic|Protocol|object|NamedTuple|(Int|Str)?Enum|(Int)?Flag)(\\[|$)|^(${PLAIN_EXCEPTION})$`,
);

export const heritage = (definition: Node): Base[] =>
  (itemsOf(field(definition, "superclasses")) ?? [])
    .filter(({ text }) => !MARKER.test(text))
    .map(() => ({}));

/** An exception takes anything by position, and a plain object nothing. */
export function impliedConstructor(headings: string[]): Parameters | undefined {
  const all = headings.join("\n");
  if (/Enum|Flag|NamedTuple|Protocol/.test(all)) return undefined;
  const isException = new RegExp(`[(,] ?(${PLAIN_EXCEPTION})[,)]`).test(all);
  return { list: isException ? [{ name: "*args", kind: "rest" }] : [] };
}
