import type { Finding } from "@codelens/core";
import { markdown } from "@codelens/core/formats";
import { fixAsDiff, printable } from "@codelens/core/report";

const { prose, code, codeBlock } = markdown;

export const BADGES = {
  critical: "🟣 Critical",
  high: "🔴 High",
  medium: "🟠 Medium",
  low: "🔵 Low",
};

/** Makes a link to lines at the commit reviewed. */
export type Linker = (place: { file: string; line: number; endLine?: number }) => string;

export function linker(webUrl: string, head: string): Linker {
  const encode = (name: string) =>
    encodeURIComponent(Buffer.from(name).toString()).replace(/[()]/g, (mark) =>
      mark === "(" ? "%28" : "%29",
    );
  return ({ file, line, endLine }) => {
    const lines = `L${line}${endLine ? `-L${endLine}` : ""}`;
    const label = file.split("/").slice(-2).join("/");
    // Without plain=1, GitHub renders Markdown and has no lines to go to.
    const query = /\.(md|mdx|rst|adoc|ipynb|csv|svg)$/i.test(file) ? "?plain=1" : "";
    return `[${code(`${label}:${line}`)}](${webUrl}/blob/${head}/${file.split("/").map(encode).join("/")}${query}#${lines})`;
  };
}

/** `canSuggest` is whether the comment sits on exactly the lines that the fix replaces. */
export function explainFinding(
  { explanation, evidence, recommendation, fix }: Finding,
  link: Linker,
  canSuggest: boolean,
): string {
  // A suggestion is committed as it stands, so none is made of text that had to be altered for display.
  const isSuggestion = fix && canSuggest && printable(fix.replacement) === fix.replacement;
  const suggestion = fix?.replacement
    ? codeBlock([fix.replacement], "suggestion")
    : "```suggestion\n```";
  return [
    prose(explanation),
    evidence
      .slice(0, 5)
      .map((item) => `- ${link(item)} ${prose(item.note)}`)
      .join("\n"),
    recommendation && `**Fix:** ${prose(recommendation)}`,
    fix && (isSuggestion ? suggestion : codeBlock(fixAsDiff(fix), "diff")),
  ]
    .filter(Boolean)
    .join("\n\n");
}
