import type { ChangedFile } from "@codelens/git";
import { isProse, isSourceCode, isTest } from "@codelens/git/paths";
import { sensitiveArea } from "./file-risk.js";

/** Orders files for review. What a file is outweighs how much of it changed. */
export function fileRisk({ path, status, additions, deletions }: ChangedFile): number {
  const size = Math.min(9, Math.log2(1 + additions + deletions));
  if (isProse(path)) return size;
  // A sweep of dead code must not crowd out the code that stays.
  if (isTest(path) || (status === "deleted" && !sensitiveArea(path))) return 10 + size;
  return (isSourceCode(path) ? 30 : 20) + (sensitiveArea(path)?.points ?? 0) + size;
}
