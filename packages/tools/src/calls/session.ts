import type { Baseline, ReplyCache, RuleFile, Settings } from "@codelens/core";
import type { DiffSubject, FileSubject } from "@codelens/core/questions";
import { DEFAULT_MODEL } from "@codelens/core/settings";
import { type ChosenModel, modelFromEnvironment } from "../review/model.js";
import { cachesIn } from "../review/state.js";
import type { ToolSettings } from "../settings/tool-settings.js";
import {
  type Environment,
  firstSet,
  homeFromEnvironment,
  usesModelServer,
} from "../settings/variables.js";
import { openIndexes } from "./indexes.js";
import { type Slot, slot } from "./slot.js";

/** An alias that Google keeps on its current Pro model. */
const ASSISTANT_MODEL = "gemini-pro-latest";

export interface HostOptions {
  env: Environment;
  settings: ToolSettings;
  version: string;
  startedAt: Date;
  /** The names of the tools that are on. */
  tools: readonly string[];
  /** How long a graph query waits for changed files to be indexed. Default: until they are. */
  indexBudgetMs?: number;
}

/** What all the connections of one process share, such as the limit on model calls. */
export interface Host extends HostOptions {
  home: string;
  cache: ReplyCache;
  graphCache: ReplyCache;
  indexes: ReturnType<typeof openIndexes>;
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
  informed?: Promise<DiffSubject>;
}

export interface LoadedFile {
  subject: FileSubject;
  filePath: string;
  sizeChars: number;
  cachedAt: number;
}

/** What belongs to one connection. */
export interface Session {
  host: Host;
  diff: Slot<LoadedDiff>;
  file: Slot<LoadedFile>;
}

export function createHost(options: HostOptions): Host {
  const { env, settings } = options;
  const home = homeFromEnvironment(env);
  const onServer = usesModelServer(env);
  let account: ChosenModel | undefined;
  function model() {
    const keepsOwnLimit = onServer && !firstSet(env, "MAX_CONCURRENT_CALLS");
    account ??= modelFromEnvironment(env, {
      model: onServer ? settings.CODELENS_MODEL_NAME : settings.GEMINI_MODEL,
      concurrency: keepsOwnLimit ? undefined : settings.MAX_CONCURRENT_CALLS,
      batchConcurrency: settings.MAX_CONCURRENT_BATCH_CALLS,
      harmThreshold: settings.GEMINI_HARM_BLOCK_THRESHOLD,
      repairs: settings.GEMINI_SCHEMA_RETRIES,
      maxProblemChars: settings.MAX_SCHEMA_RETRY_ERROR_CHARS,
    });
    return account;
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
    usesModelServer: onServer,
    model,
  };
}

export function createSession(host: Host, onChange?: (subject: "diff" | "file") => void): Session {
  return {
    host,
    diff: slot(host.settings.DIFF_CACHE_TTL_MS, () => onChange?.("diff")),
    file: slot(host.settings.FILE_CACHE_TTL_MS, () => onChange?.("file")),
  };
}
