import { type Block, blocksToMarkdown } from "@codelens/core/questions";
import { redactText } from "@codelens/core/secrets";
import { parseArguments } from "./arguments.js";
import { NO_MODEL } from "./models.js";
import type { Session } from "./session.js";
import { type Call, type CallOptions, needsModel, type Reply, type Tool } from "./tool.js";
import { ToolError, toToolError } from "./tool-error.js";

/** Room in a reply for a warning that `withWarning` adds. */
const LATE_WARNING_CHARS = 400;

export interface Outcome extends Reply {
  isError: boolean;
  /** Whether all that was asked for was done. */
  complete: boolean;
  error?: ToolError;
  /** The result for people. Empty after an error. */
  blocks(): Block[];
  withWarning(warning: string): Outcome;
}

/** Validates, runs and answers one call. It never rejects: a failure is a reply too. */
export async function callTool(
  tool: Tool,
  args: Record<string, unknown>,
  session: Session,
  options: CallOptions,
): Promise<Outcome> {
  const total = tool.work === "model" ? 6 : 1;
  const { maxReplyChars, tools } = session.runtime;
  let reached = -1;
  const call: Call = {
    ...options,
    session,
    startedAt: Date.now(),
    warnings: [],
    async roots() {
      const roots = await options.roots();
      if (roots.length > 0) return roots;
      throw new ToolError(
        "validation",
        "There is no workspace root: the server started in the home or top folder, and the client named none. Open a project, or start codelens-mcp with --cwd FOLDER.",
      );
    },
    progress(progress, message) {
      if (progress <= reached || progress > total) return;
      reached = progress;
      options.onProgress?.({ progress, total, message });
    },
    fits(result) {
      if (!maxReplyChars) return true;
      const { text, data, structured } = succeededOutcome(tool, result, call.warnings);
      const size = Math.max(text.length, structured ? JSON.stringify(data).length : 0);
      return size <= maxReplyChars - LATE_WARNING_CHARS;
    },
  };
  try {
    const input = parseArguments(tool, args, options.keepsEmpty);
    if (input instanceof ToolError) {
      tool.onInvalidArguments?.(session);
      throw input;
    }
    call.progress(0, "Started");
    const result = await tool.run(input, call);
    call.progress(total, "Done");
    return succeededOutcome(tool, result, call.warnings);
  } catch (thrown) {
    if (options.signal?.aborted) return cancelledOutcome(tool);
    const failed = failedOutcome(tool, thrown);
    // Such a tool is unlisted for want of a model, so mending this error alone would not help.
    const isUnlisted = needsModel(tool) && !tools.includes(tool.name);
    return isUnlisted && failed.error?.message !== NO_MODEL ? failed.withWarning(NO_MODEL) : failed;
  }
}

function succeededOutcome(tool: Tool, result: unknown, warnings: string[]): Outcome {
  const blocks = () => [...warnings.map((warning) => ({ warning })), ...tool.view(result)];
  const incomplete = tool.incomplete?.(result);
  return {
    ...tool.replies.success({ result, warnings, markdown: () => blocksToMarkdown(blocks()) }),
    isError: incomplete === "failed",
    complete: !incomplete,
    blocks,
    withWarning: (warning) => succeededOutcome(tool, result, [warning, ...warnings]),
  };
}

/** The reply of a call that was stopped. */
export function cancelledOutcome(tool: Tool): Outcome {
  const error = new ToolError("cancelled", "The call was cancelled.", { code: "E_TASK_CANCELLED" });
  return failedOutcome(tool, error);
}

export function failedOutcome(tool: Tool, thrown: unknown): Outcome {
  const cause = toToolError(thrown);
  const error = new ToolError(cause.kind, redactText(cause.message), cause);
  return {
    ...tool.replies.failure(error),
    isError: true,
    complete: false,
    error,
    blocks: () => [],
    withWarning: (warning) =>
      failedOutcome(tool, new ToolError(error.kind, `${error.message} ${warning}`, error)),
  };
}
