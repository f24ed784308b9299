import type { Report } from "@codelens/core";
import { type Environment, reviewRepository } from "@codelens/tools";
import type { HookName } from "../../git-hooks/block.js";
import { findRemovedSecrets } from "../../git-hooks/removed-secrets.js";
import { selectorsOfHook } from "../../git-hooks/selectors.js";
import { EXIT } from "../../io/exit-codes.js";
import { interruptibly } from "../../io/interrupt.js";
import { warn } from "../../io/report-error.js";
import { startProgress } from "../../terminal/progress.js";
import { paragraph } from "../../terminal/style.js";
import { deliverReport, destinationOf } from "../review/deliver-report.js";
import { toOptions } from "../review/review-options.js";
import type { HookFlags } from "./hook-flags.js";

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
  for (const selector of selectors) {
    const progress = withModel ? await startProgress(env) : undefined;
    const report = await interruptibly((signal) =>
      reviewRepository(repo, {
        ...options,
        ...selector,
        skipMerged: true,
        signal,
        onProgress: progress?.update,
      }),
    ).finally(() => progress?.stop());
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
