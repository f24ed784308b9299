import type { Block } from "@codelens/core/questions";
import type * as z from "zod";
import type { Toolset } from "../settings/tool-settings.js";
import type { Session } from "./session.js";
import type { ToolError } from "./tool-error.js";

/** All that a tool is. Its MCP entry, its commands and its reference page derive from this. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Result = unknown> {
  name: string;
  toolset: Toolset;
  /** Tells an agent when to pick it. */
  description: string;
  input: Input;
  /** The shape of what `run` gives, where it is published. */
  result?: z.ZodType;
  replies: ReplyFormat;
  /** `quick` calls no model and is never a task. `writes` is a program that writes files. */
  work: "quick" | "model" | "program" | "writes";
  /** Set where `work` is `model`, and it is of use with none. */
  worksWithoutModel?: true;
  /** Set where it changes what CodeLens has stored. `replaces` can lose something. */
  changes?: "adds" | "replaces";
  command?: ToolCommand<Result>;
  /** The inputs that hold paths. */
  paths?: string[];
  run(input: z.output<Input>, call: Call): Promise<Result>;
  view(result: Result): Block[];
  /** Set where a result can be partial: `"failed"` when nothing of it was done. */
  incomplete?(result: Result): "partial" | "failed" | undefined;
  /** Runs in place of `run` when the arguments fail validation. */
  onInvalidArguments?(session: Session): void;
}

/** A tool's short command in the terminal. */
interface ToolCommand<Result> {
  name: string;
  alias?: string;
  /** The inputs that it takes by position. `name?` may be left out, and `name...` joins its words. */
  arguments: string[];
  /** Flags that are not named after their input. */
  flagNames?: Record<string, string>;
  /** Flags for `piped`, with their help. */
  switches?: Record<string, string>;
  /** The lines for a pipe, where they are not the result's JSON. */
  piped?(result: Result, switches: Record<string, unknown>): string[];
}

export function defineTool<Input extends z.ZodObject, Result>(tool: Tool<Input, Result>): Tool {
  return tool;
}

export const needsModel = (tool: Tool) => tool.work === "model" && !tool.worksWithoutModel;

/** Whether something that a call has read is still the same. */
export type Check = () => Promise<boolean>;

/** What can no longer be read has changed. */
export const allUnchanged = async (checks: readonly Check[]) =>
  (await Promise.all(checks.map((check) => check().catch(() => false)))).every(Boolean);

/** What the CLI or the server gives to one call. */
export interface CallOptions {
  /** The workspace's folders; the first is its root. Asked for only by tools that read files. */
  roots(): Promise<string[]>;
  signal?: AbortSignal;
  /** The inputs whose empty value this caller means, and has not merely filled in. */
  keepsEmpty?: readonly string[];
  onProgress?(progress: { progress: number; total: number; message: string }): void;
  onLog?(level: "info" | "warning", message: string): void;
  /** Told of each thing that the call reads. */
  onRead?(isUnchanged: Check): void;
}

export interface Call extends CallOptions {
  session: Session;
  startedAt: number;
  /** Shown with the result, before all else. */
  warnings: string[];
  /** `step` lies between 0 and 6. */
  progress(step: number, message: string): void;
  /** Whether the reply for this result is short enough for a host, in each of its forms. */
  fits(result: unknown): boolean;
}

export interface Reply {
  text: string;
  /** The reply as a JSON value. */
  data: unknown;
  /** Whether `data` fits the tool's output schema, and is sent beside the text. */
  structured?: boolean;
}

export const jsonReply = (data: unknown): Reply => ({ data, text: JSON.stringify(data) });

/** How a family of tools reads its arguments and formats its replies, as their clients expect. */
export interface ReplyFormat {
  /** Takes a number above its maximum as the maximum, where others refuse it. */
  clampsNumbers?: true;
  output?(result: z.ZodType): z.ZodType;
  success(outcome: { result: unknown; warnings: string[]; markdown(): string }): Reply;
  failure(error: ToolError): Reply;
}
