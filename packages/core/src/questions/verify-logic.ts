import { clip } from "@codelens/findings";
import * as z from "zod";
import instructions from "../../prompts/questions/verify.md";
import { askInFreeText, type QuestionOptions } from "./ask.js";
import type { FileSubject } from "./file-subject.js";

const MAX_ANSWER_CHARS = 10_000;
const MAX_RUNS = 10;

const outcome = z.enum([
  "OUTCOME_OK",
  "OUTCOME_FAILED",
  "OUTCOME_DEADLINE_EXCEEDED",
  "OUTCOME_UNSPECIFIED",
]);

export const verificationSchema = z.object({
  answer: z.string(),
  verified: z.boolean().describe("Code ran, and every run ended well."),
  translated: z.boolean().describe("What ran was a Python translation, and not the file itself."),
  codeBlocks: z.array(z.object({ code: z.string(), language: z.string() })),
  executionResults: z.array(z.object({ outcome, output: z.string() })),
});

/** The code runs in the model's sandbox, never here. */
export async function verifyByRunning(
  subject: FileSubject,
  question: string,
  options: QuestionOptions,
): Promise<z.infer<typeof verificationSchema>> {
  const { redact, language } = subject;
  const details = { Language: language, Question: question };
  const withSandbox = { ...options, tool: "code-execution" } as const;
  const { text, runs } = await askInFreeText(subject, instructions, details, withSandbox);
  const results = runs.flatMap(({ result }) => result ?? []);
  const translated = results.length > 0 && !/^py(thon)?\b/i.test(language);
  const note = translated
    ? `What ran was a Python translation of the ${language} code, not the file itself.`
    : results.length === 0 && "No code ran, so this answer comes from reading alone.";
  const answer = note ? `${note}\n\n${redact(text)}` : redact(text);
  return {
    answer: clip(answer, MAX_ANSWER_CHARS),
    verified: runs.length > 0 && runs.every(({ result }) => result?.outcome === "OUTCOME_OK"),
    translated,
    codeBlocks: runs
      .filter(({ code }) => code)
      .slice(-MAX_RUNS)
      .map(({ code }) => ({ code: redact(code), language: "python" })),
    executionResults: results.slice(-MAX_RUNS).map((result) => ({
      outcome: outcome.catch("OUTCOME_UNSPECIFIED").parse(result.outcome),
      output: redact(result.output),
    })),
  };
}
