import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { printableLine } from "@codelens/core/report";
import { isRecord, parseJson } from "@codelens/findings";
import { InputError } from "@codelens/git";
import { findRepositoryRoot } from "@codelens/git/repository";
import {
  callTool,
  createRuntime,
  createSession,
  emptyPatch,
  failedOutcome,
  type Outcome,
  selectDiff,
  TOOLS,
} from "@codelens/tools/catalogue";
import { type Environment, expandHome, readToolSettings } from "@codelens/tools/settings";
import { readInput } from "../../io/files.js";
import { EXIT, jsonText, warn } from "../../io/process.js";
import { renderBlocks } from "../../terminal/block-view.js";
import { withProgress } from "../../terminal/progress.js";
import { paragraph, styleFor } from "../../terminal/style.js";
import { withModelUrl } from "../flag-values.js";
import type { ToolInvocation } from "./tool-flags.js";

/** An empty one, as from an unset variable or a clean `git diff`, must not select all work. */
const SELECTING_INPUTS = ["diff", "base", "commit"];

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
  const runtime = createRuntime({
    env: withModelUrl(env, flags.modelUrl),
    settings,
    version,
    tools,
  });
  const session = createSession(runtime);
  const args = await argumentsOf(invocation);

  if (
    selector &&
    args.diff !== undefined &&
    Object.values(selector).some((value) => value !== undefined)
  ) {
    throw InputError.usage("Give a patch or a selector such as --staged, and not both.");
  }
  const outcome = await withProgress(env, flags.quiet, async (signal, progress) => {
    if (selector && typeof args.diff === "string" && args.diff.trim() === "")
      return failedOutcome(tool, emptyPatch());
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
      keepsEmpty: SELECTING_INPUTS,
      roots: async () => [root],
      onProgress: ({ message }) => progress?.say(paragraph(message)),
      onLog: (_level, message) => warn(paragraph(message)),
    });
  }).finally(runtime.indexes.close);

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

/** Prints for people in a terminal and for programs in a pipe, and gives the exit code. */
async function printGraphOutcome(
  { tool, flags, isShortCommand }: ToolInvocation,
  outcome: Outcome,
  env: Environment,
): Promise<number> {
  if (outcome.error) return outcome.error.isBadInput ? EXIT.badInput : EXIT.failed;
  const data = outcome.data as {
    mermaid?: string;
    warnings?: string[];
    truncated?: unknown;
    more?: { arguments?: { cursor?: string } };
  };
  const format = flags.format ?? (process.stdout.isTTY ? "terminal" : "piped");
  const lines =
    format === "piped" && isShortCommand ? tool.command?.piped?.(data, flags) : undefined;
  let text: string;
  if (format === "terminal")
    text = renderBlocks(outcome.blocks(), await styleFor(process.stdout, env));
  else if (format === "mermaid") text = data.mermaid ?? "";
  else if (lines) text = lines.map((line) => `${printableLine(line)}\n`).join("");
  else text = jsonText(data);
  for (const warning of format === "terminal" ? [] : (data.warnings ?? [])) warn(warning);
  const cursor = format === "piped" && data.truncated && data.more?.arguments?.cursor;
  if (cursor) warn(`The list is cut short. For the rest, add --cursor ${cursor}`);
  else if (lines && data.truncated) warn("The list is cut short. Raise --limit for more.");
  process.stdout.write(text);
  return outcome.complete ? EXIT.ok : EXIT.failed;
}

const PATH_INPUTS = ["path", "start", "from", "to", "symbol", "handle"];

/** The command line, as the arguments that an MCP client would send. */
async function argumentsOf({
  tool,
  given,
  json,
  flags,
}: ToolInvocation): Promise<Record<string, unknown>> {
  const text = json === "-" ? await readInput("The argument", json) : json;
  const args = text === undefined ? {} : parseArguments(text);
  for (const [name, value] of Object.entries(given)) {
    const isRead = name === "diff" || (value === "-" && !tool.paths?.includes(name));
    args[name] = isRead ? await readInput(name, expandHome(String(value))) : value;
  }
  // Paths on a command line are relative to the working folder.
  const absolute = (path: unknown) =>
    typeof path === "string" && path !== "-" ? resolve(flags.repo, expandHome(path)) : path;
  for (const name of (tool.paths ?? []).filter((each) => each in args)) {
    const value = args[name];
    args[name] = Array.isArray(value) ? value.map(absolute) : absolute(value);
  }
  if (tool.toolset === "graph") return withPathsFrom(flags.repo, args);
  return args;
}

function parseArguments(json: string): Record<string, unknown> {
  const value = parseJson(json);
  if (isRecord(value)) return value;
  throw InputError.usage(
    "The argument is not a JSON object. Give one, or use the flags that --help lists.",
  );
}

/** Resolves the paths that exist from the working folder. The index takes the rest from its root. */
function withPathsFrom(folder: string, args: Record<string, unknown>): Record<string, unknown> {
  const found = PATH_INPUTS.flatMap((name) => {
    const raw = args[name];
    if (typeof raw !== "string") return [];
    try {
      const location = resolve(realpathSync.native(folder), expandHome(raw));
      return name === "path" || (/[./\\]/.test(raw) && statSync(location).isFile())
        ? [[name, realpathSync.native(location)]]
        : [];
    } catch {
      return [];
    }
  });
  return { ...args, ...Object.fromEntries(found) };
}
