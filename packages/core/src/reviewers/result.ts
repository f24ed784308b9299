import type { GraphEvidence } from "@codelens/findings";
import { isSourceCode } from "@codelens/git/paths";
import { pathMatcher } from "../input/globs.js";
import type { Prepared } from "../input/read-input.js";
import type { ReviewOptions } from "../options.js";
import type { Gap, Report } from "../report/report.js";

/** What the built-in checks do not cover, and where they could not finish. */
export function checkCoverage(
  prepared: Prepared,
  { graph = withoutGraph(prepared), settings }: ReviewOptions,
): Pick<Report, "gaps" | "unchecked"> {
  const { change, verdicts, sources } = prepared;
  const isIgnored = pathMatcher(settings?.ignore ?? []);
  const submodules = {
    check: "all",
    files: change.files.flatMap(({ path, kind }) => (kind === "submodule" ? path : [])),
    reason: "A submodule is a repository of its own. Run CodeLens inside it.",
  };
  /** The report names a skipped file as such, and the settings' owner wants no word of an ignored one. */
  const isListed = (path: string) => verdicts.get(path)?.review !== "skipped";
  const narrow = <T extends { files: readonly string[]; reason: string }>(
    entries: readonly T[] = [],
    isKept: (path: string) => boolean = () => true,
  ) =>
    entries.flatMap((entry) => {
      const files = entry.files.filter((path) => !isIgnored(path) && isKept(path));
      return files.length > 0 ? { ...entry, files, reason: sources.redact(entry.reason) } : [];
    });
  return {
    gaps: narrow(graph.gaps).map(({ reason, files }): Gap => ({ cause: "check", reason, files })),
    unchecked: [...narrow(graph.unchecked, isListed), ...narrow([submodules])],
  };
}

function withoutGraph({ change }: Prepared): GraphEvidence {
  const files = change.files.flatMap(({ path, oldPath = path, status }) =>
    status !== "added" && isSourceCode(oldPath) ? path : [],
  );
  return {
    unchecked: [{ check: "broken-reference", files, reason: "The review has no code graph." }],
  };
}
