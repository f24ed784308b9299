import { type Finding, type GraphEvidence, listSome, type Reach } from "@codelens/findings";
import { diffLines } from "../../input/lines.js";
import { type ReviewInput, readInput } from "../../input/read-input.js";
import { reviewGraph } from "../../reviewers/graph-reviewer.js";
import { relatedWithin } from "../../reviewers/model/brief/render-chunks.js";
import { quotedSection } from "../../reviewers/model/context/guidance.js";
import { gatherSnippets } from "../../reviewers/model/context/snippets.js";
import type { Settings } from "../../settings/settings.js";
import type { DiffSubject } from "./diff-subject.js";

const MAX_FINDINGS = 30;
const MAX_RELATED_BYTES = 12_000;

/** The subject with the evidence that a review gets: related code, and what the graph found. */
export async function withGraph(
  subject: DiffSubject,
  graph: GraphEvidence,
  settings: Settings = {},
): Promise<DiffSubject> {
  const input = await readInput(subject.change, { settings });
  const snippets = await gatherSnippets(input, graph.related ?? []);
  const listed = subject.shown.map((file) => ({
    path: file.path,
    lines: diffLines(file),
    snippets: snippets.get(file.path) ?? [],
  }));
  const { findings } = await reviewGraph(input, graph);
  const sections = [
    subject.context,
    ...relatedWithin(listed, MAX_RELATED_BYTES).map(({ text }) => text),
    ...graphSection(input, findings, graph.reach),
  ];
  return { ...subject, context: sections.join("\n") };
}

/** Nothing is told of a file that may not be sent. */
function graphSection(
  { files, redact, excluded }: ReviewInput,
  findings: readonly Finding[],
  reach?: Reach,
): string[] {
  const isSkipped = (path: string) => (excluded.get(path)?.review ?? "static") !== "static";
  const found = findings
    .filter(({ file }) => (excluded.has(file) ? !isSkipped(file) : files.sendable(file)))
    .filter(({ evidence }) => !evidence.some(({ file }) => isSkipped(file)))
    .map(({ rule, file, line, title, explanation, evidence }) =>
      [`${rule} at ${file}:${line}: ${title}.`, explanation, ...evidence.map((e) => e.note)].join(
        " ",
      ),
    );
  const used = (reach?.symbols ?? [])
    .filter(({ file }) => !isSkipped(file))
    .map(({ name, file, users }) => {
      const places = users.map((user) => `${user.file}:${user.line}`);
      return `${name} of ${file} is used at ${listSome(places, 8)}.`;
    });
  const more = found.length > MAX_FINDINGS ? [`And ${found.length - MAX_FINDINGS} more.`] : [];
  const lines = [...found.slice(0, MAX_FINDINGS), ...more, ...used];
  return lines.length > 0 ? [quotedSection("GRAPH", redact(lines.join("\n")))] : [];
}
