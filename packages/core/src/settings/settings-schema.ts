import { SEVERITIES } from "@codelens/findings";
import * as z from "zod";
import { countAlternatives, MAX_ALTERNATIVES } from "../input/globs.js";
import { MODEL_NAME } from "../model/gemini/options.js";
import { THINKING_LEVELS } from "../model/model.js";
import { DEPTHS } from "./settings.js";

const glob = z
  .string()
  .trim()
  .max(300)
  .regex(/[^!/]/, "it is not a pattern")
  .refine(
    (pattern) => countAlternatives(pattern) <= MAX_ALTERNATIVES,
    `a pattern's braces may give at most ${MAX_ALTERNATIVES} alternatives`,
  );

const oneOrMore = (item: z.ZodString, most: number) =>
  z.union([item.transform((value) => [value]), z.array(item).max(most)], {
    error: "expected text, or a list of texts",
  });

const choice = <const T extends readonly [string, ...string[]]>(values: T) =>
  z.preprocess(
    (value) => (typeof value === "string" ? value.toLowerCase() : value),
    z.enum(values),
  );

export const instructionsSchema = z.strictObject({
  paths: oneOrMore(glob, 100).describe("Globs of the files that the text applies to."),
  text: z
    .string()
    .trim()
    .min(1)
    .max(4000)
    .describe("What the reviewer should know or check there."),
});

export const settingsSchema = z
  .strictObject({
    version: z.literal(1).describe("The version of this file's format."),
    ignore: oneOrMore(glob, 1000).describe(
      "Globs of files that the model does not review. They are still checked for secrets.",
    ),
    allowSecrets: oneOrMore(glob, 1000).describe(
      "Globs of files whose secrets are not reported, such as test keys. They are still removed from what is sent.",
    ),
    focus: oneOrMore(z.string().trim().min(1).max(200), 20).describe(
      "What the model should look at most closely, such as security. Style is reviewed only if it is named here.",
    ),
    minSeverity: choice(SEVERITIES).describe("Findings below this are counted and not shown."),
    failOn: choice([...SEVERITIES, "none"]).describe("Exit with 1 on a finding at or above this."),
    instructions: z.array(instructionsSchema).max(100).describe("Guidance for particular paths."),
    maxTokens: z.int().min(1).describe("The cap on a review's estimated input tokens."),
    depth: choice(DEPTHS).describe("Trades cost for thoroughness."),
    context: z.boolean().describe("With false, the model sees the diff and no other code."),
    model: z
      .string()
      .regex(MODEL_NAME, "it is not a model name")
      .describe("The Gemini model. No other server is asked for it."),
    thinking: choice(THINKING_LEVELS).describe("How long the model may think."),
  })
  .partial()
  .meta({ title: "CodeLens settings", description: "The .codelens.yml at a repository's root." });

export function toJsonSchema(): Record<string, unknown> {
  return z.toJSONSchema(settingsSchema, { io: "input", target: "draft-7" });
}
