import { hash } from "node:crypto";
import { mkdir, readdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { type Environment, homeFromEnvironment } from "@codelens/tools/settings";

const SEARCH = /(^|[;&(]\s*)(rg|[eu]?grep|ag|ack|find|fd|git grep)\s/;
const MARKER_TTL_MS = 7 * 24 * 3600 * 1000;
const ADVICE =
  "CodeLens has a graph of this code. cl_search finds code by name or by words, and cl_impact lists a symbol's callers and tests, in fewer steps than a text search. Text search is still right for exact strings.";

interface ToolEvent {
  session_id: string;
  hook_event_name: string;
  tool_input?: { command?: string };
}

/** The advisory hook: after a conversation's first text search, it mentions the graph tools. */
export async function runNudge(env: Environment): Promise<void> {
  try {
    if (process.stdin.isTTY) return;
    const event = (await json(process.stdin)) as ToolEvent;
    const command = event.tool_input?.command;
    if (command !== undefined && !SEARCH.test(command)) return;
    await markAdvised(event.session_id, env);
    const output = { hookEventName: event.hook_event_name, additionalContext: ADVICE };
    process.stdout.write(`${JSON.stringify({ hookSpecificOutput: output })}\n`);
  } catch {
    // The hook is only advice, so its errors must not reach the agent's conversation.
  }
}

/** Creates a marker file for the conversation, and throws if it has one already. */
async function markAdvised(conversation: string, env: Environment): Promise<void> {
  const folder = join(homeFromEnvironment(env), "nudged");
  await mkdir(folder, { recursive: true });
  const name = hash("sha256", conversation);
  await writeFile(join(folder, name), "", { flag: "wx" });
  for (const path of (await readdir(folder)).map((each) => join(folder, each))) {
    if ((await stat(path)).mtimeMs < Date.now() - MARKER_TTL_MS) await rm(path, { force: true });
  }
}
