import type { Finding, Fix } from "@codelens/findings";
import { uniqueBy } from "@codelens/findings/lists";
import type {
  Location,
  Log,
  Notification,
  ReportingDescriptor,
  Result,
  Fix as SarifFix,
} from "sarif";
import type { Report } from "../report.js";
import { stringify } from "./json.js";
import { findingMessage, noticesOf } from "./plain-text.js";

const LEVELS = { critical: "error", high: "error", medium: "warning", low: "note" } as const;

const ORIGINS = {
  static: "found by a check of the changed text",
  graph: "found by following the change through the code that uses it",
  model: "reported by a language model, and checked against the code that it quotes",
  analyzer: "reported by another analyzer",
} as const;

/** GitHub refuses a whole file that has more. */
const MAX_RESULTS = 25_000;

/** SARIF 2.1.0. An incomplete review is an invocation that did not succeed. */
export function toSarif(report: Report): string {
  const findings = report.findings.slice(0, MAX_RESULTS);
  const rules = uniqueBy(findings, ({ rule }) => rule);
  const ruleIndexes = new Map(rules.map(({ rule }, index) => [rule, index]));
  const isCut = findings.length < report.findings.length;
  const cut = `Only the ${MAX_RESULTS} most severe of ${report.findings.length} findings are listed. The JSON report has them all.`;
  const { gaps, suppressed, unchecked } = noticesOf(report);
  const notify = (level: Notification.level, ...texts: string[]) =>
    texts.map((text): Notification => ({ level, message: message(text) }));
  const notifications = [
    ...notify("error", ...(isCut ? [cut] : []), ...gaps.map(({ text }) => text)),
    ...notify("warning", ...unchecked.map(({ text }) => text), ...report.warnings),
    // GitHub opens an alert even for a result that is marked as suppressed.
    ...suppressed.flatMap(({ text }) => notify("note", text)),
    ...notify("note", `Reviewed ${report.change.description}.`, report.summary),
  ];
  const log: Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "CodeLens", rules: rules.map(toRule) } },
        invocations: [
          {
            executionSuccessful: report.complete && !isCut,
            toolExecutionNotifications: notifications,
          },
        ],
        results: findings.map((finding) => toResult(finding, ruleIndexes.get(finding.rule))),
        properties: { complete: report.complete, risk: report.risk, usage: report.usage },
      },
    ],
  };
  return stringify(log);
}

/** GitHub requires all three texts. */
function toRule({ rule: id, source }: Finding): ReportingDescriptor {
  const name = id.replaceAll("-", " ").replace(/^./, (letter) => letter.toUpperCase());
  const isSecurity = id === "secret" || id === "security";
  return {
    id,
    shortDescription: { text: name },
    fullDescription: { text: `${name}, ${ORIGINS[source]}.` },
    help: {
      text: `Each result says what fails and what to change. To accept one, put a comment with "codelens-ignore: ${id}" on its line.`,
    },
    ...(isSecurity && { properties: { tags: ["security"] } }),
  };
}

function toResult(finding: Finding, ruleIndex: number | undefined): Result {
  const { rule, severity, file, line, endLine, fingerprint, evidence, fix } = finding;
  const related = evidence.map((item, id) => ({
    id,
    ...location(item.file, item.line),
    message: message(item.note),
  }));
  const { text } = message(findingMessage({ ...finding, evidence: [] }).join("\n\n"));
  // GitHub shows a related location only where the message links to it.
  const links = evidence.map(({ file, line, note }, id) => {
    const place = withoutPlaceholders(escapeBrackets(`${file}:${line}`));
    return `[${place}](${id}): ${message(note).text}`;
  });
  return {
    ruleId: rule,
    ruleIndex,
    level: LEVELS[severity],
    message: { text: [text, ...links].join("\n\n") },
    locations: [location(file, line, endLine)],
    ...(related.length > 0 && { relatedLocations: related }),
    // GitHub reads only the first.
    partialFingerprints: { primaryLocationLineHash: fingerprint, "codelens/v1": fingerprint },
    ...(fix && { fixes: [toFix(file, fix)] }),
    properties: { severity, source: finding.source, inDiff: finding.inDiff },
  };
}

function toFix(file: string, { line, endLine, replacement }: Fix): SarifFix {
  // A region without columns stops short of its last newline, which a deletion has to take too.
  const change = replacement
    ? { deletedRegion: { startLine: line, endLine }, insertedContent: { text: replacement } }
    : { deletedRegion: { startLine: line, startColumn: 1, endLine: endLine + 1, endColumn: 1 } };
  return { artifactChanges: [{ artifactLocation: artifact(file), replacements: [change] }] };
}

function location(file: string, startLine: number, endLine = startLine): Location {
  return { physicalLocation: { artifactLocation: artifact(file), region: { startLine, endLine } } };
}

function artifact(path: string) {
  const wellFormed = Buffer.from(path).toString();
  return { uri: wellFormed.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
}

/** In a SARIF message, `[a](b)` makes a link and braces make a placeholder. */
function message(text: string) {
  return { text: withoutPlaceholders(text.includes("](") ? escapeBrackets(text) : text) };
}

const escapeBrackets = (text: string) => text.replace(/[[\]\\]/g, "\\$&");

const withoutPlaceholders = (text: string) => text.replace(/[{}]/g, "$&$&");
