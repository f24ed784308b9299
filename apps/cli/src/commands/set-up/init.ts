import { lstatSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { printableLine } from "@codelens/core/report";
import { InputError } from "@codelens/git";
import { findRepositoryRoot } from "@codelens/git/repository";
import { replaceFile } from "@codelens/tools/workspace";
import { SETTINGS_TEMPLATE, workflowTemplate } from "../../init/templates.js";
import { EXIT } from "../../io/exit-codes.js";
import { explainFileError } from "../../io/input.js";
import type { InitFlags } from "./init-flags.js";

const say = (line: string) => process.stdout.write(`${printableLine(line)}\n`);

export async function runInit({ repo, workflow, action }: InitFlags): Promise<number> {
  const root = findRepositoryRoot(repo) ?? resolve(repo);
  await create(join(root, ".codelens"), SETTINGS_TEMPLATE);
  if (!workflow) return EXIT.ok;
  const text = workflowTemplate(action ?? "OWNER/codelens/apps/action@main");
  if (await create(join(root, ".github", "workflows", "codelens"), text)) {
    if (!action) say("In it, replace OWNER/codelens with where you host CodeLens on GitHub.");
    say("For a model's review, add GEMINI_API_KEY to the repository's Actions secrets.");
  }
  return EXIT.ok;
}

/** Never replaces a file, under either of YAML's endings. */
async function create(stem: string, text: string): Promise<boolean> {
  const file = `${stem}.yml`;
  try {
    const existing = [file, `${stem}.yaml`].find((each) =>
      lstatSync(each, { throwIfNoEntry: false }),
    );
    if (!existing) {
      await mkdir(dirname(file), { recursive: true });
      await replaceFile(file, text);
    }
    say(existing ? `Kept ${existing}, which is there already.` : `Wrote ${file}.`);
    return !existing;
  } catch (error) {
    throw new InputError("usage", `Cannot write ${file}: ${explainFileError(error)}.`);
  }
}
