import { randomUUID } from "node:crypto";
import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Settings } from "@codelens/core";
import { InputError } from "@codelens/git";
import { fetchForComparison } from "@codelens/git/repository";
import { type Environment, modelFromEnvironment } from "@codelens/tools";
import { firstSet, usesModelServer } from "@codelens/tools/settings";
import type { GitHub } from "../github/client.js";
import type { Pull } from "../github/pull-request.js";
import type { Inputs } from "../runner/inputs.js";
import { say } from "../runner/output.js";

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

/** The HMAC key of the cache in the summary comment. With no secret it could be forged, so none is reused. */
export function cacheSecret(job: Job): string {
  const env = modelVariables(job);
  const secret = usesModelServer(env)
    ? firstSet(env, "CODELENS_MODEL_KEY")
    : firstSet(env, "GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_CLOUD_PROJECT");
  return secret ?? randomUUID();
}

/** What the author says of the change. It is cut at a line, since half a secret would not be recognised. */
export function backgroundOf({ pull: { title, body } }: Job): string {
  const text = `Title: ${title ?? ""}\n${body ?? ""}\n`;
  return text.slice(0, text.lastIndexOf("\n", MAX_DESCRIPTION_CHARS));
}

export interface Source {
  folder: string;
  /** The pull request's change, as a selector. */
  commit: string;
  /** The tip of the base branch, whose settings govern. */
  baseTip: string;
}

/** Gets the pull request's commits into the checkout, or with none into a bare repository. Nothing is checked out. */
export async function fetchPull({ env, inputs, github, pull }: Job): Promise<Source> {
  const head = pull.head.sha;
  const value = `Basic ${Buffer.from(`x-access-token:${inputs.token}`).toString("base64")}`;
  const shared = {
    head,
    base: { branch: pull.base.ref, commit: pull.base.sha },
    authorization: { url: `${new URL(github.webUrl).origin}/`, value },
  };
  const into = async (folder: string, remote: string, create: boolean) => {
    const baseTip = await fetchForComparison(folder, { ...shared, remote, create });
    return { folder, baseTip, commit: `${baseTip}..${head}` };
  };

  const workspace = env.GITHUB_WORKSPACE;
  if (workspace && existsSync(join(workspace, ".git"))) {
    try {
      return await into(workspace, "origin", false);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      say(`The checkout cannot get this pull request, so it is fetched apart. ${error.message}`);
    }
  }
  return into(
    mkdtempSync(join(env.RUNNER_TEMP ?? tmpdir(), "codelens-git-")),
    `${github.webUrl}.git`,
    true,
  );
}
