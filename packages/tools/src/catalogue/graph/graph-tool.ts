import type { Block } from "@codelens/core/questions";
import type { CodeIndex, IndexProgress, WaitOptions } from "@codelens/graph/indexed";
import * as z from "zod";
import { type Call, defineTool, jsonReply, type ReplyFormat, type Tool } from "../../calls/tool.js";
import { ToolError } from "../../calls/tool-error.js";
import { continued, ownCursorOf, roomOf } from "./continuation.js";
import { cursor, detail } from "./inputs.js";
import { remainderOf } from "./remainder.js";

type Json = Record<string, unknown>;
type Input<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

interface GraphTool<Shape extends z.ZodRawShape, Result>
  extends Pick<
    Tool<z.ZodObject, Result>,
    "name" | "description" | "command" | "changes" | "incomplete"
  > {
  input: Shape;
  ask(index: CodeIndex, input: Input<Shape>, wait: WaitOptions, call: Call): Promise<Result>;
  view(result: Result): Block[];
  /** The reply, unless `detail` asks for the whole result. A remainder lacks the items of earlier pages. */
  brief?(result: Result, input: Input<Shape>, isRemainder: boolean): object;
  /** The inputs that cap its lists. A cursor lifts them. */
  limits?: (keyof Shape & string)[];
  /** How many items those keep out of each list, where the reply's `omitted` does not say. */
  omitted?(result: Result): Record<string, number | undefined>;
  /** The arguments that go on from where a result ends. */
  next?(result: Result, input: Input<Shape>): Json | undefined;
  /** Set where a call can ask for a longer reply than usual. */
  room?(input: Input<Shape>, usual: number): number;
  /** The files that the answer saves an agent from reading, for `cl_usage`. */
  filesRead?(result: Result): string[];
}

/** A tool that answers from the workspace's index. People see the whole result, and programs a page of it. */
export function graphTool<Shape extends z.ZodRawShape, Result extends object>(
  tool: GraphTool<Shape, Result>,
): Tool {
  const { name, command, changes, incomplete, brief, limits = [] } = tool;
  // The others answer with a few counts.
  const hasPages = !changes && Object.keys(tool.input).length > 0;
  const input = z.strictObject({
    ...tool.input,
    ...(brief && { detail }),
    ...(hasPages && { cursor }),
  });
  return defineTool({
    ...tool,
    command: command as Tool["command"],
    input,
    toolset: "graph",
    work: "quick",
    replies: {
      ...bareJson,
      success: (outcome) =>
        bareJson.success({ ...outcome, result: (outcome.result as { page: Json }).page }),
    },
    async run(parsed, call) {
      const { runtime } = call.session;
      const [root = ""] = await call.roots();
      const index = await runtime.indexes.of(root);
      const wait = {
        budgetMs: runtime.indexBudgetMs,
        signal: call.signal,
        onProgress: progressReporter(call),
      };
      const given = parsed as Json & { cursor?: string };
      const args = { ...(parsed as Input<Shape>), cursor: ownCursorOf(given.cursor) };
      if (!("cursor" in tool.input) && ownCursorOf(given.cursor))
        throw new ToolError("validation", `The cursor is not from ${name}. Call again with none.`);
      const ask = (each: Input<Shape>) =>
        tool.ask(index, each, wait, call).catch((error) => {
          throw explainIndexError(error, runtime.home);
        });
      const replyOf = (each: Result, isRemainder = false) =>
        (brief && !given.detail ? brief(each, args, isRemainder) : each) as Json;
      const result = await ask(args);
      call.warnings.push(...index.takeWarnings());
      const reply = replyOf(result);
      const lifted = Object.fromEntries(limits.map((limit) => [limit, Number.MAX_SAFE_INTEGER]));
      const question = {
        tool: name,
        args: withoutDefaults(input, given),
        room:
          (tool.room?.(args, roomOf(call)) ?? roomOf(call)) - JSON.stringify(call.warnings).length,
        reply,
        omitted: (tool.omitted?.(result) ?? reply.omitted ?? {}) as Record<string, number>,
        rest: async () => replyOf(remainderOf(await ask({ ...args, ...lifted }), result), true),
        next: tool.next?.(result, args),
      };
      const page = hasPages ? await continued(question, given.cursor) : reply;
      const bytes = Buffer.byteLength(JSON.stringify(page));
      index.recordUse(name, bytes, tool.filesRead?.(result) ?? []);
      return { result, page };
    },
    view: ({ result }) => tool.view(result),
    incomplete: incomplete && (({ result }) => incomplete(result)),
  });
}

function withoutDefaults({ shape }: z.ZodObject, args: Json): Json {
  const isDefault = (name: string) =>
    shape[name] instanceof z.ZodDefault && shape[name].parse(undefined) === args[name];
  return Object.fromEntries(Object.entries(args).filter(([name]) => !isDefault(name)));
}

const PROGRESS_GAP_MS = 100;

function progressReporter(call: Call): (progress: IndexProgress) => void {
  let last = { stage: "", at: 0 };
  return ({ stage, done, total }) => {
    if (stage === last.stage && Date.now() - last.at < PROGRESS_GAP_MS) return;
    last = { stage, at: Date.now() };
    if (stage === "wait") call.progress(0.01, "Waiting for another process to finish indexing");
    else if (stage === "parse")
      call.progress(0.02 + (0.78 * done) / total, `Reading ${done} of ${total} files`);
    else
      call.progress(0.81 + (0.18 * done) / total, `Resolving names in ${done} of ${total} files`);
  };
}

function explainIndexError(error: Error & { code?: string; path?: string }, home: string): Error {
  if (error.name === "IndexBusyError") return new ToolError("busy", error.message);
  if (error.code === "MODULE_NOT_FOUND" || error.code === "ERR_DLOPEN_FAILED") {
    return new ToolError(
      "internal",
      "SQLite did not load. Run codelens --check-install for the cause and the fix.",
    );
  }
  if (
    !error.code?.startsWith("SQLITE_") &&
    !error.path?.startsWith(home) &&
    !/Unable to open/.test(error.message)
  )
    return error;
  return new ToolError(
    "internal",
    `The index in ${home} cannot be used: ${error.message}. Check that the folder can be written and its disk has room, or set CODELENS_HOME to another.`,
  );
}

/** One block of plain JSON, or `Error: …`. */
export const bareJson: ReplyFormat = {
  clampsNumbers: true,
  success: ({ result, warnings }) =>
    jsonReply({ ...(result as object), ...(warnings.length > 0 && { warnings }) }),
  failure: ({ message }) => ({ data: { error: message }, text: `Error: ${message}` }),
};
