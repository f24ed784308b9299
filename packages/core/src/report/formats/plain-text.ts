import { describeUnchecked, type Finding, listSome, type Unchecked } from "@codelens/findings";
import type { Gap } from "../../reviewers/result.js";
import { describeGap } from "../wording.js";

/** A finding as one message, for formats that have a single field for it. */
export function findingMessage(finding: Finding): string[] {
  const { title, explanation, recommendation, evidence } = finding;
  const cited = evidence.map(({ file, line, note }) => `${file}:${line}: ${note}`);
  return [title, explanation, recommendation, ...cited].filter(Boolean);
}

const nameMany = (paths: string[]) => listSome(paths, 20);

export const gapMessage = (gap: Gap) => `Incomplete review. ${describeGap(gap, nameMany)}`;

export const uncheckedMessage = (entry: Unchecked) => describeUnchecked(entry, nameMany);
