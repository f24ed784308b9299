import type { Finding, Fix } from "@codelens/core";
import { markdown } from "@codelens/core/formats";
import { codeAt, fixAsDiff, placesOf, printable } from "@codelens/core/report";
import { count } from "@codelens/findings";
import type { Anchor, Dialect } from "../contract/forge.js";
import { type Tag, tagMarker } from "../memory/markers.js";

const { prose, code, codeBlock, folded } = markdown;

const MAX_LABEL_CHARS = 60;
const MAX_PLACES = 30;
const MAX_FIXES = 10;
/** A longer fix is left out, so that no comment nears a forge's limit. */
const MAX_FIX_CHARS = 20_000;

export const BADGES = {
  critical: "🟣 Critical",
  high: "🔴 High",
  medium: "🟠 Medium",
  low: "🔵 Low",
};

/** What one comment is about: a finding, or all that one edit breaks. */
export interface Topic {
  /** The most severe first. */
  findings: [Finding, ...Finding[]];
  title: string;
  tag: Tag;
  /** Absent where the diff has no line for it. */
  anchor?: Anchor;
}

/** Makes a link to lines at the commit reviewed. */
export type Linker = (place: { file: string; line: number; endLine?: number }) => string;

export function linker(dialect: Dialect, repositoryUrl: string, head: string): Linker {
  return ({ file, line, endLine }) => {
    const label =
      file.length > MAX_LABEL_CHARS
        ? `…${file.slice(-MAX_LABEL_CHARS).replace(/^[^/]*(?=\/)/, "")}`
        : file;
    return `[${code(`${label}:${line}`)}](${repositoryUrl}/${dialect.linesPath(head, encodePath(file), line, endLine)})`;
  };
}

/** Safe inside a Markdown link. */
export function encodePath(path: string): string {
  const encode = (name: string) => encodeURIComponent(Buffer.from(name).toString());
  return path.split("/").map(encode).join("/").replaceAll("(", "%28").replaceAll(")", "%29");
}

export function findingComment(topic: Topic, link: Linker, dialect: Dialect): string {
  const {
    findings: [finding],
    title,
    tag,
    anchor,
  } = topic;
  const { fix, inDiff } = finding;
  const isOnItsLines = inDiff && !tag.isCause && anchor?.side === "new";
  const body = [
    `${tagMarker(tag)}\n**${BADGES[tag.severity]}: ${prose(title)}**`,
    !inDiff && !tag.isCause && `This is at ${link(finding)}, outside the diff.`,
    explainTopic(topic, link, fix && isOnItsLines ? suggestionOf(fix, anchor, dialect) : undefined),
    `<sub>CodeLens · ${prose(tag.rule)} · ${code(tag.fingerprint.slice(0, 8))} · To dismiss it, say why and resolve the thread.</sub>`,
  ]
    .filter(Boolean)
    .join("\n\n");
  return dialect.escape?.(body) ?? body;
}

/** A suggestion is committed as it stands, so none is made of text that must be altered for display. */
function suggestionOf(fix: Fix, anchor: Anchor, dialect: Dialect): string | undefined {
  const { replacement } = fix;
  const kind = dialect.suggestion(fix, anchor);
  if (!kind || printable(dialect.escape?.(replacement) ?? replacement) !== replacement)
    return undefined;
  return replacement ? codeBlock([replacement], kind) : `\`\`\`${kind}\n\`\`\``;
}

export function explainTopic({ findings, tag }: Topic, link: Linker, suggestion?: string): string {
  const [{ explanation, evidence, recommendation, fix }] = findings;
  const parts = tag.isCause
    ? explainBreaks(findings, link)
    : [
        prose(explanation),
        evidence
          .slice(0, 5)
          .map((item) => `- ${link(item)} ${prose(item.note)}`)
          .join("\n"),
        recommendation && `**Fix:** ${prose(recommendation)}`,
        isShort(fix, MAX_FIX_CHARS) && (suggestion ?? codeBlock(fixAsDiff(fix), "diff")),
      ];
  return parts.filter(Boolean).join("\n\n");
}

function explainBreaks(findings: Topic["findings"], link: Linker) {
  const [{ explanation, recommendation, rule }] = findings;
  const further = placesOf(findings).slice(findings.length);
  const all = [
    ...findings.map(
      (finding) =>
        `- ${link(finding)} ${(finding.rule === rule && shortCodeAt(finding)) || prose(finding.title)}`,
    ),
    ...further.map((place) => `- ${link(place)}`),
  ];
  const places = all.slice(0, MAX_PLACES);
  // It is not known which of the further places are in the diff.
  const outside = further.length > 0 ? 0 : findings.filter(({ inDiff }) => !inDiff).length;
  const more = all.length - places.length;
  const fixes = findings
    .flatMap(({ fix, ...place }) =>
      isShort(fix, MAX_FIX_CHARS / MAX_FIXES)
        ? `${link(place)}\n\n${codeBlock(fixAsDiff(fix), "diff")}`
        : [],
    )
    .slice(0, MAX_FIXES);
  return [
    `This affects ${count(all.length, "place")}${outside > 0 ? `, ${outside === findings.length ? "" : `${outside} of them `}outside the diff` : ""}:`,
    [...places, ...(more > 0 ? [`- and ${more} more`] : [])].join("\n"),
    findings.length === 1 && prose(explanation),
    recommendation && `**Fix:** ${prose(recommendation)}`,
    folded(count(fixes.length, "edit"), fixes, "\n\n"),
  ];
}

/** Its line of code, unless that is withheld or long. */
function shortCodeAt(finding: Finding): string | undefined {
  const text = codeAt(finding);
  return text && text.length <= 120 ? code(text) : undefined;
}

const isShort = (fix: Fix | undefined, most: number): fix is Fix =>
  fix !== undefined && fix.original.length + fix.replacement.length <= most;
