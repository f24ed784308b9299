// The process's output streams, signals and exit codes.
import { printable, printableLine } from "@codelens/core/report";
import { redactText } from "@codelens/core/secrets";
import { InputError, type InputErrorCode } from "@codelens/git";

export const EXIT = {
  ok: 0,
  /** A finding at or above `--fail-on`, or a fix that was refused. */
  failed: 1,
  badInput: 2,
  incomplete: 3,
} as const;

/** JSON that is safe to print, whatever its strings hold. */
export const jsonText = (value: unknown) => `${printable(JSON.stringify(value, null, 2))}\n`;

/** The libraries know no flags, so their messages get these hints. */
const FLAG_HINTS: Partial<Record<InputErrorCode, string>> = {
  "not-a-repository": "Use -C FOLDER to name a repository, or --diff FILE for a patch.",
  "no-base": "Use --base REF, or review with --commit, --staged or --unstaged.",
  "git-missing": "Without git, --commit and --diff are the ways to choose a change.",
};

/** Writes one line to stdout, with any control characters escaped. */
export function printLine(line: string): void {
  process.stdout.write(`${printableLine(line)}\n`);
}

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

/** The first Ctrl-C aborts the work, which then reports what it has; a second ends the process. */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const interrupt = new AbortController();
  const abort = () => interrupt.abort();
  process.once("SIGINT", abort).once("SIGTERM", abort);
  try {
    return await work(interrupt.signal);
  } finally {
    process.off("SIGINT", abort).off("SIGTERM", abort);
  }
}
