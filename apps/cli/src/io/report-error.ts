import { printable } from "@codelens/core/report";
import { redactText } from "@codelens/core/secrets";
import { InputError, type InputErrorCode } from "@codelens/git";
import { EXIT } from "./exit-codes.js";

/** The libraries say what to do; this says which flag does it. */
const FLAG_HINTS: Partial<Record<InputErrorCode, string>> = {
  "not-a-repository": "Use -C FOLDER to name a repository, or --diff FILE for a patch.",
  "no-base": "Use --base REF, or review with --commit, --staged or --unstaged.",
  "git-missing": "Without git, --commit and --diff are the ways to choose a change.",
};

export function warn(message: string): void {
  process.stderr.write(`codelens: ${printable(redactText(message))}\n`);
}

/** The one place where an error becomes a message and an exit code. */
export function reportError(error: unknown): number {
  if (error instanceof InputError) {
    warn([error.message, FLAG_HINTS[error.code]].filter(Boolean).join("\n"));
    return EXIT.badInput;
  }
  const { name, message, stack, syscall } = error as NodeJS.ErrnoException;
  if (name === "AbortError") warn("Cancelled before anything was reviewed.");
  else if (process.env.CODELENS_DEBUG) warn(stack ?? String(error));
  else if (syscall) warn(`The system refused an operation: ${message}`);
  else
    warn(`Stopped by a fault in CodeLens: ${message}\nSet CODELENS_DEBUG=1 for details to report.`);
  return EXIT.incomplete;
}
