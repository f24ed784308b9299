import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { link, mkdir, readFile, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError } from "@codelens/git";
import type { HooksFolder } from "@codelens/git/repository";
import { replaceFile, withFolderLock } from "@codelens/tools/workspace";
import { explainFileError } from "../io/input.js";
import type { HookName } from "./block.js";
import { blockFor, splitAtBlock } from "./block.js";

const SHEBANG = "#!/bin/sh\n";
const KEPT = ".before-codelens";
const runKept = (hook: HookName) => `exec "$(dirname "$0")/${hook}${KEPT}" "$@"\n`;

/** Latin-1 gives every byte back as it was, whatever the script's encoding. */
const readBytes = (file: string) => readFile(file, "latin1");
const writeBytes = (file: string, text: string, mode?: number) =>
  replaceFile(file, Buffer.from(text, "latin1"), { mode }).catch((error) => {
    throw refuse(`Cannot write ${file}: ${explainFileError(error)}. The hook is as it was.`);
  });

const refuse = (message: string) => new InputError("usage", message);

/** Husky rewrites its own folder at every install, and runs the user's scripts from the one above. */
function locate({ path }: HooksFolder, hook: HookName) {
  const isHusky = basename(path) === "_" && existsSync(join(path, "h"));
  return { file: join(isHusky ? dirname(path) : path, hook), isHusky };
}

export async function addToHook(folder: HooksFolder, hook: HookName, flags: string[]) {
  await mkdir(folder.path, { recursive: true }).catch(() => {
    throw refuse(`${folder.path} cannot hold hooks. Check git config core.hooksPath.`);
  });
  return withFolderLock(folder.path, () => add(folder, hook, flags));
}

async function add(folder: HooksFolder, hook: HookName, flags: string[]) {
  const { file, isHusky } = locate(folder, hook);
  const exists = existsSync(file);
  if (!exists && lstatSync(file, { throwIfNoEntry: false }))
    throw refuse(`${file} links to a file that is gone. Mend the link or remove it.`);
  if (exists && !isHusky && process.platform !== "win32" && !(statSync(file).mode & 0o111))
    throw refuse(`${file} is not executable, so git ignores it. Run chmod +x on it, or remove it.`);

  const target = exists ? realpathSync(file) : join(realpathSync(dirname(file)), hook);
  const isShared = await folder.isShared(target);
  const block = Buffer.from(blockFor(hook, flags, isShared)).toString("latin1");
  const done = { file: target, isShared, changed: true, movedTo: undefined };
  if (!exists) {
    await writeBytes(file, SHEBANG + block, 0o755);
    return done;
  }
  const text = await readBytes(file);
  if (!isShellScript(text)) return { ...done, file, movedTo: await wrap(file, hook, block) };
  const [before, after] = around(text, hook, file) ?? atTop(text);
  const changed = before + block + after !== text;
  if (changed) await writeBytes(file, before + block + after);
  return { ...done, changed };
}

/** Gives the files that had the review. */
export function removeFromHook(folder: HooksFolder, hook: HookName): Promise<string[]> {
  return withFolderLock(folder.path, () => remove(folder, hook));
}

async function remove(folder: HooksFolder, hook: HookName): Promise<string[]> {
  const { file: own } = locate(folder, hook);
  const removed: string[] = [];
  // The pre-commit framework and lefthook move a hook aside when they install theirs.
  for (const file of [own, `${own}.legacy`, `${own}.old`].filter((each) => existsSync(each))) {
    const rest = around(await readBytes(file), hook, file)?.join("");
    if (rest === undefined) continue;
    if (rest === SHEBANG + runKept(hook) && existsSync(own + KEPT)) await rename(own + KEPT, file);
    else if (rest === SHEBANG && !lstatSync(file).isSymbolicLink()) await rm(file);
    else await writeBytes(file, rest);
    removed.push(file);
  }
  return removed;
}

function around(text: string, hook: HookName, file: string) {
  const parts = splitAtBlock(text, hook);
  if (parts !== "damaged") return parts;
  throw refuse(
    `${file} has only one of the two "# codelens" marker lines. Remove what is left of the block by hand.`,
  );
}

/** Git hands a script with no `#!` line to sh. */
const isShellScript = (text: string) =>
  !text.includes("\0") && (!text.startsWith("#!") || /^#!.*[/ ](ba|da|k|z)?sh\b/.test(text));

/** First, since a hook often ends in `exec` or `exit`. Husky 8's line runs the script a second time. */
function atTop(text: string): [string, string] {
  const [top = ""] = /^(#!.*\r?\n)?(\s*\. .*husky\.sh.*\r?\n)?/.exec(text) ?? [];
  return top === "" && text.startsWith("#!") ? [`${text}\n`, ""] : [top, text.slice(top.length)];
}

const inodeOf = (file: string) => lstatSync(file, { bigint: true }).ino;

/** The hook has its second name before it loses the first, so that git always finds one. */
async function wrap(file: string, hook: HookName, block: string): Promise<string> {
  const kept = file + KEPT;
  // An install that was killed may have got as far as the second name.
  const isKept = existsSync(kept) && inodeOf(kept) === inodeOf(file);
  if (!isKept && lstatSync(kept, { throwIfNoEntry: false }))
    throw refuse(`Both ${file} and ${kept} exist. Remove the one that you do not use.`);
  const wrapper = `${file}.codelens-new`;
  await writeBytes(wrapper, SHEBANG + block + runKept(hook), 0o755);
  if (!isKept) await link(file, kept).catch(() => rename(file, kept));
  await rename(wrapper, file);
  return kept;
}
