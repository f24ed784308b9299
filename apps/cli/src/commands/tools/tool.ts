import { resolve } from "node:path";
import { InputError } from "@codelens/git";
import { findRepositoryRoot } from "@codelens/git/repository";
import {
  callTool,
  createRuntime,
  createSession,
  failedOutcome,
  type Outcome,
  selectDiff,
  TOOLS,
} from "@codelens/tools/catalogue";
import { type Environment, readToolSettings } from "@codelens/tools/settings";
import { EXIT } from "../../io/exit-codes.js";
import { interruptibly } from "../../io/interrupt.js";
import { jsonText } from "../../io/json-text.js";
import { warn } from "../../io/report-error.js";
import { renderBlocks } from "../../terminal/block-view.js";
import { startProgress } from "../../terminal/progress.js";
import { paragraph, styleFor } from "../../terminal/style.js";
import { withModelUrl } from "../model-url.js";
import { printGraphOutcome } from "./graph.js";
import { argumentsOf } from "./tool-arguments.js";
import type { ToolInvocation } from "./tool-flags.js";

export async function runTool(
  invocation: ToolInvocation,
  env: Environment,
  version: string,
): Promise<number> {
  const { tool, selector, flags } = invocation;
  const isGraph = tool.toolset === "graph";
  // The index finds its own root.
  const root = (!isGraph && findRepositoryRoot(flags.repo)) || resolve(flags.repo);
  const { settings, warnings } = readToolSettings(
    typeof flags.model === "string"
      ? { ...env, GEMINI_MODEL: flags.model, CODELENS_MODEL_NAME: flags.model }
      : env,
  );
  for (const warning of warnings) warn(warning);
  const tools = TOOLS.map(({ name }) => name);
  const session = createSession(
    createRuntime({
      env: withModelUrl(env, flags.modelUrl),
      settings,
      version,
      startedAt: new Date(),
      tools,
    }),
  );
  const args = await argumentsOf(invocation);

  if (
    selector &&
    args.diff !== undefined &&
    Object.values(selector).some((value) => value !== undefined)
  ) {
    throw new InputError("usage", "Give a patch or a selector such as --staged, and not both.");
  }
  const progress = flags.quiet ? undefined : await startProgress(env);
  const outcome = await interruptibly(async (signal) => {
    let selected = {};
    if (selector && args.diff === undefined) {
      try {
        const diff = await selectDiff(tool, session, root, selector);
        for (const warning of diff.warnings) warn(warning);
        selected = diff.args;
      } catch (error) {
        return failedOutcome(tool, error);
      }
    }
    return callTool(tool, { ...selected, ...args }, session, {
      signal,
      roots: async () => [root],
      onProgress: ({ message }) => progress?.say(paragraph(message)),
      onLog: (_level, message) => warn(paragraph(message)),
    });
  }).finally(() => {
    progress?.stop();
    return session.runtime.indexes.close();
  });

  if (outcome.error) warn(outcome.error.message);
  if (isGraph) return printGraphOutcome(invocation, outcome, env);
  if (flags.format === "json" || outcome.error?.result) {
    const isForPeople = flags.format !== "json" && outcome.error?.code === "E_INPUT_TOO_LARGE";
    if (!isForPeople) process.stdout.write(jsonText(outcome.data));
  } else if (!outcome.error) {
    process.stdout.write(renderBlocks(outcome.blocks(), await styleFor(process.stdout, env)));
  }
  return exitCodeOf(outcome);
}

function exitCodeOf({ error, complete }: Outcome): number {
  if (!error) return complete ? EXIT.ok : EXIT.incomplete;
  if (error.code === "E_NO_CHANGES") return EXIT.ok;
  if (error.result && "exitCode" in error.result && error.result.exitCode === 1) return EXIT.failed;
  return error.isBadInput ? EXIT.badInput : EXIT.incomplete;
}
