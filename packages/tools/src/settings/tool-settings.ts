import { type Environment, expandHome, firstSet } from "./variables.js";

interface Setting<T> {
  fallback: T;
  meaning: string;
  expected: string;
  /** `undefined` for invalid text. */
  read(text: string): T | undefined;
}

/** The longest that a timer can wait. */
const MAX_NUMBER = 2 ** 31 - 1;

function number<T extends number | undefined>(
  fallback: T,
  min: number,
  meaning: string,
): Setting<number | T> {
  const read = (text: string) => {
    const value = /^\d+([_,]\d{3})*$/.test(text) ? Number(text.replace(/\D/g, "")) : -1;
    return value >= min ? Math.min(value, MAX_NUMBER) : undefined;
  };
  return { fallback, meaning, expected: `a whole number of at least ${min}`, read };
}

function choice<const V extends string, T extends V | undefined>(
  fallback: T,
  values: V[],
  meaning: string,
): Setting<V | T> {
  const read = (text: string) => values.find((value) => value.toLowerCase() === text.toLowerCase());
  return {
    fallback,
    meaning: `${meaning}: ${values.join(", ")}`,
    expected: `one of ${values.join(", ")}`,
    read,
  };
}

function flag(meaning: string): Setting<boolean> {
  const read = (text: string) =>
    /^(true|1|false|0)$/i.test(text) ? /^[t1]/i.test(text) : undefined;
  return { fallback: false, meaning, expected: "true or false", read };
}

function text(meaning: string): Setting<string | undefined> {
  return { fallback: undefined, meaning, expected: "text", read: (text) => text };
}

function folder(meaning: string): Setting<string | undefined> {
  return { ...text(meaning), read: expandHome };
}

export const TOOL_SETTINGS = {
  GEMINI_MODEL: text("The Gemini model of every tool"),
  CODELENS_MODEL_NAME: text("The model of every tool on the server at CODELENS_MODEL_URL"),
  MAX_DIFF_CHARS: number(120_000, 1, "The largest diff, except for review_changes"),
  MAX_FILE_CHARS: number(120_000, 1, "The largest file for the file tools"),
  MAX_CONCURRENT_CALLS: number(
    10,
    1,
    "Model calls in flight; 1 by default with CODELENS_MODEL_URL",
  ),
  MAX_CONCURRENT_BATCH_CALLS: number(2, 1, "Batch jobs in flight"),
  MAX_CONCURRENT_CALLS_WAIT_MS: number(
    2000,
    0,
    "How long a review or file tool waits for a slot before it answers busy; without limit with CODELENS_MODEL_URL",
  ),
  CODELENS_STILL_RUNNING_MS: number(
    45_000,
    0,
    "When the server answers that a call is still running; 0 to wait for its end",
  ),
  CODELENS_MAX_REPLY_CHARS: number(
    30_000,
    0,
    "The length at which the server cuts a review, a brief or a graph reply into pages; 0 for whole ones",
  ),
  TASK_TTL_MS: number(
    300_000,
    1,
    "How long a task is kept, unless the client asks otherwise, and a call that nobody has rejoined",
  ),
  MAX_TASK_TTL_MS: number(3_600_000, 0, "The cap on that; 0 for none"),
  TASK_POLL_INTERVAL_MS: number(5000, 1, "The poll interval that tasks advertise"),
  GEMINI_BATCH_MODE: choice(
    "off",
    ["off", "inline"],
    "Sends the review and file tools' calls as batch jobs",
  ),
  GEMINI_BATCH_POLL_INTERVAL_MS: number(2000, 1, "How often a batch job is polled"),
  GEMINI_BATCH_TIMEOUT_MS: number(120_000, 1, "When a batch job is given up and cancelled"),
  GEMINI_HARM_BLOCK_THRESHOLD: choice(
    "BLOCK_NONE",
    ["BLOCK_NONE", "BLOCK_ONLY_HIGH", "BLOCK_MEDIUM_AND_ABOVE", "BLOCK_LOW_AND_ABOVE"],
    "Gemini's safety filter",
  ),
  GEMINI_DIFF_CACHE_ENABLED: flag(
    "Has Gemini cache a diff of 30,000 characters or more between analyses",
  ),
  GEMINI_DIFF_CACHE_TTL_S: number(3600, 1, "How long Gemini keeps it"),
  GEMINI_SCHEMA_RETRIES: number(1, 0, "Attempts to repair a reply that does not fit its schema"),
  MAX_SCHEMA_RETRY_ERROR_CHARS: number(1500, 1, "How much of its faults the model is told"),
  GEMINI_INCLUDE_THOUGHTS: flag("Asks for thought summaries, and sends them as log messages"),
  DIFF_CACHE_TTL_MS: number(3_600_000, 1, "How long generate_diff's diff is kept"),
  FILE_CACHE_TTL_MS: number(3_600_000, 1, "How long load_file's file is kept"),
  DIFF_STALE_WARNING_MS: number(300_000, 0, "The diff's age at which results warn"),
  FILE_STALE_WARNING_MS: number(300_000, 0, "The file's age at which results warn"),
  MCP_PROJECT_ROOT: folder(
    "The only tree that the assistant and lens tools may use, in place of the workspace",
  ),
  LENSES_ALLOW_DOWNLOAD: flag("Lets a lens tool fetch and run its unpinned program with bunx"),
  LENSES_TIMEOUT_MS: number(120_000, 1, "When a lens program is stopped"),
  CODELENS_MAX_TOKENS: number(undefined, 1, "The token cap of review_changes"),
  CODELENS_DEPTH: choice(undefined, ["quick", "standard", "deep"], "The depth of review_changes"),
  CODELENS_THINKING: choice(
    undefined,
    ["low", "medium", "high"],
    "How long the review and file tools think",
  ),
  CODELENS_MIN_SEVERITY: choice(
    undefined,
    ["critical", "high", "medium", "low"],
    "The least that review_changes shows",
  ),
  CODELENS_TIMEOUT: number(
    undefined,
    1,
    "Seconds for one model call, in place of each tool's own deadline",
  ),
};

export type ToolSettings = {
  readonly [Name in keyof typeof TOOL_SETTINGS]: (typeof TOOL_SETTINGS)[Name]["fallback"];
};

/** A bad value gives its default and a warning, so that a typo does not keep an IDE's server down. */
export function readToolSettings(env: Environment): { settings: ToolSettings; warnings: string[] } {
  const warnings: string[] = [];
  const entries = Object.entries(TOOL_SETTINGS).map(([name, { fallback, expected, read }]) => {
    const text = firstSet(env, name);
    const value = text ? read(text) : fallback;
    if (text && value === undefined) {
      warnings.push(
        `${name} must be ${expected}. Using the default${fallback === undefined ? "" : `, ${fallback}`}.`,
      );
    }
    return [name, value ?? fallback];
  });
  return { settings: Object.fromEntries(entries), warnings };
}

export const TOOLSETS = ["review", "file", "graph", "assistant", "lenses"] as const;

export type Toolset = (typeof TOOLSETS)[number];

export const DEFAULT_TOOLSETS: readonly Toolset[] = ["review", "file", "graph"];
