import type { Finding } from "@codelens/findings";
import type { Change, ChangedFile } from "@codelens/git";
import system from "../../../prompts/questions/diff.md";
import { readInput } from "../../input/read-input.js";
import type { SourceFile } from "../../input/source-file.js";
import { toChunks } from "../../reviewers/model/brief/chunks.js";
import { contextAllowance, renderChunks } from "../../reviewers/model/brief/render-chunks.js";
import { DEFAULT_LIMITS } from "../../reviewers/model/brief/size-limits.js";
import { reviewText } from "../../reviewers/text/text-reviewer.js";
import type { Settings } from "../../settings/settings.js";
import type { Subject } from "../ask/ask.js";

export interface DiffSubject extends Subject {
  change: Change;
  /** The files that a model may see, with their secrets removed. */
  shown: ChangedFile[];
  leftOut: { path: string; reason: string }[];
  /** What the built-in checks find, in the files left out too. */
  findings: readonly Finding[];
}

/** A change as one text, by the review's own triage. */
export async function diffSubject(change: Change, settings: Settings = {}): Promise<DiffSubject> {
  const input = await readInput(change, { settings });
  const { sources, excluded } = input;
  const visible: SourceFile[] = [];
  const leftOut: DiffSubject["leftOut"] = [];
  for (const { path, oldPath } of change.files) {
    const [source, status] = [sources.get(path), excluded.get(path)];
    const tellsSomething = status?.review === "static" && oldPath;
    if (source && (!status || tellsSomething)) visible.push(source);
    else leftOut.push({ path, reason: status?.reason ?? "" });
  }
  const chunks = toChunks(visible, {
    guidanceFor: () => [],
    snippets: new Map(),
    maxBytes: DEFAULT_LIMITS.chunk,
  });
  const listings = [
    ...renderChunks(chunks, settings.context === false ? 0 : contextAllowance(chunks)).texts,
    ...visible
      .filter(({ file }) => file.hunks.length === 0)
      .map(
        ({ file }) =>
          `FILE ${JSON.stringify(file.path)} (${file.status} from ${JSON.stringify(file.oldPath)}, with the same content)\n`,
      ),
    ...leftOut.map(({ path, reason }) => `NOT SHOWN ${JSON.stringify(path)} (${reason})\n`),
  ];
  return {
    system,
    context: listings.join("\n"),
    redact: input.redact,
    change,
    shown: visible.map(withoutSecrets),
    leftOut,
    findings: reviewText(input, settings).findings,
  };
}

function withoutSecrets(source: SourceFile): ChangedFile {
  const hunks = source.file.hunks.map(({ lines }) => ({
    lines: lines.map((line) => {
      const bom = line.text.startsWith("\uFEFF") ? "\uFEFF" : "";
      return {
        ...line,
        text: `${bom}${source.textOf(line)}${line.text.endsWith("\r") ? "\r" : ""}`,
      };
    }),
  }));
  return { ...source.file, hunks };
}
