import { text } from "node:stream/consumers";
import { type Report, review } from "@codelens/core";
import { withoutFindings } from "@codelens/core/report";
import { captureChange, InputError, type Selector } from "@codelens/git";
import { findUnpushed, type PushedRef } from "@codelens/git/repository";
import { type Environment, type RepositoryReviewOptions, reviewRepository } from "@codelens/tools";
import { loadRepositorySettings } from "@codelens/tools/review";
import { EXIT, warn } from "../../io/process.js";
import { withProgress } from "../../terminal/progress.js";
import { paragraph } from "../../terminal/style.js";
import { deliverReport, destinationOf } from "../review/deliver-report.js";
import { toOptions } from "../review/review-options.js";
import type { HookFlags, HookName } from "./hook-flags.js";

/** Reviews what is about to be committed or pushed. Any exit code but 0 stops git. */
export async function runHook(hook: HookName, flags: HookFlags, env: Environment): Promise<number> {
  const { repo, failOn, withModel } = flags;
  const { selectors, earlier } = await selectorsOfHook(hook, repo, env);
  if (selectors.length === 0) process.stdout.write("CodeLens: no new commits to review.\n");
  const modelOff = withModel ? undefined : "give the hook --with-model";
  let exitCode: number = EXIT.ok;
  async function deliver(report: Report) {
    const code = await deliverReport(report, await destinationOf({}, env), { repo }, env, modelOff);
    exitCode = Math.max(exitCode, code);
  }
  const options = {
    ...toOptions({ repo, failOn, cache: true, model: withModel ? undefined : false }, env),
    defaults: { failOn: "high" } as const,
  };
  const reports: Report[] = [];
  const reviewOf = (selector: Selector, reach: boolean) =>
    withProgress(env, !withModel, (signal, progress) =>
      reviewRepository(repo, {
        ...options,
        ...selector,
        reach,
        skipMerged: true,
        signal,
        onProgress: progress?.update,
      }),
    );
  for (const selector of selectors) {
    // Counting the changed code's users is half of a review's time, and only a full report shows them.
    let report = await reviewOf(selector, Boolean(withModel));
    if (!withModel && !hasNothingToShow(report)) report = await reviewOf(selector, true);
    reports.push(report);
    if (hasNothingToShow(report)) {
      const { change, summary } = report;
      process.stdout.write(`CodeLens, ${paragraph(`${change.description}: ${summary}`)}\n`);
    } else await deliver(report);
  }
  const removed = await findRemovedSecrets(repo, earlier, reports, options);
  for (const report of removed) await deliver(report);
  if (removed.length > 0)
    warn("A later commit removes that, but the history keeps it. Take it out with git rebase -i.");
  if (exitCode !== EXIT.ok) {
    const verb = hook.replace("pre-", "");
    const cause =
      exitCode === EXIT.failed ? "by the findings above" : "as the review is incomplete";
    warn(`The ${verb} is stopped ${cause}. To go ahead anyway, use git ${verb} --no-verify.`);
  }
  return exitCode;
}

const hasNothingToShow = ({ complete, findings, warnings, suppressed }: Report) =>
  complete && findings.length + warnings.length + suppressed.length === 0;

/** What a hook has to review. The pre-commit framework says so in variables, and git on stdin. */
async function selectorsOfHook(
  hook: HookName,
  folder: string,
  env: Environment,
): Promise<{ selectors: Selector[]; earlier: string[] }> {
  const { PRE_COMMIT_FROM_REF: from, PRE_COMMIT_TO_REF: to, PRE_COMMIT_LOCAL_BRANCH: branch } = env;
  if (hook === "pre-commit") {
    const selector = from && to ? { commit: `${from}..${to}` } : { staged: true };
    return { selectors: [selector], earlier: [] };
  }
  const refs =
    env.PRE_COMMIT || process.stdin.isTTY
      ? [{ local: to ?? branch ?? "HEAD", remote: from }]
      : readPushedRefs(await text(process.stdin));
  const { ranges, earlier } = await findUnpushed(folder, refs);
  return { selectors: ranges.map((commit) => ({ commit })), earlier };
}

/** Each line is `<local ref> <local id> <remote ref> <remote id>`. An id of zeros stands for none. */
function readPushedRefs(input: string): PushedRef[] {
  const lines = input.split("\n").filter((line) => line.trim());
  return lines.flatMap((line) => {
    const [, local, remote] = / ([0-9a-f]{40,64}) \S+ ([0-9a-f]{40,64})\s*$/.exec(line) ?? [];
    if (!local || !remote) {
      throw InputError.usage(
        "Standard input is not what git gives a pre-push hook. To review by hand, use codelens review.",
      );
    }
    return /^0+$/.test(local) ? [] : [{ local, ...(!/^0+$/.test(remote) && { remote }) }];
  });
}

/** A first push may hold a whole history. */
const MAX_COMMITS = 50;

/**
 * A secret that a later commit removes is not in the range's diff, but is still pushed. Gives a report
 * for each of the `commits` that adds one, except in files where the `ranges` report a secret too.
 */
async function findRemovedSecrets(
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

/** Finding secrets needs neither the graph nor a model. */
async function checkCommit(folder: string, commit: string, options: RepositoryReviewOptions) {
  try {
    const change = await captureChange(folder, { commit });
    const { settings, baseline } = await loadRepositorySettings(folder, change, options);
    const failOn = options.settings?.failOn ?? settings.failOn ?? options.defaults?.failOn;
    return await review(change, { settings: { ...settings, failOn }, baseline });
  } catch (error) {
    // A later commit cannot fix this one's settings, so the error must not block the push.
    if (!(error instanceof InputError)) throw error;
    warn(`Commit ${commit.slice(0, 8)} was not searched for secrets. ${error.message}`);
    return undefined;
  }
}
