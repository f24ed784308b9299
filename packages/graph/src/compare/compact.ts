import type { Facts } from "../facts/facts.js";

/** A review keeps all that it reads. Beyond this much source it keeps bytes, and decodes them on each use. */
export const READY_CHARS = 4_000_000;

/** One character beyond Latin-1 doubles the size of a whole string. */
export function compactText(text: string): { readonly text: string } {
  const bytes = Buffer.from(text);
  return {
    get text() {
      return bytes.toString();
    },
  };
}

/** Uses are most of the facts, and take a third of the memory as JSON. Each reading gives new objects. */
export function compactFacts({ uses, ...rest }: Facts): Facts {
  const json = compactText(JSON.stringify(uses));
  return {
    ...rest,
    get uses() {
      return JSON.parse(json.text);
    },
  };
}
