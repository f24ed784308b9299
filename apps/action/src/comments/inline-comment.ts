import type { Finding } from "@codelens/core";
import { markdown } from "@codelens/core/formats";
import type { Anchor } from "../pull-request/anchors.js";
import { BADGES, explainFinding, type Linker } from "./finding-text.js";
import { type Tag, tagMarker } from "./markers.js";

export function inlineComment(finding: Finding, { line, endLine }: Anchor, tag: Tag, link: Linker) {
  const { fix, severity, title, rule } = finding;
  const body = [
    `${tagMarker(tag)}\n**${BADGES[severity]}: ${markdown.prose(title)}**`,
    explainFinding(finding, link, fix?.line === line && fix.endLine === endLine),
    `<sub>CodeLens · ${markdown.prose(rule)} · Resolve this thread to dismiss it.</sub>`,
  ].join("\n\n");
  const range = endLine > line && { start_line: line, start_side: "RIGHT" };
  return { path: finding.file, side: "RIGHT", line: endLine, ...range, body };
}
