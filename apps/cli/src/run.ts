import { placeholderWarnings, takeEnvironment } from "@codelens/tools/settings";
import { CommanderError } from "commander";
import { EVAL_EXIT } from "./commands/eval/eval-flags.js";
import { EXIT, reportError, warn } from "./io/process.js";
import { createProgram } from "./program.js";

/** Runs one command line and gives its exit code. */
export async function run(typed: string[], version: string): Promise<number> {
  // An option of the program could have no options of its own, so this one runs as a command.
  const args = /^--print-config(=|$)/.test(typed[0] ?? "")
    ? [...(typed[0] as string).slice(2).split("="), ...typed.slice(1)]
    : typed;
  // A reader such as `head` may close the pipe early; that is no fault.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE")
        process.exit(stream === process.stdout ? reportError(error) : EXIT.incomplete);
    });
  }
  const env = takeEnvironment(process.env);
  for (const warning of placeholderWarnings(env)) warn(warning);
  const { program, exitCode } = await createProgram(env, version, args[0]);
  try {
    if (args.length === 1 && ["--check-install", "--smoke"].includes(args[0] as string)) {
      const checks = await import("./commands/set-up/self-checks.js");
      return await (args[0] === "--smoke" ? checks.runSmoke() : checks.runCheckInstall());
    }
    await program.parseAsync(args, { from: "user" });
    return exitCode();
  } catch (error) {
    const badUsage = args[0] === "eval" ? EVAL_EXIT.couldNotRun : EXIT.badInput;
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : badUsage;
    return reportError(error);
  }
}
