import type { Finding } from "@codelens/core";
import { toProblems } from "@codelens/core/report";
import type { ChangedFile } from "@codelens/git";
import type { Topic } from "../comments/finding-text.js";
import type { CodeIndex } from "../memory/code-fingerprints.js";
import { anchorFinder } from "./anchors.js";
import { tagOf } from "./history.js";

/** Each finding, except that all that one edit breaks is told once, at that edit. */
export function toTopics(
  findings: readonly Finding[],
  files: readonly ChangedFile[],
  code: CodeIndex,
): Topic[] {
  const anchors = anchorFinder(files);
  return toProblems(findings).map(({ findings: inOrder }): Topic => {
    const [first, ...others] = inOrder;
    const { cause, title, inDiff, source } = first;
    const tag = tagOf(first, code);
    const atCause = cause && anchors.ofCause(cause);
    // A lone break in the diff keeps its own line, where its fix can be a suggestion.
    if (!cause || source === "model" || (inDiff && others.length === 0))
      return { findings: [first], tag, title, anchor: anchors.ofFinding(first) ?? atCause };
    return {
      findings: inOrder,
      tag: { ...tag, fingerprint: cause.id, isCause: true },
      title: cause.title,
      anchor: atCause ?? inOrder.map(anchors.ofFinding).find(Boolean),
    };
  });
}
