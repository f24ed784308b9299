import { type Report, review } from "@codelens/core";
import { withoutFindings } from "@codelens/core/report";
import { captureChange, InputError } from "@codelens/git";
import type { RepositoryReviewOptions } from "@codelens/tools";
import { loadRepositorySettings } from "@codelens/tools/review";
import { warn } from "../io/report-error.js";

/** A first push may hold a whole history. */
const MAX_COMMITS = 50;

/**
 * A secret that a later commit removes is in no range's change, and is pushed all the same. Gives a
 * report for each of the `commits` that adds one, apart from the files where the `ranges` show one too.
 */
export async function findRemovedSecrets(
  folder: string,
  commits: string[],
  ranges: Report[],
  options: RepositoryReviewOptions,
): Promise<Report[]> {
  const known = new Set(
    ranges
      .flatMap(({ findings, suppressed }) => [...findings, ...suppressed])
      .flatMap(({ rule, file }) => (rule === "secret" ? [file] : [])),
  );
  if (commits.length > MAX_COMMITS)
    warn(
      `Only the newest ${MAX_COMMITS} commits are searched for secrets that were removed again.`,
    );
  const reports: Report[] = [];
  for (const commit of commits.slice(0, MAX_COMMITS)) {
    const report = await checkCommit(folder, commit, options);
    if (!report) continue;
    const secrets = withoutFindings(
      report,
      ({ rule, file }) => rule !== "secret" || known.has(file),
    );
    if (secrets.findings.length > 0) reports.push(secrets);
  }
  return reports;
}

/** With neither the graph nor a model, which have no say about secrets. */
async function checkCommit(folder: string, commit: string, options: RepositoryReviewOptions) {
  try {
    const change = await captureChange(folder, { commit });
    const { settings, baseline } = await loadRepositorySettings(folder, change, options);
    const failOn = options.settings?.failOn ?? settings.failOn ?? options.defaults?.failOn;
    return await review(change, { settings: { ...settings, failOn }, baseline });
  } catch (error) {
    // No later commit can mend what is wrong with this one, so it must not stop the push.
    if (!(error instanceof InputError)) throw error;
    warn(`Commit ${commit.slice(0, 8)} was not searched for secrets. ${error.message}`);
    return undefined;
  }
}
