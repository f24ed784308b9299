import { parseShard } from "@codelens/core/report";
import {
  type Environment,
  modelFromEnvironment,
  type RepositoryReviewOptions,
} from "@codelens/tools";
import { cachesIn } from "@codelens/tools/review";
import { homeFromEnvironment } from "@codelens/tools/settings";
import { withModelUrl } from "../flag-values.js";
import type { ReviewFlags } from "./review-flags.js";

export function toOptions(flags: ReviewFlags, env: Environment): RepositoryReviewOptions {
  const { base, staged, unstaged, commit, failOn, minSeverity, focus, maxTokens, thinking } = flags;
  const inCi = !/^(false|0|)$/i.test(env.CI ?? "");
  return {
    ...{ base, staged, unstaged, commit },
    settings: {
      failOn,
      minSeverity,
      focus,
      maxTokens,
      thinking,
      depth: flags.depth,
      context: flags.context,
      model: flags.model || undefined,
    },
    shard: flags.shard === undefined ? undefined : parseShard(flags.shard),
    lenses: flags.lenses ? { env } : undefined,
    baselineFile: flags.baseline,
    settingsFile: flags.config,
    settingsFrom: flags.settingsFrom ?? (inCi ? "base" : "worktree"),
    ...(flags.cache && cachesIn(homeFromEnvironment(env))),
    model: (settings) =>
      flags.model === false
        ? undefined
        : modelFromEnvironment(withModelUrl(env, flags.modelUrl), {
            model: flags.model || undefined,
            geminiModel: settings.model,
            thinking: settings.thinking,
            concurrency: flags.concurrency,
            timeoutMs: flags.timeout && flags.timeout * 1000,
          }),
  };
}
