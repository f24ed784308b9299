import { printableLine } from "@codelens/core/report";
import type { Outcome } from "@codelens/tools/catalogue";
import type { Environment } from "@codelens/tools/settings";
import { EXIT } from "../../io/exit-codes.js";
import { jsonText } from "../../io/json-text.js";
import { warn } from "../../io/report-error.js";
import { renderBlocks } from "../../terminal/block-view.js";
import { styleFor } from "../../terminal/style.js";
import type { ToolInvocation } from "./tool-flags.js";

/** Prints for people in a terminal and for programs in a pipe, and gives the exit code. */
export async function printGraphOutcome(
  { tool, flags, isShortCommand }: ToolInvocation,
  outcome: Outcome,
  env: Environment,
): Promise<number> {
  if (outcome.error) return outcome.error.isBadInput ? EXIT.badInput : EXIT.failed;
  const data = outcome.data as { mermaid?: string; warnings?: string[]; truncated?: unknown };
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
  if (lines && data.truncated) warn("The list is cut short. Raise --limit for more.");
  process.stdout.write(text);
  return outcome.complete ? EXIT.ok : EXIT.failed;
}
