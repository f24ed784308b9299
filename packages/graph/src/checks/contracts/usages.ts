import type { Usage } from "../../facts/contracts.js";
import type { CallShape } from "../../facts/shapes.js";

/** Names what takes a call's result, as the subject of a sentence. */
export function describeUsage(usage: Usage, call: CallShape): string {
  const place = usage.line > (call.lastLine ?? call.line) ? ` on line ${usage.line}` : "";
  return wordsFor(usage) + place;
}

function wordsFor(usage: Usage): string {
  switch (usage.as) {
    case "member":
    case "key":
      return `the use of \`${usage.name}\``;
    case "unpacked":
      return `the code that takes ${usage.hasRest ? "at least " : ""}${usage.count} ${usage.count === 1 ? "value" : "values"}`;
    case "returned":
      return "the caller of this function";
    case "condition":
      return "the condition";
    case "iterated":
      return "the loop or spread";
    case "assigned":
      return usage.type ? `the variable of type \`${usage.type}\`` : "the variable";
    default:
      return "the expression around it";
  }
}
