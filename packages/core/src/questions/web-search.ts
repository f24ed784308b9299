import instructions from "../../prompts/questions/search.md";
import { redactedJson, redactText } from "../input/secrets/redact.js";
import type { Citation } from "../model/model.js";
import { askForText, type QuestionOptions, renderDetails } from "./ask.js";

interface SearchRequest {
  query: string;
  topic?: string;
  responseStyle: string;
  maxChars: number;
}

/** Never cached: the web changes. */
export async function searchWeb(request: SearchRequest, options: QuestionOptions) {
  const details = { Question: request.query, Topic: request.topic, Style: request.responseStyle };
  const prompt = renderDetails(details, redactText);
  const reply = await askForText({ system: instructions, prompt, tool: "search" }, options);
  const groundingMetadata: object = JSON.parse(redactedJson(reply.grounding, redactText));
  const cited = redactText(withCitations(reply.text, reply.citations));
  return { text: cut(cited, request.maxChars), groundingMetadata };
}

function withCitations(text: string, citations: Citation[]): string {
  const links = new Map<number, Set<string>>();
  const code = [...text.matchAll(/```[\s\S]*?```|`[^`\n]+`/g)].map(
    ({ 0: found, index }) => [index, index + found.length] as const,
  );
  for (const { end: cited, number, url } of citations.toSorted((a, b) => a.end - b.end)) {
    // Inside code a link would be read as more code.
    const end = code.find(([from, to]) => from < cited && cited < to)?.[1] ?? cited;
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) continue;
    const target = new URL(url).href
      .replaceAll("(", "%28")
      .replaceAll(")", "%29")
      .replaceAll("\\", "%5C");
    links.set(end, (links.get(end) ?? new Set<string>()).add(`[${number}](${target})`));
  }
  let cited = "";
  let position = 0;
  for (const [end, group] of links) {
    const passage = text.slice(position, end);
    // A link cannot share a closing fence's line, and `![` would start an image.
    const gap = passage.endsWith("```") ? "\n" : " ";
    cited += passage + gap + [...group].join(", ");
    position = end;
  }
  return cited + text.slice(position);
}

/** Leaves no half of a link or of a character. */
function cut(text: string, most: number): string {
  if (text.length <= most) return text;
  return text.slice(0, most).replace(/ ?\[\d*(\](\([^\s)]*)?)?$|[\ud800-\udbff]$/, "") || "…";
}
