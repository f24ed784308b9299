import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "@codelens/git";
import { fetchForComparison } from "@codelens/git/repository";
import { say } from "../runner/log.js";
import type { Job } from "./job.js";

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
