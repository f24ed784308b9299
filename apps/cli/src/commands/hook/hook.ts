import { printable } from "@codelens/core/report";
import { findHooksFolder } from "@codelens/git/repository";
import type { HookName } from "../../git-hooks/block.js";
import { addToHook, removeFromHook } from "../../git-hooks/hook-file.js";
import { EXIT } from "../../io/exit-codes.js";
import { HOOKS, type HookFlags } from "./hook-flags.js";

const say = (...lines: (string | false | undefined)[]) =>
  process.stdout.write(`${printable(lines.filter(Boolean).join("\n"))}\n`);

export async function runHookInstall(hook: HookName, flags: HookFlags): Promise<number> {
  const folder = await findHooksFolder(flags.repo);
  const args = [
    ...(flags.failOn ? ["--fail-on", flags.failOn] : []),
    ...(flags.withModel ? ["--with-model"] : []),
  ];
  const { file, changed, isShared, movedTo } = await addToHook(folder, hook, args);
  const verb = hook.replace("pre-", "");
  say(
    changed ? `Added the review to ${file}.` : `${file} has the review already.`,
    movedTo && `Your hook is no shell script, so it is now ${movedTo}, and runs after the review.`,
    isShared &&
      "That file is part of the project, so it looks for codelens on PATH. Commit it to share it.",
    folder.setBy &&
      !["local", "worktree"].includes(folder.setBy) &&
      `Your ${folder.setBy} core.hooksPath names that folder, so your other repositories get the review too.`,
    `To skip it once, use git ${verb} --no-verify. To remove it, run codelens hook uninstall.`,
  );
  return EXIT.ok;
}

export async function runHookUninstall(
  only: HookName | undefined,
  flags: HookFlags,
): Promise<number> {
  const folder = await findHooksFolder(flags.repo);
  const files: string[] = [];
  for (const hook of only ? [only] : HOOKS) files.push(...(await removeFromHook(folder, hook)));
  say(
    ...files.map((file) => `Removed the review from ${file}.`),
    files.length === 0 && `No hook in ${folder.path} has the review.`,
  );
  return EXIT.ok;
}
