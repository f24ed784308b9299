import type { Block } from "@codelens/core/questions";
import type { CodeIndex, IndexProgress, WaitOptions } from "@codelens/graph/indexed";
import * as z from "zod";
import { type Call, defineTool, jsonReply, type ReplyFormat, type Tool } from "../../calls/tool.js";
import { ToolError } from "../../calls/tool-error.js";

interface GraphTool<Shape extends z.ZodRawShape, Result>
  extends Pick<
    Tool<z.ZodObject, Result>,
    "name" | "description" | "command" | "changes" | "emptyClears" | "incomplete"
  > {
  input: Shape;
  ask(
    index: CodeIndex,
    input: z.output<z.ZodObject<Shape>>,
    wait: WaitOptions,
    call: Call,
  ): Promise<Result>;
  view(result: Result): Block[];
  /** The files that the answer saves an agent from reading, for `cl_usage`. */
  filesRead?(result: Result): string[];
}

/** A tool that answers from the workspace's index. */
export function graphTool<Shape extends z.ZodRawShape, Result extends object>({
  ask,
  filesRead,
  input: shape,
  ...rest
}: GraphTool<Shape, Result>): Tool {
  const input = z.strictObject(shape);
  return defineTool({
    ...rest,
    input,
    toolset: "graph",
    work: "quick",
    replies: bareJson,
    async run(args, call) {
      const { runtime } = call.session;
      const [root = ""] = await call.roots();
      const index = await runtime.indexes.of(root);
      const wait = {
        budgetMs: runtime.indexBudgetMs,
        signal: call.signal,
        onProgress: progressReporter(call),
      };
      const result = await ask(index, args as z.output<z.ZodObject<Shape>>, wait, call).catch(
        (error) => {
          throw explainIndexError(error, runtime.home);
        },
      );
      call.warnings.push(...index.takeWarnings());
      index.recordUse(
        rest.name,
        Buffer.byteLength(JSON.stringify(result)),
        filesRead?.(result) ?? [],
      );
      return result;
    },
  });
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
