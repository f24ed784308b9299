import type { Block } from "@codelens/core/questions";
import { redactedJson, redactText } from "@codelens/core/secrets";
import { isRecord, parseJson } from "@codelens/findings";
import { InputError } from "@codelens/git";
import * as z from "zod";
import { type Call, defineTool, jsonReply, type ReplyFormat, type Tool } from "../../calls/tool.js";
import { ToolError } from "../../calls/tool-error.js";
import { projectRoots, resolveInRoots, whyRefused } from "../../inputs/roots.js";
import { watchFiles } from "../../inputs/watch.js";
import { lensLauncher } from "../../programs/lens-launcher.js";
import { runProgram } from "../../programs/run-program.js";

export const filePath = z
  .string()
  .min(1)
  .max(4096)
  .refine((path) => path !== "-", "standard input is not available; name a file");

export const option = (flag: string, value: string | undefined) =>
  value === undefined ? [] : [flag, value];

/** The program's own JSON, or `{exitCode, stderr, result?}` for a failure. */
const lensReplies: ReplyFormat = {
  success({ result, warnings }) {
    const data = JSON.parse(String(result));
    return warnings.length > 0 && isRecord(data)
      ? jsonReply({ warnings, ...data })
      : { data, text: String(result) };
  },
  failure: ({ message, result }) => jsonReply({ exitCode: null, stderr: message, ...result }),
};

interface Lens<Input extends z.ZodObject>
  extends Pick<Tool<Input>, "name" | "description" | "input"> {
  paths: string[];
  /** Those of `paths` that name a key, which the program uses and does not print. */
  keys?: string[];
  writes?: boolean;
  /** Gets the input with its paths checked and absolute. */
  arguments(input: z.output<Input>): string[];
}

/** A tool that runs the program named by the first word of its name. */
export function defineLens<Input extends z.ZodObject>({
  arguments: argumentsOf,
  keys = [],
  writes,
  ...lens
}: Lens<Input>): Tool {
  return defineTool({
    ...lens,
    toolset: "lenses",
    replies: lensReplies,
    work: writes ? "writes" : "program",
    async run(input, call) {
      const roots = await projectRoots(call);
      const checked: Record<string, unknown> = { ...input };
      for (const field of lens.paths.filter((name) => name in checked)) {
        const place = await resolveInRoots(roots, String(checked[field]));
        const isKey = keys.includes(field) && !/(^|\/)\.git(\/|$)/i.test(place.path);
        const refusal = isKey ? undefined : await whyRefused(place, call.signal);
        if (refusal) throw InputError.usage(`${field}: ${refusal}.`);
        checked[field] = place.real;
      }
      // What a program writes is no change of its input.
      if (!writes)
        await watchFiles(
          call,
          lens.paths.flatMap((name) => (checked[name] as string) ?? []),
        );
      return runLens(lens.name.split("_")[0] ?? "", argumentsOf(checked as z.output<Input>), call);
    },
    view: (result): Block[] => [
      { code: JSON.stringify(JSON.parse(result), null, 2), language: "json" },
    ],
  });
}

async function runLens(
  program: string,
  args: string[],
  { session: { runtime }, signal }: Call,
): Promise<string> {
  const launcher = lensLauncher(program, runtime);
  if ("missing" in launcher) throw InputError.usage(launcher.missing);
  const limits = { env: runtime.env, timeoutMs: runtime.settings.LENSES_TIMEOUT_MS, signal };
  const { exitCode, stdout, stderr } = await runProgram([...launcher.command, ...args], limits);
  // An audit may quote its file.
  const printed = parseJson(stdout);
  const redacted = printed === undefined ? "" : redactedJson(printed, redactText);
  const result = parseJson(redacted);
  if (exitCode === 0 && result !== undefined)
    return redacted === JSON.stringify(printed) ? stdout.trim() : redacted;
  const message =
    exitCode === 0
      ? `${program} printed no JSON. ${stderr}`
      : stderr || (result === undefined ? stdout.slice(0, 2000) : "");
  const facts = { result: { exitCode, stderr: redactText(message), result } };
  throw new ToolError(
    exitCode === null ? "internal" : "validation",
    message || `${program} exited with ${exitCode}.`,
    facts,
  );
}
