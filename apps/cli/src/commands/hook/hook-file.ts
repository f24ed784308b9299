import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { link, mkdir, readFile, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError } from "@codelens/git";
import type { HooksFolder } from "@codelens/git/repository";
import { replaceFile, withFolderLock } from "@codelens/tools/workspace";
import { explainFileError } from "../../io/files.js";
import type { HookName } from "./hook-flags.js";

const start = (hook: HookName) => `# codelens ${hook} start (managed by codelens hook install)`;
const end = (hook: HookName) => `# codelens ${hook} end`;

/** Git for Windows runs hooks in sh, which takes `C:/x`. */
const quotedPath = (path: string) =>
  `'${(process.platform === "win32" ? path.replaceAll("\\", "/") : path).replaceAll("'", "'\\''")}'`;

/**
 * The lines that run the review. An IDE's git often lacks the user's PATH, so a private hook names
 * this installation first. A hook that is committed must hold no local path.
 */
export function blockFor(hook: HookName, flags: string[], isShared: boolean): string {
  const args = ["hook", "run", hook, ...flags].join(" ");
  const node = quotedPath(process.execPath);
  const script = quotedPath(realpathSync(process.argv[1] as string));
  const launchers = [
    ...(isShared
      ? []
      : [
          [`[ -x ${node} ] && [ -f ${script} ]`, `${node} ${script}`],
          [`command -v node >/dev/null && [ -f ${script} ]`, `node ${script}`],
        ]),
    ["command -v codelens >/dev/null", "codelens"],
  ];
  const review = [
    ...launchers.flatMap(([test, command], index) => [
      `${index === 0 ? "if" : "elif"} ${test}; then`,
      `  ${command} ${args}`,
    ]),
    "else",
    '  echo "codelens is not installed here, so nothing was reviewed." >&2',
  ].map((line) => `  ${line}`);
  const body =
    hook === "pre-commit"
      ? [...review, "  fi || exit"]
      : [
          "  codelens_refs=$(cat)",
          ...review,
          `  fi <<CODELENS || exit`,
          "$codelens_refs",
          "CODELENS",
          "  # The rest of the hook reads the same input.",
          '  if [ -n "$codelens_refs" ]; then exec <<CODELENS',
          "$codelens_refs",
          "CODELENS",
          "  fi",
        ];
  // One script may be linked under the names of several hooks.
  const lines = [start(hook), `case "\${0##*[/\\\\]}" in ${hook}*)`, ...body, "esac", end(hook)];
  return `${lines.join("\n")}\n`;
}

/** The text on either side of the block, `undefined` with no block, and `"damaged"` with one marker. */
export function splitAtBlock(text: string, hook: HookName) {
  const lines = text.split(/(?<=\n)/);
  const [first, last] = [start(hook), end(hook)].map((marker) =>
    lines.findIndex((line) => line.trim() === marker),
  ) as [number, number];
  if (first < 0 && last < 0) return undefined;
  if (first < 0 || last < first) return "damaged";
  return [lines.slice(0, first).join(""), lines.slice(last + 1).join("")] as const;
}

const SHEBANG = "#!/bin/sh\n";
const BACKUP_SUFFIX = ".before-codelens";
const runBackup = (hook: HookName) => `exec "$(dirname "$0")/${hook}${BACKUP_SUFFIX}" "$@"\n`;

/** Latin-1 round-trips every byte, whatever the script's encoding. */
const readBytes = (file: string) => readFile(file, "latin1");
const writeBytes = (file: string, text: string, mode?: number) =>
  replaceFile(file, Buffer.from(text, "latin1"), { mode }).catch((error) => {
    throw InputError.usage(
      `Cannot write ${file}: ${explainFileError(error)}. The hook is as it was.`,
    );
  });

/** Husky rewrites its own folder at every install, and runs the user's scripts from the one above. */
function locate({ path }: HooksFolder, hook: HookName) {
  const isHusky = basename(path) === "_" && existsSync(join(path, "h"));
  return { file: join(isHusky ? dirname(path) : path, hook), isHusky };
}

export async function addToHook(folder: HooksFolder, hook: HookName, flags: string[]) {
  await mkdir(folder.path, { recursive: true }).catch(() => {
    throw InputError.usage(`${folder.path} cannot hold hooks. Check git config core.hooksPath.`);
  });
  return withFolderLock(folder.path, () => add(folder, hook, flags));
}

async function add(folder: HooksFolder, hook: HookName, flags: string[]) {
  const { file, isHusky } = locate(folder, hook);
  const exists = existsSync(file);
  if (!exists && lstatSync(file, { throwIfNoEntry: false }))
    throw InputError.usage(`${file} links to a file that is gone. Mend the link or remove it.`);
  if (exists && !isHusky && process.platform !== "win32" && !(statSync(file).mode & 0o111))
    throw InputError.usage(
      `${file} is not executable, so git ignores it. Run chmod +x on it, or remove it.`,
    );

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
  const [before, after] = splitOrRefuse(text, hook, file) ?? splitAtTop(text);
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
    const rest = splitOrRefuse(await readBytes(file), hook, file)?.join("");
    if (rest === undefined) continue;
    if (rest === SHEBANG + runBackup(hook) && existsSync(own + BACKUP_SUFFIX))
      await rename(own + BACKUP_SUFFIX, file);
    else if (rest === SHEBANG && !lstatSync(file).isSymbolicLink()) await rm(file);
    else await writeBytes(file, rest);
    removed.push(file);
  }
  return removed;
}

function splitOrRefuse(text: string, hook: HookName, file: string) {
  const parts = splitAtBlock(text, hook);
  if (parts !== "damaged") return parts;
  throw InputError.usage(
    `${file} has only one of the two "# codelens" marker lines. Remove what is left of the block by hand.`,
  );
}

/** Git hands a script with no `#!` line to sh. */
const isShellScript = (text: string) =>
  !text.includes("\0") && (!text.startsWith("#!") || /^#!.*[/ ](ba|da|k|z)?sh\b/.test(text));

/** The block goes at the top, as a hook often ends in `exec`, but below Husky 8's line, which reruns the script. */
function splitAtTop(text: string): [string, string] {
  const [top = ""] = /^(#!.*\r?\n)?(\s*\. .*husky\.sh.*\r?\n)?/.exec(text) ?? [];
  return top === "" && text.startsWith("#!") ? [`${text}\n`, ""] : [top, text.slice(top.length)];
}

const inodeOf = (file: string) => lstatSync(file, { bigint: true }).ino;

/** Moves a hook aside for a wrapper script. It is hard-linked first, so that git never finds the hook missing. */
async function wrap(file: string, hook: HookName, block: string): Promise<string> {
  const backup = file + BACKUP_SUFFIX;
  // An install that was killed may have made the link already.
  const isBackedUp = existsSync(backup) && inodeOf(backup) === inodeOf(file);
  if (!isBackedUp && lstatSync(backup, { throwIfNoEntry: false }))
    throw InputError.usage(`Both ${file} and ${backup} exist. Remove the one that you do not use.`);
  const wrapper = `${file}.codelens-new`;
  await writeBytes(wrapper, SHEBANG + block + runBackup(hook), 0o755);
  if (!isBackedUp) await link(file, backup).catch(() => rename(file, backup));
  await rename(wrapper, file);
  return backup;
}
