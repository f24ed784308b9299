import { findHooksFolder } from "@codelens/git/repository";
import { EXIT, printLine } from "../../io/process.js";
import { addToHook, removeFromHook } from "./hook-file.js";
import { HOOKS, type HookFlags, type HookName } from "./hook-flags.js";

export async function runHookInstall(hook: HookName, flags: HookFlags): Promise<number> {
  const folder = await findHooksFolder(flags.repo);
  const args = [
    ...(flags.failOn ? ["--fail-on", flags.failOn] : []),
    ...(flags.withModel ? ["--with-model"] : []),
  ];
  const { file, changed, isShared, movedTo } = await addToHook(folder, hook, args);
  printLine(changed ? `Added the review to ${file}.` : `${file} has the review already.`);
  if (movedTo)
    printLine(`Your hook is no shell script, so it is now ${movedTo}, and runs after the review.`);
  if (isShared)
    printLine(
      "That file is part of the project, so it looks for codelens on PATH. Commit it to share it.",
    );
  if (folder.setBy && !["local", "worktree"].includes(folder.setBy))
    printLine(
      `Your ${folder.setBy} core.hooksPath names that folder, so your other repositories get the review too.`,
    );
  const verb = hook.replace("pre-", "");
  printLine(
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
  for (const file of files) printLine(`Removed the review from ${file}.`);
  if (files.length === 0) printLine(`No hook in ${folder.path} has the review.`);
  return EXIT.ok;
}
