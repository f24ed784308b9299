import { type Block, blocksToMarkdown } from "@codelens/core/questions";
import { redactText } from "@codelens/core/secrets";
import type * as z from "zod";
import { expandHome } from "../settings/variables.js";
import type { Session } from "./session.js";
import type { Call, CallOptions, Reply, Tool } from "./tool.js";
import { ToolError, toToolError } from "./tool-error.js";

const MAX_NAMED_ISSUES = 10;

export interface Outcome extends Reply {
  isError: boolean;
  /** Whether all that was asked for was done. */
  complete: boolean;
  error?: ToolError;
  /** The result for people. Empty after an error. */
  blocks(): Block[];
}

/** Validates, runs and answers one call. It never rejects: a failure is a reply too. */
export async function callTool(
  tool: Tool,
  args: Record<string, unknown>,
  session: Session,
  options: CallOptions,
): Promise<Outcome> {
  const total = tool.work === "model" ? 6 : 1;
  let reached = -1;
  const call: Call = {
    ...options,
    session,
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
  };
  try {
    const input = withHomeExpanded(tool, tool.replies.prepare?.(args) ?? args);
    const parsed = tool.input.safeParse(input, { reportInput: true });
    if (!parsed.success) {
      tool.onInvalidArguments?.(session);
      throw invalidArguments(tool, parsed.error.issues);
    }
    call.progress(0, "Started");
    const result = await tool.run(parsed.data, call);
    call.progress(total, "Done");
    const { warnings } = call;
    const blocks = () => [...warnings.map((warning) => ({ warning })), ...tool.view(result)];
    const incomplete = tool.incomplete?.(result);
    const reply = tool.replies.success({
      result,
      warnings,
      markdown: () => blocksToMarkdown(blocks()),
    });
    return { ...reply, isError: incomplete === "failed", complete: !incomplete, blocks };
  } catch (thrown) {
    return failedOutcome(tool, options.signal?.aborted ? cancellation() : thrown);
  }
}

/** Inputs that may be a path in any tool, beside those that it lists. */
const PATH_INPUTS = ["root", "path", "start", "from", "to"];

function withHomeExpanded(tool: Tool, args: object): object {
  const names = [...PATH_INPUTS, ...(tool.paths ?? [])];
  const expand = (name: string, value: unknown): unknown => {
    if (typeof value === "string") return names.includes(name) ? expandHome(value) : value;
    if (!Array.isArray(value)) return value;
    return value.map((item) =>
      typeof item?.path === "string"
        ? { ...item, path: expandHome(item.path) }
        : expand(name, item),
    );
  };
  return Object.fromEntries(
    Object.entries(args).map(([name, value]) => [name, expand(name, value)]),
  );
}

/** The reply of a call that was stopped. */
export function cancelledOutcome(tool: Tool): Outcome {
  return failedOutcome(tool, cancellation());
}

const cancellation = () =>
  new ToolError("cancelled", "The call was cancelled.", { code: "E_TASK_CANCELLED" });

export function failedOutcome(tool: Tool, thrown: unknown): Outcome {
  const cause = toToolError(thrown);
  const error = new ToolError(cause.kind, redactText(cause.message), cause);
  return {
    ...tool.replies.failure(error),
    isError: true,
    complete: false,
    error,
    blocks: () => [],
  };
}

function invalidArguments(tool: Tool, issues: z.core.$ZodIssue[]): ToolError {
  const problems = issues.slice(0, MAX_NAMED_ISSUES).map((issue) => {
    if (issue.code === "unrecognized_keys") {
      const known = Object.keys(tool.input.shape).join(", ");
      return `${issue.keys.join(", ").slice(0, 200)}: no such input (there are ${known})`;
    }
    return `${issue.path.join(".")}: ${issue.input === undefined ? "required" : issue.message}`;
  });
  return new ToolError("validation", `Invalid arguments for ${tool.name}. ${problems.join("; ")}.`);
}
