import type { AgentBrief, Baseline, ReplyCache, RuleFile, Settings } from "@codelens/core";
import type { DiffSubject, FileSubject } from "@codelens/core/questions";
import { redactWholeFile } from "@codelens/core/secrets";
import { DEFAULT_MODEL } from "@codelens/core/settings";
import { isRegistrySettings } from "@codelens/git/paths";
import type { CodeIndex } from "@codelens/graph/indexed";
import { type ChosenModel, modelFromEnvironment } from "../review/model.js";
import { cachesIn } from "../review/state.js";
import type { ToolSettings } from "../settings/tool-settings.js";
import {
  type Environment,
  firstSet,
  homeFromEnvironment,
  usesModelServer,
} from "../settings/variables.js";
import type { Call, Check } from "./tool.js";

/** An alias that Google keeps on its current Pro model. */
const ASSISTANT_MODEL = "gemini-pro-latest";

export interface RuntimeOptions {
  env: Environment;
  settings: ToolSettings;
  version: string;
  /** The names of the tools that are on. */
  tools: readonly string[];
  /** How long a graph query waits for changed files to be indexed. Default: until they are. */
  indexBudgetMs?: number;
  /** The length at which a review is cut into pages. Default: it is not. */
  maxReplyChars?: number;
}

/** What all the connections of one process share, such as the limit on model calls. */
export interface Runtime extends RuntimeOptions {
  home: string;
  cache: ReplyCache;
  graphCache: ReplyCache;
  indexes: ReturnType<typeof openIndexes>;
  /** The later pages of replies that were cut. */
  pages: Map<string, (call: Call) => unknown>;
  defaultModels: { review: string; assistant: string };
  /** Whether an OpenAI-compatible server takes Gemini's place. */
  usesModelServer: boolean;
  /** Absent with neither a key nor a server. */
  model(): ChosenModel | undefined;
}

export interface LoadedDiff {
  subject: DiffSubject;
  /** The files that a model may see, as a patch with no secrets. */
  text: string;
  stats: { files: number; added: number; deleted: number };
  generatedAt: string;
  repository?: string;
  settings?: Settings;
  ruleFiles?: RuleFile[];
  baseline?: Baseline;
  /** The subject with the graph's evidence, which the first analysis gathers for all. */
  withEvidence?: Promise<DiffSubject>;
}

export interface LoadedFile {
  subject: FileSubject;
  filePath: string;
  sizeChars: number;
  cachedAt: number;
}

/** What belongs to one connection. */
export interface Session {
  runtime: Runtime;
  diff: ExpiringValue<LoadedDiff>;
  file: ExpiringValue<LoadedFile>;
  /** The last brief, for its later pages. `key` stands for what was asked. */
  brief?: { key: string; brief: AgentBrief; checks: Check[] };
}

export function createRuntime(options: RuntimeOptions): Runtime {
  const { env, settings } = options;
  const home = homeFromEnvironment(env);
  const onServer = usesModelServer(env);
  let chosenModel: ChosenModel | undefined;
  function model() {
    const usesServerDefault = onServer && !firstSet(env, "MAX_CONCURRENT_CALLS");
    chosenModel ??= modelFromEnvironment(env, {
      model: onServer ? settings.CODELENS_MODEL_NAME : settings.GEMINI_MODEL,
      concurrency: usesServerDefault ? undefined : settings.MAX_CONCURRENT_CALLS,
      batchConcurrency: settings.MAX_CONCURRENT_BATCH_CALLS,
      harmThreshold: settings.GEMINI_HARM_BLOCK_THRESHOLD,
      repairs: settings.GEMINI_SCHEMA_RETRIES,
      maxProblemChars: settings.MAX_SCHEMA_RETRY_ERROR_CHARS,
    });
    return chosenModel;
  }
  const chosen = onServer
    ? (settings.CODELENS_MODEL_NAME ?? "the server's own")
    : settings.GEMINI_MODEL;
  const defaultModels = { review: chosen ?? DEFAULT_MODEL, assistant: chosen ?? ASSISTANT_MODEL };
  return {
    ...options,
    defaultModels,
    home,
    ...cachesIn(home),
    indexes: openIndexes(home),
    pages: new Map(),
    usesModelServer: onServer,
    model,
  };
}

export function createSession(
  runtime: Runtime,
  onChange?: (subject: "diff" | "file") => void,
): Session {
  return {
    runtime,
    diff: expiringValue(runtime.settings.DIFF_CACHE_TTL_MS, () => onChange?.("diff")),
    file: expiringValue(runtime.settings.FILE_CACHE_TTL_MS, () => onChange?.("file")),
  };
}

/** The code indexes of one process, which its connections share. SQLite loads with the first. */
function openIndexes(home: string) {
  const byFolder = new Map<string, CodeIndex>();
  const byRoot = new Map<string, CodeIndex>();

  async function of(folder: string): Promise<CodeIndex> {
    const { openIndex } = await import("@codelens/graph/indexed");
    let index = byFolder.get(folder);
    if (!index) {
      const opened = openIndex(folder, {
        home,
        exclude: isRegistrySettings,
        redact: redactWholeFile,
      });
      index = byRoot.get(opened.root) ?? opened;
      byRoot.set(index.root, index);
      byFolder.set(folder, index);
    }
    return index;
  }

  return {
    of,
    /** With `missing`, a folder that is no repository is left until a tool asks about it. */
    async prepare(folder: string, mode: "missing" | "always"): Promise<void> {
      const index = await of(folder);
      if (mode === "always" || (index.isRepository && !(await index.stats()).active))
        await index.refresh();
    },
    close: () => Promise.all([...byRoot.values()].map((index) => index.close())),
  };
}

/** Holds one connection's current diff or file for a time. */
function expiringValue<T>(ttlMs: number, onChange: () => void) {
  let held: { value: T; since: number } | undefined;
  let timer: NodeJS.Timeout | undefined;
  let latest: Promise<unknown> | undefined;

  function hold(value: T | undefined) {
    clearTimeout(timer);
    if (!held && value === undefined) return;
    held = value === undefined ? undefined : { value, since: Date.now() };
    if (held) timer = setTimeout(() => hold(undefined), ttlMs).unref();
    onChange();
  }

  return {
    /** Of replacements that overlap, the last to start wins. */
    async replace(pending: Promise<T>, { emptyOnFailure = false } = {}): Promise<T> {
      const settled: Promise<unknown> = pending.then(
        (value) => latest === settled && hold(value),
        () => latest === settled && emptyOnFailure && hold(undefined),
      );
      latest = settled;
      await settled;
      return pending;
    },
    clear() {
      latest = undefined;
      hold(undefined);
    },
    /** Waits for a replacement under way, so that a client may send both calls at once. */
    async read(): Promise<{ value: T; ageMs: number } | undefined> {
      for (let seen: unknown; seen !== latest; await seen) seen = latest;
      return held && { value: held.value, ageMs: Date.now() - held.since };
    },
  };
}

type ExpiringValue<T> = ReturnType<typeof expiringValue<T>>;
