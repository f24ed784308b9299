import { randomUUID } from "node:crypto";
import type { Settings } from "@codelens/core";
import { type Environment, modelFromEnvironment } from "@codelens/tools";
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

/** The environment, with the inputs in place of the variables that they stand for. */
function modelVariables({ env, inputs: { apiKey, server } }: Job): Environment {
  return {
    ...env,
    GEMINI_API_KEY: apiKey ?? env.GEMINI_API_KEY,
    CODELENS_MODEL_URL: server.url ?? env.CODELENS_MODEL_URL,
    CODELENS_MODEL_KEY: server.key ?? env.CODELENS_MODEL_KEY,
    CODELENS_MODEL_CONTEXT: server.context?.toString() ?? env.CODELENS_MODEL_CONTEXT,
  };
}

export function modelFor(job: Job, { model: geminiModel, thinking }: Settings) {
  const { model } = job.inputs.settings;
  return modelFromEnvironment(modelVariables(job), { model, geminiModel, thinking });
}

/** What keys the cache in the summary comment. With no secret it could be forged, so none is reused. */
export function cacheSecret(job: Job): string {
  const env = modelVariables(job);
  if (env.CODELENS_MODEL_URL?.trim()) return env.CODELENS_MODEL_KEY?.trim() || randomUUID();
  return env.GEMINI_API_KEY ?? env.GOOGLE_API_KEY ?? env.GOOGLE_CLOUD_PROJECT ?? "";
}

/** What the author says of the change. It is cut at a line, since half a secret would not be recognised. */
export function backgroundOf({ pull: { title, body } }: Job): string {
  const text = `Title: ${title ?? ""}\n${body ?? ""}\n`;
  return text.slice(0, text.lastIndexOf("\n", MAX_DESCRIPTION_CHARS));
}
