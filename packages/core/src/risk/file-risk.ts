import type { ChangedFile } from "@codelens/git";
import { isProse, isSourceCode, isTest } from "../triage/path-kinds.js";
import { sensitiveArea } from "./sensitive-areas.js";

/** Orders files for review. What a file is outweighs how much of it changed. */
export function fileRisk({ path, additions, deletions }: ChangedFile): number {
  const size = Math.min(9, Math.log2(1 + additions + deletions));
  if (isProse(path)) return size;
  if (isTest(path)) return 10 + size;
  return (isSourceCode(path) ? 30 : 20) + (sensitiveArea(path)?.points ?? 0) + size;
}
