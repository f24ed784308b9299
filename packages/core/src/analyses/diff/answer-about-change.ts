import instructions from "../../../prompts/analyses/ask-change.md";
import { type AnalysisOptions, type Details, renderTask } from "../analyse.js";
import type { DiffSubject } from "./diff-subject.js";

export async function answerAboutChange(
  subject: DiffSubject,
  details: Details,
  { model, signal }: AnalysisOptions,
): Promise<string> {
  const { system, context, redact } = subject;
  return redact(
    (
      await model.write({
        system,
        context,
        prompt: renderTask(subject, instructions, details),
        signal,
      })
    ).text,
  );
}
