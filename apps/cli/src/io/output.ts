import {
  accessSync,
  type BigIntStats,
  constants,
  createReadStream,
  fstatSync,
  mkdirSync,
  realpathSync,
  statSync,
} from "node:fs";
import { appendFile, writeFile } from "node:fs/promises";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { BASELINE_FILE } from "@codelens/core/findings";
import { REPORT_EXTENSION, REPORT_START_CHARS, startsLikeReport } from "@codelens/findings";
import { InputError } from "@codelens/git";
import { decodeText } from "@codelens/git/files";
import { findRepositoryRoot, trackingOf } from "@codelens/git/repository";
import { replaceFile } from "@codelens/tools/workspace";
import { explainFileError, followLinks } from "./files.js";

/** A file that is mounted alone, or whose folder is read-only, can be written but not replaced. */
const CANNOT_REPLACE = ["EBUSY", "EACCES", "EPERM", "EROFS"];

function cannotWrite(path: string, reason: string): InputError {
  return InputError.usage(`Cannot write --output ${path}: ${reason}. Choose another path.`);
}

/** Finds a bad `--output` before the review is paid for. */
export async function checkOutput(path: string, inputs: Inputs): Promise<void> {
  // With no listener of ours, write-file-atomic ends the process at `ulimit -f`, and the report is lost.
  process.on("SIGXFSZ", () => {});
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw Object.assign(new Error(), { code: "EISDIR" });
    const reason = !existing || existing.isFile() ? await whyProtected(path, inputs) : undefined;
    if (reason) throw new Error(reason);
    if (!existing) mkdirSync(dirname(path), { recursive: true });
    accessSync(existing ? path : dirname(followLinks(resolve(path))), constants.W_OK);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw cannotWrite(path, explainFileError(error));
  }
}

/** Writes to the file, or to stdout. If the file fails, stdout gets the text so that it is not lost. */
export async function writeOutput(text: string, path: string | undefined): Promise<void> {
  if (path === undefined) {
    process.stdout.write(text);
    return;
  }
  await save(text, path).catch((error) => {
    process.stdout.write(text);
    throw cannotWrite(path, explainFileError(error));
  });
}

async function save(text: string, path: string): Promise<void> {
  const existing = statSync(path, { bigint: true, throwIfNoEntry: false });
  const stream = [process.stdout, process.stderr].find(({ fd }) =>
    isSameFile(existing, fstatSync(fd, { bigint: true })),
  );
  if (stream) return void stream.write(text);
  // Replacing the file would leave the shell's descriptor pointing at the old one.
  if ((existing && !existing.isFile()) || /^\/(dev|proc\/\w+)\/fd\//.test(path))
    return appendFile(path, text);
  await replaceFile(followLinks(resolve(path)), text).catch((error) => {
    if (!CANNOT_REPLACE.includes(error.code)) throw error;
    return writeFile(path, text);
  });
}

/** What a command reads. */
export interface Inputs {
  /** `-` is standard input. */
  files: (string | false | undefined)[];
  repos: string[];
  readsUntracked?: boolean;
}

const SETTINGS = [".codelens.yml", ".codelens.yaml", BASELINE_FILE];

/** The start of an empty file, and of what `--output` writes besides reports. */
const OTHER_OUTPUT = [
  /^\s*(\[\]\s*)?$/,
  /^\{\s*"version": 1,\s*("dryRun":|"source": "Machine-made by codelens)/,
  /^Dry run of /,
];

/** Some file systems give every file the inode 0. */
const isSameFile = (one: BigIntStats | undefined, other: BigIntStats | undefined) =>
  Boolean(one?.ino) && one?.ino === other?.ino && one?.dev === other?.dev;

/** Why a command must not write its result over `path`, however that is spelt or linked. */
async function whyProtected(path: string, inputs: Inputs): Promise<string | undefined> {
  const stats = statsOf(path);
  const real = stats ? realpathSync.native(path) : followLinks(resolve(path));
  const roots = inputs.repos.flatMap((repo) => findRepositoryRoot(repo) ?? []);
  const settings = roots.flatMap((root) => SETTINGS.map((name) => resolve(root, name)));
  for (const input of [...inputs.files, ...settings]) {
    if (input && (resolve(input) === real || isSameFile(stats, statsOf(input))))
      return `it is ${input === "-" ? "standard input" : basename(input)}, which this command reads`;
  }
  if (!stats || isSameFile(stats, fstatSync(process.stdout.fd, { bigint: true }))) return undefined;
  const root = findRepositoryRoot(dirname(real));
  if (!root || (await isOwnOutput(real))) return undefined;
  const tracking = await trackingOf(root, relative(root, real).replaceAll(sep, "/"));
  const mayBeSource =
    roots.includes(root) && (inputs.readsUntracked || !REPORT_EXTENSION.test(real));
  return tracking === "tracked" || (tracking === "untracked" && mayBeSource)
    ? "it is one of the repository's files, and no earlier report"
    : undefined;
}

/** Errors are ignored here: the later read reports them. */
function statsOf(path: string): BigIntStats | undefined {
  try {
    return path === "-" ? fstatSync(0, { bigint: true }) : statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

async function isOwnOutput(path: string): Promise<boolean> {
  const start = decodeText(await buffer(createReadStream(path, { end: REPORT_START_CHARS - 1 })));
  return startsLikeReport(start) || OTHER_OUTPUT.some((form) => form.test(start));
}
