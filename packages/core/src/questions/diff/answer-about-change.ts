import instructions from "../../../prompts/questions/ask-change.md";
import { type Details, type QuestionOptions, renderTask } from "../ask/ask.js";
import type { DiffSubject } from "./diff-subject.js";

export async function answerAboutChange(
  subject: DiffSubject,
  details: Details,
  { model, signal }: QuestionOptions,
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
