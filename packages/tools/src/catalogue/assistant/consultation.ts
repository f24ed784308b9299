import {
  BYTES_PER_TOKEN,
  type Consultation,
  consult,
  type Details,
} from "@codelens/core/questions";
import { InputError } from "@codelens/git";
import * as z from "zod";
import { withModel } from "../../calls/models.js";
import { type Call, defineTool, type Tool } from "../../calls/tool.js";
import { ToolError } from "../../calls/tool-error.js";
import { gatherFiles } from "../../inputs/gather-files.js";
import { projectRoots } from "../../inputs/roots.js";
import { readWatched } from "../../inputs/watch.js";
import { ASSISTANT, type AssistantResult, askForMore } from "./replies.js";

const TIMEOUT_MS = 600_000;

export const CONTEXT_TOKENS = 1_000_000;
/** The rest is reserved for the instructions and the reply. */
export const INPUT_TOKENS = CONTEXT_TOKENS - 50_000;

export function modelInput(temperature: number, thinking: "medium" | "max" = "medium") {
  return {
    model: z.string().optional(),
    temperature: z
      .number()
      .min(0)
      .max(1)
      .default(temperature)
      .describe("Gemini 3 and later ignore it."),
    thinking_mode: z.enum(["minimal", "low", "medium", "high", "max"]).default(thinking),
  };
}

type ModelInput = z.output<z.ZodObject<ReturnType<typeof modelInput>>>;

export const defaultModel = ({ session }: Call) => session.runtime.defaultModels.assistant;

/** The model that the call names, or else the assistant tools' default. */
export function chosenModel({ model, temperature, thinking_mode }: ModelInput, call: Call) {
  return withModel(call, {
    named: model?.trim(),
    model: defaultModel(call),
    // A free key has no quota for Pro. Where the user set a model, the two are the same.
    fallbackModel: call.session.runtime.defaultModels.review,
    temperature,
    thinking: thinking_mode,
    timeoutMs: TIMEOUT_MS,
  });
}

export const files = z
  .array(z.string())
  .max(10_000)
  .describe("Absolute paths of files or folders.");

/** The files that fit beside the call's own text. */
export async function filesFor(entries: string[], details: Details, call: Call) {
  const room = INPUT_TOKENS * BYTES_PER_TOKEN - Object.values(details).join("").length;
  if (room < 0) {
    throw new ToolError(
      "budget",
      `The input is too large: the limit is ${INPUT_TOKENS} tokens, at ${BYTES_PER_TOKEN} characters each. Shorten it.`,
    );
  }
  const roots = entries.length > 0 ? await projectRoots(call) : [];
  const gathered = await gatherWatched(roots, entries, room, call);
  call.progress(1, "Read the files");
  return gathered;
}

export async function gatherWatched(roots: string[], entries: string[], room: number, call: Call) {
  const { gathered, warnings } = await readWatched(call, async () => {
    const warnings: string[] = [];
    return { gathered: await gatherFiles(roots, entries, room, { ...call, warnings }), warnings };
  });
  call.warnings.push(...warnings);
  return gathered;
}

export function requireSome({ files, skipped }: Awaited<ReturnType<typeof filesFor>>): void {
  if (files.length > 0) return;
  const reasons = skipped.slice(0, 10).map(({ path, reason }) => `${path}: ${reason}`);
  throw InputError.usage(
    `files: there is none to read. ${reasons.join("; ") || "The folders hold no source file"}.`,
  );
}

interface ConsultationTool<Input extends z.ZodObject>
  extends Pick<Tool<Input>, "name" | "description" | "input" | "command"> {
  role: Consultation["role"];
  /** The labelled parts of the question. */
  details(input: z.output<Input>): Details;
  needsFiles?: boolean;
}

/** A tool that puts a free-form question to the model, with files as context. */
export function consultationTool<Input extends z.ZodObject>({
  role,
  needsFiles,
  details: detailsOf,
  ...tool
}: ConsultationTool<Input>): Tool {
  return defineTool({
    ...ASSISTANT,
    ...tool,
    paths: ["files"],
    async run(args, call): Promise<AssistantResult> {
      const input = args as ModelInput & { files?: string[] };
      const details = detailsOf(args);
      const gathered = await filesFor(input.files ?? [], details, call);
      if (needsFiles) requireSome(gathered);
      const { files, skipped } = gathered;
      const options = chosenModel(input, call);
      const reply = await consult(
        { role, details, files, leftOut: skipped.slice(0, 200) },
        options,
      );
      const metadata = { tool_name: tool.name, model: options.model.name, skipped_files: skipped };
      if ("clarification" in reply) return askForMore(reply.clarification, metadata, input, call);
      const blocks = [{ markdown: reply.answer }];
      return {
        status: "success",
        content: reply.answer,
        content_type: "markdown",
        metadata,
        blocks,
      };
    },
  });
}
