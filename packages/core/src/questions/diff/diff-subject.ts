import type { Finding } from "@codelens/findings";
import type { Change, ChangedFile } from "@codelens/git";
import system from "../../../prompts/questions/diff.md";
import { lineAt } from "../../input/lines.js";
import { prepare } from "../../input/read-input.js";
import type { SourceFile } from "../../input/source-file.js";
import { toParts } from "../../reviewers/model/brief/chunks.js";
import { contextAllowance, renderParts } from "../../reviewers/model/brief/render-chunks.js";
import { AMPLE_ROOM } from "../../reviewers/model/brief/size-limits.js";
import { runChecks } from "../../reviewers/text/text-reviewer.js";
import type { Settings } from "../../settings/settings.js";
import type { Subject } from "../ask/ask.js";

export interface DiffSubject extends Subject {
  change: Change;
  /** The files that a model may see, with their secrets removed. */
  shown: ChangedFile[];
  leftOut: { path: string; reason: string }[];
  /** What the built-in checks find, in the files left out too. */
  findings: Finding[];
}

/** A change as one text, by the review's own triage. */
export async function diffSubject(change: Change, settings: Settings = {}): Promise<DiffSubject> {
  const prepared = await prepare(change, { settings });
  const { sources, verdicts } = prepared;
  const visible: SourceFile[] = [];
  const leftOut: DiffSubject["leftOut"] = [];
  for (const { path, oldPath } of change.files) {
    const [source, verdict] = [sources.byPath.get(path), verdicts.get(path)];
    const tellsSomething = verdict?.review === "static" && oldPath;
    if (source && (!verdict || tellsSomething)) visible.push(source);
    else leftOut.push({ path, reason: verdict?.reason ?? "" });
  }
  const parts = toParts(visible, {
    guidanceFor: () => [],
    snippets: new Map(),
    maxBytes: AMPLE_ROOM.part,
  });
  const listings = [
    ...renderParts(parts, settings.context === false ? 0 : contextAllowance(parts)).texts,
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
    redact: sources.redact,
    change,
    shown: visible.map(withoutSecrets),
    leftOut,
    findings: runChecks(prepared, settings),
  };
}

function withoutSecrets({ file, code, oldCode }: SourceFile): ChangedFile {
  const hunks = file.hunks.map(({ lines }) => ({
    lines: lines.map((line) => {
      const text =
        line.kind === "removed" ? lineAt(oldCode, line.oldLine) : lineAt(code, line.newLine);
      const bom = line.text.startsWith("\uFEFF") ? "\uFEFF" : "";
      return { ...line, text: `${bom}${text ?? ""}${line.text.endsWith("\r") ? "\r" : ""}` };
    }),
  }));
  return { ...file, hunks };
}
