import { parseJson } from "@codelens/findings";
import { jsonrepair } from "jsonrepair";

const STRING_OR_BRACE = /"[^"\\]*(?:\\.[^"\\]*)*"?|[{}]/gs;

/** The best guess at broken JSON. It may lack part of what was meant. */
export function repairJson(text: string): string {
  try {
    return jsonrepair(text);
  } catch {
    return text;
  }
}

/**
 * The JSON object among fences and prose. It takes the longest, even a broken one, so that an example
 * such as `{"findings": []}` never passes for the answer.
 */
export function extractJson(text: string): string {
  const opening = /\{\s*["']|\[\s*\{/g;
  let longest = "";
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    // A list where an object belongs is for the model to repair: its first item is not the answer.
    const rest = text.slice(found.index);
    const candidate = rest.startsWith("[") ? rest : rest.slice(0, endOfObject(rest));
    if (candidate.length > longest.length) longest = candidate;
    opening.lastIndex = found.index + candidate.length;
  }
  if (!longest || parseJson(longest) !== undefined) return longest || text;
  // Only commas and line breaks may be repaired. Closing a cut list would hide the findings it lost.
  const content = (json: string) => json.replace(/\\[nrt]|[\s,]/g, "");
  const repaired = repairJson(longest);
  return content(repaired) === content(longest) ? repaired : longest;
}

function endOfObject(text: string): number {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACE)) {
    if (token === "{") depth++;
    // More fields after the brace mean that it came too early.
    if (token === "}" && --depth === 0)
      return /^\s*,\s*"/.test(text.slice(index + 1)) ? text.length : index + 1;
  }
  return text.length;
}
