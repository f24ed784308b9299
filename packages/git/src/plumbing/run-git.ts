import { spawn } from "node:child_process";
import { dirname } from "node:path";
import { InputError } from "../change/input-error.js";

export interface GitProgram {
  command: string;
  cwd: string;
  /** `cwd` is a submodule, to which the variables that a hook is given do not apply. */
  isSubmodule?: boolean;
  env?: NodeJS.ProcessEnv;
}

export interface RunOptions {
  input?: string | Buffer;
  /** Settings for this run alone. `undefined` leaves one as the user has it. */
  config?: Record<string, string | undefined>;
  /** The same, kept off the command line, which other users of the machine can read. */
  hiddenConfig?: [key: string, value: string][];
  indexFile?: string;
  locale?: string;
  /** Ignores the user's settings and git variables, which may point at another repository. */
  isolated?: boolean;
  /** Exit codes, besides 0, that are an answer and not a failure. */
  allowExit?: number[];
  /** Gets all of stderr once git has succeeded. Git only warns of what it cannot read. */
  onStderr?(text: string): void;
  signal?: AbortSignal;
}

/** Settings under which git would run a repository's programs or write to it. */
const SAFE_CONFIG = {
  "core.fsmonitor": "",
  "core.hooksPath": "/dev/null",
  "core.splitIndex": "false",
};

/** Git takes no optional lock, asks for no password, and reads diffs and pathspecs in the default way. */
const VARIABLES = {
  CODELENS_EMPTY: "",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  GIT_DIFF_OPTS: undefined,
  GIT_GLOB_PATHSPECS: undefined,
  GIT_ICASE_PATHSPECS: undefined,
  GIT_LITERAL_PATHSPECS: undefined,
  GIT_NOGLOB_PATHSPECS: undefined,
};

/** The variables that git clears on entering a submodule. Fetching is off, as it can run a program. */
const SUBMODULE_VARIABLES = {
  GIT_DIR: ".git",
  GIT_WORK_TREE: ".",
  GIT_INDEX_FILE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
  GIT_ALTERNATE_OBJECT_DIRECTORIES: undefined,
  GIT_ALLOW_PROTOCOL: "none",
};

const MAX_STDERR = 4000;

/** It takes a millisecond, so a repository keeps its copy. */
// biome-ignore lint/style/noProcessEnv: handed on unread, as git needs PATH, HOME and a hook's index
export const copyEnvironment = () => ({ ...process.env });

/** Starts git. `finished` waits for it to exit, and throws unless it succeeded. */
export function spawnGit(git: GitProgram, args: string[], run: RunOptions = {}) {
  const { config, hiddenConfig = [], indexFile, locale, isolated, onStderr, signal } = run;
  signal?.throwIfAborted();
  const settings = Object.entries({ ...SAFE_CONFIG, ...config });
  const options = ["-C", git.cwd, ...settings.flatMap(toConfigArgument)];
  const inherited = git.env ?? copyEnvironment();
  const env = isolated ? isolate(inherited) : inherited;
  const child = spawn(git.command, [...options, ...args], {
    // Windows looks for the program in this folder first, so it must not be the reviewed one.
    cwd: dirname(process.execPath),
    env: {
      ...env,
      ...VARIABLES,
      ...(indexFile && { GIT_INDEX_FILE: indexFile }),
      ...(git.isSubmodule && SUBMODULE_VARIABLES),
      ...(locale && { LC_ALL: locale }),
      ...toConfigVariables(hiddenConfig, Number(env.GIT_CONFIG_COUNT) || 0),
    },
    signal,
    windowsHide: true,
  });
  const ended = new Promise<number | Error>((resolve) => {
    child.once("error", resolve).once("close", (code) => resolve(code ?? -1));
  });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (chunk) => {
    stderr = onStderr ? stderr + chunk : (stderr + chunk).slice(-MAX_STDERR);
  });
  // Git may exit before it has read everything; its exit code tells why.
  child.stdin.on("error", () => {});
  async function finished(): Promise<void> {
    const outcome = await ended;
    signal?.throwIfAborted();
    if (outcome instanceof Error) throw outcome;
    if (outcome === 0 || run.allowExit?.includes(outcome)) return onStderr?.(stderr);
    const reason = stderr.slice(-MAX_STDERR).trim();
    throw new InputError("git-failed", `git ${args[0]} failed: ${reason}`);
  }
  return { child, finished };
}

/** Runs git and yields its output as it comes. Leaving the loop ends the process. */
export async function* streamGit(git: GitProgram, args: string[], options: RunOptions = {}) {
  const { child, finished } = spawnGit(git, args, options);
  child.stdin.end(options.input);
  try {
    yield* child.stdout as AsyncIterable<Buffer>;
    await finished();
  } finally {
    child.kill();
  }
}

export async function runGit(git: GitProgram, args: string[], options?: RunOptions) {
  const chunks: Buffer[] = [];
  for await (const chunk of streamGit(git, args, options)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** The output as text, without its last line break. A folder stands for the git on the PATH there. */
export async function askGit(git: GitProgram | string, args: string[], options?: RunOptions) {
  const program = typeof git === "string" ? { command: "git", cwd: git } : git;
  return (await runGit(program, args, options)).toString().replace(/\n$/, "");
}

/** For `catch`: gives `fallback` where git has no answer, as with no repository or no git. */
export function ifNoAnswer<T>(fallback: T): (error: NodeJS.ErrnoException) => T {
  return (error) => {
    if (error instanceof InputError || error.code === "ENOENT") return fallback;
    throw error;
  };
}

function toConfigArgument([key, value]: [string, string | undefined]): string[] {
  if (value === undefined) return [];
  // `-c` splits at the first "=", which a filter's name may hold.
  return key.includes("=") ? [`--config-env=${key}=CODELENS_EMPTY`] : ["-c", `${key}=${value}`];
}

/** They follow the `taken` ones that the user has set in the same way. */
function toConfigVariables(settings: [string, string][], taken: number): Record<string, string> {
  const variables = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${taken + index}`, key],
    [`GIT_CONFIG_VALUE_${taken + index}`, value],
    ["GIT_CONFIG_COUNT", String(taken + index + 1)],
  ]);
  return Object.fromEntries(variables);
}

function isolate(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const others = Object.entries(env).filter(([name]) => !/^GIT_/i.test(name));
  return {
    ...Object.fromEntries(others),
    // GIT_CONFIG_GLOBAL would need git 2.32, and would leave the user's attributes in force.
    HOME: "/dev/null",
    XDG_CONFIG_HOME: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
  };
}
