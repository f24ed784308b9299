import type { Environment } from "@codelens/tools/settings";
import { Command } from "commander";
import {
  defineEval,
  defineEvalAnswer,
  defineEvalCases,
  defineEvalReview,
  type EvalAnswerFlags,
  type EvalCasesFlags,
  type EvalFlags,
  type EvalReviewFlags,
} from "./commands/eval/eval-flags.js";
import { expandPaths } from "./commands/expand-paths.js";
import {
  type BaselineFlags,
  defineBaseline,
  defineFix,
  type FixFlags,
} from "./commands/findings/findings-flags.js";
import { defineHook } from "./commands/hook/hook-flags.js";
import {
  type BriefFlags,
  defineBrief,
  defineMerge,
  defineReview,
  defineSubmit,
  type MergeFlags,
  type ReviewFlags,
  type SubmitFlags,
} from "./commands/review/review-flags.js";
import {
  type DoctorFlags,
  defineDoctor,
  defineInit,
  defineInstall,
  definePrintConfig,
  defineUninstall,
  defineUpgrade,
  type InitFlags,
  type InstallFlags,
} from "./commands/set-up/set-up-flags.js";
import { formatProgramHelp } from "./help.js";
import { EXIT } from "./io/process.js";

/** Every command and its flags. A command's code loads only when it runs. `typed` is the first argument. */
export async function createProgram(env: Environment, version: string, typed?: string) {
  let exitCode: number = EXIT.ok;
  const program = new Command("codelens")
    .description(
      "Code review that sees what a diff does not show, and checks every finding against the code. It works with no key, with Gemini or another model, or with your coding agent.",
    )
    .version(version, "-v, --version")
    .option("--check-install", "test SQLite and each grammar")
    .option("--smoke", "load every tool, and list their names")
    .hook("preAction", (_, command) => expandPaths(command))
    .enablePositionalOptions()
    .showHelpAfterError("Add --help to see the options.")
    .exitOverride();
  defineReview(program).action(async (paths: string[], flags: ReviewFlags) => {
    exitCode = await (await import("./commands/review/review.js")).runReview(paths, flags, env);
  });
  defineBrief(program).action(async (paths: string[], flags: BriefFlags) => {
    exitCode = await (await import("./commands/review/agent-mode.js")).runBrief(paths, flags, env);
  });
  defineSubmit(program).action(async (file: string, flags: SubmitFlags) => {
    exitCode = await (await import("./commands/review/agent-mode.js")).runSubmit(file, flags, env);
  });
  defineMerge(program).action(async (paths: string[], flags: MergeFlags) => {
    exitCode = await (await import("./commands/review/merge.js")).runMerge(paths, flags, env);
  });
  defineFix(program).action(async (flags: FixFlags) => {
    exitCode = await (await import("./commands/findings/findings.js")).runFix(flags, env);
  });
  defineBaseline(program).action(async (flags: BaselineFlags) => {
    exitCode = await (await import("./commands/findings/findings.js")).runBaseline(flags, env);
  });
  defineInit(program).action(async (flags: InitFlags) => {
    exitCode = await (await import("./commands/set-up/init.js")).runInit(flags, env);
  });
  defineDoctor(program).action(async (flags: DoctorFlags) => {
    exitCode = await (await import("./commands/set-up/doctor.js")).runDoctor(flags, env, version);
  });
  defineHook(program, async (action, named, flags) => {
    const hook = named ?? "pre-commit";
    if (action === "run") {
      exitCode = await (await import("./commands/hook/hook-run.js")).runHook(hook, flags, env);
      return;
    }
    const { runHookInstall, runHookUninstall } = await import("./commands/hook/hook.js");
    exitCode = await (action === "install"
      ? runHookInstall(hook, flags)
      : runHookUninstall(named, flags));
  });
  const evaluation = defineEval(program).action(async (repo: string, flags: EvalFlags) => {
    exitCode = await (await import("./commands/eval/eval.js")).runEval(repo, flags, env);
  });
  defineEvalReview(evaluation).action(async (cases: string | undefined, flags: EvalReviewFlags) => {
    const { runEvalReview } = await import("./commands/eval/eval.js");
    exitCode = await runEvalReview(cases, flags, env, version);
  });
  defineEvalAnswer(evaluation).action(async (folder: string, flags: EvalAnswerFlags) => {
    exitCode = await (await import("./commands/eval/answer.js")).runEvalAnswer(folder, flags);
  });
  defineEvalCases(evaluation).action(async (repos: string[], flags: EvalCasesFlags) => {
    exitCode = await (await import("./commands/eval/eval.js")).runEvalCases(repos, flags);
  });
  defineInstall(program).action(async (flags: InstallFlags) => {
    const { runSetUp } = await import("./commands/set-up/install.js");
    exitCode = await runSetUp(flags.refresh ? "refresh" : "install", flags, env);
  });
  defineUninstall(program).action(async (flags: InstallFlags) => {
    const { runSetUp } = await import("./commands/set-up/install.js");
    exitCode = await runSetUp("uninstall", flags, env);
  });
  definePrintConfig(program).action(
    async (host: string, command: string | undefined, flags: InstallFlags) => {
      const { runPrintConfig } = await import("./commands/set-up/install.js");
      exitCode = await runPrintConfig(host, { ...flags, command }, env);
    },
  );
  defineUpgrade(program).action(async (flags: { check?: boolean }) => {
    exitCode = (await import("./commands/set-up/upgrade.js")).runUpgrade(flags, version);
  });
  program
    .command("nudge", { hidden: true })
    .action(async () => (await import("./commands/set-up/nudge.js")).runNudge(env));
  // The catalogue takes longer to load than a review with no model takes to run.
  if (!program.commands.some((command) => command.name() === typed)) {
    const { defineTools } = await import("./commands/tools/tool-flags.js");
    defineTools(program, typed, async (invocation) => {
      const { runTool } = await import("./commands/tools/tool.js");
      exitCode = await runTool(invocation, env, version);
    });
  }
  program
    .command("version")
    .description("print the version")
    .action(() => void process.stdout.write(`${version}\n`));
  // Last, since a command takes the settings that its parent has when it is added.
  program.configureHelp({ formatHelp: formatProgramHelp });
  return { program, exitCode: () => exitCode };
}
