import { deflateRawSync } from "node:zlib";

const STRING_OR_MARK = /"[^"\\]*(?:\\.[^"\\]*)*"?|,(?=\s*[\]}])|[{}]/gs;
const LOOP_SAMPLE_BYTES = 2500;
/** Prose, code and indented JSON shrink by two to four times. */
const LOOP_COMPRESSION = 6;

/** Drops the reasoning that a server left before the answer. Tags further on may be quoted code. */
export function withoutThinking(reply: string): string {
  const text = reply.trim();
  if (text.startsWith("<think>")) {
    const end = text.indexOf("</think>");
    return end < 0 ? "" : text.slice(end + "</think>".length).trim();
  }
  // Some chat templates write the opening tag themselves.
  const end = /^<\/think>/m.exec(text);
  const isReasoning = end && !/^\{|<think>/.test(text.slice(0, end.index));
  return isReasoning ? text.slice(end.index + end[0].length).trim() : text;
}

/**
 * The JSON object among fences and prose. It takes the longest, even a broken one, so that an example
 * such as `{"findings": []}` never passes for the answer.
 */
export function jsonIn(text: string): string {
  const opening = /\{\s*["']|\[\s*\{/g;
  let longest = "";
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    // A list where an object belongs is for the model to repair: its first item is not the answer.
    const rest = text.slice(found.index);
    const candidate = rest.startsWith("[") ? rest : rest.slice(0, endOfObject(rest));
    if (candidate.length > longest.length) longest = candidate;
    opening.lastIndex = found.index + candidate.length;
  }
  return longest ? mendSyntax(longest) : text;
}

function endOfObject(text: string): number {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_MARK)) {
    if (token === "{") depth++;
    // More fields after the brace mean that it came too early.
    if (token === "}" && --depth === 0)
      return /^\s*,\s*"/.test(text.slice(index + 1)) ? text.length : index + 1;
  }
  return text.length;
}

/** Removes trailing commas, and escapes line breaks and tabs inside strings. */
function mendSyntax(json: string): string {
  const escaped = (character: string) => JSON.stringify(character).slice(1, -1);
  return json.replace(STRING_OR_MARK, (token) =>
    token === "," ? "" : token.replace(/[\n\r\t]/g, escaped),
  );
}

/** A loop rarely repeats exactly: a number counts up, or a category rotates. It still compresses well. */
export function endsInLoop(reply: string): boolean {
  const end = Buffer.from(reply).subarray(-LOOP_SAMPLE_BYTES);
  return end.length > LOOP_COMPRESSION * deflateRawSync(end).length;
}
