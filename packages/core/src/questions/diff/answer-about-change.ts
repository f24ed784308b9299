import instructions from "../../../prompts/questions/ask-change.md";
import { askForText, type Details, type QuestionOptions, renderTask } from "../ask/ask.js";
import type { DiffSubject } from "./diff-subject.js";

export async function answerAboutChange(
  subject: DiffSubject,
  details: Details,
  options: QuestionOptions,
): Promise<string> {
  const { system, context, redact } = subject;
  const prompt = renderTask(subject, instructions, details);
  return redact((await askForText({ system, context, prompt }, options)).text);
}
