import { type ChildProcess, spawn } from "node:child_process";
import { dirname } from "node:path";
import { redactText } from "@codelens/core/secrets";
import type { Environment } from "../settings/variables.js";

const MAX_OUTPUT_BYTES = 10 * 1024 * 1024;
const DRAIN_MS = 1000;
const SECRET_VARIABLE = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL|AUTH/i;

export interface ProgramRun {
  /** `null` when the program did not start, or did not end by itself. `stderr` then says why. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
}

/** Runs another program with no shell, no stdin and no keys, within limits of time and output. */
export function runProgram(
  [command = "", ...args]: readonly string[],
  { env, timeoutMs, signal }: { env: Environment; timeoutMs: number; signal?: AbortSignal },
): Promise<ProgramRun> {
  signal?.throwIfAborted();
  const child = spawn(command, args, {
    // Bun would load a .env or a bunfig.toml from the workspace.
    cwd: dirname(process.execPath),
    env: Object.fromEntries(
      Object.entries(env).filter(
        ([name, value = ""]) => !SECRET_VARIABLE.test(name) && redactText(value) === value,
      ),
    ),
    stdio: ["ignore", "pipe", "pipe"],
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  return new Promise((resolve) => {
    const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    let size = 0;
    let drainTimer: NodeJS.Timeout | undefined;
    const finish = (run: ProgramRun) => {
      clearTimeout(timer);
      clearTimeout(drainTimer);
      signal?.removeEventListener("abort", cancel);
      resolve(run);
    };
    const stop = (reason: string) => {
      killWithChildren(child);
      finish({
        exitCode: null,
        stdout: "",
        stderr: `${reason}\n${Buffer.concat(output.stderr).toString().slice(-2000)}`.trim(),
      });
    };
    const cancel = () => stop("The program was cancelled.");
    const timer = setTimeout(
      () => stop(`The program timed out after ${timeoutMs / 1000} s.`),
      timeoutMs,
    );
    signal?.addEventListener("abort", cancel);
    for (const name of ["stdout", "stderr"] as const) {
      child[name].on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size <= MAX_OUTPUT_BYTES) output[name].push(chunk);
        else stop("The program wrote more than 10 MiB of output, and was stopped.");
      });
    }
    child.once("error", (error) => stop(`Cannot start ${command}: ${error.message}.`));
    // An orphaned grandchild would hold the pipes open.
    child.once("exit", () => {
      if (child.stdout.readable || child.stderr.readable)
        drainTimer = setTimeout(() => killWithChildren(child), DRAIN_MS);
    });
    child.once("close", (exitCode, killedBy) => {
      const stderr =
        Buffer.concat(output.stderr).toString() + (killedBy ? `Ended by ${killedBy}.` : "");
      finish({ exitCode, stdout: Buffer.concat(output.stdout).toString(), stderr });
    });
  });
}

/** A launcher such as bunx starts the real program as its child. */
function killWithChildren(child: ChildProcess): void {
  child.stdout?.destroy();
  child.stderr?.destroy();
  try {
    if (child.pid && process.platform !== "win32") process.kill(-child.pid, "SIGKILL");
    else child.kill();
  } catch {
    // It has ended already.
  }
}
