import { headingOf, isWholeSignature, split } from "../../../api/written-types.js";
import { type Definition, isCallable } from "../../../facts/facts.js";

export const narrowedTypes = (old: Definition, now: Definition) =>
  isCallable(old.kind) ? narrowedParameter(old, now) : narrowedUnion(old, now);

const PRIMITIVE = /^(string|number|boolean|bigint|null|true|false|-?\d+|"[^"]*")$/;

/** Only types that need no look-up are compared, since any name may be an alias. */
function lostAlternative(before: string, after: string): string | undefined {
  const [old = [], now = []] = [before, after].map(
    (type) => split(type.replaceAll("'", '"'), "|").items,
  );
  if (now.length === 0 || !now.every((each) => each === "undefined" || PRIMITIVE.test(each)))
    return undefined;
  const wider = (type: string) =>
    type[0] === '"' ? "string" : /\d/.test(type) ? "number" : type.replace(/true|false/, "boolean");
  if (now.includes("true") && now.includes("false")) now.push("boolean");
  return old.find(
    (each) => PRIMITIVE.test(each) && !now.includes(each) && !now.includes(wider(each)),
  );
}

function narrowedUnion(old: Definition, now: Definition): string | undefined {
  const [before, after] = [old, now].map(({ signature }) =>
    isWholeSignature(signature) ? /^type [\w$]+ = (.*)/.exec(signature)?.[1] : undefined,
  );
  const lost = before && after && lostAlternative(before, after);
  return lost ? `no longer includes \`${lost}\`` : undefined;
}

function narrowedParameter(old: Definition, now: Definition): string | undefined {
  const [before = [], after = []] = [old, now].map((each) =>
    headingOf(each)?.items.map((item) => /^([\w$]+)\??: ([^=]*)/.exec(item)),
  );
  for (const [index, parameter] of before.entries()) {
    const lost = lostAlternative(parameter?.[2] ?? "", after[index]?.[2] ?? "");
    if (lost) return `no longer takes \`${lost}\` for \`${parameter?.[1]}\``;
  }
  return undefined;
}
