import type { Settings } from "@codelens/core";
import { type Environment, geminiFromEnvironment } from "@codelens/tools";
import type { GitHub } from "../github/client.js";
import type { Pull } from "../github/pull-request.js";
import type { Inputs } from "../runner/inputs.js";

const MAX_DESCRIPTION_CHARS = 8000;

export interface Job {
  env: Environment;
  inputs: Inputs;
  github: GitHub;
  pull: Pull;
}

export function modelFor({ env, inputs }: Job, settings: Settings) {
  const model = inputs.settings.model ?? (env.GEMINI_MODEL?.trim() || settings.model);
  return geminiFromEnvironment(
    { ...env, GEMINI_API_KEY: inputs.apiKey ?? env.GEMINI_API_KEY },
    { model, thinking: settings.thinking },
  );
}

/** What the author says of the change. It is cut at a line, since half a secret would not be recognised. */
export function backgroundOf({ pull: { title, body } }: Job): string {
  const text = `Title: ${title ?? ""}\n${body ?? ""}\n`;
  return text.slice(0, text.lastIndexOf("\n", MAX_DESCRIPTION_CHARS));
}
