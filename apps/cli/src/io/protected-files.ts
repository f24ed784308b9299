import { type BigIntStats, createReadStream, fstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { BASELINE_FILE } from "@codelens/core/findings";
import { decodeText } from "@codelens/git/files";
import { findRepositoryRoot, trackingOf } from "@codelens/git/repository";
import { followLinks } from "./links.js";

/** What a command reads. */
export interface Inputs {
  /** `-` is standard input. */
  files: (string | false | undefined)[];
  repos: string[];
  readsUntracked?: boolean;
}

const SETTINGS = [".codelens.yml", ".codelens.yaml", BASELINE_FILE];
const REPORT_EXTENSION = /\.(json|sarif|rdjson|gitlab|html?|md|txt|log)$/i;
const SNIFFED_BYTES = 4096;

/** How an empty file starts, and each thing that `--output` writes. */
const OWN_OUTPUT = [
  /^\s*(\[\]\s*)?$/,
  /^\{\s*"version": 1,\s*("complete":|"dryRun":|"source": "Machine-made by codelens)/,
  /^\{[\s\S]{0,200}"(driver|source)": \{\s*"name": "CodeLens/,
  /^\[\s*\{\s*"description": .*\s*"check_name":/,
  /^<!doctype html>[\s\S]{0,1000}<title>[^<]{0,500}CodeLens/,
  /^(## CodeLens review|Dry run of )/,
  /^(([^#`\n].*)?\n){0,10}CodeLens reviewed /,
];

/** Some file systems number no file. */
export const isSameFile = (one: BigIntStats | undefined, other: BigIntStats | undefined) =>
  Boolean(one?.ino) && one?.ino === other?.ino && one?.dev === other?.dev;

/** Why a command must not write its result over `path`, however that is spelt or linked. */
export async function whyProtected(path: string, inputs: Inputs): Promise<string | undefined> {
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

/** A bad input is reported where it is read. */
function statsOf(path: string): BigIntStats | undefined {
  try {
    return path === "-" ? fstatSync(0, { bigint: true }) : statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

async function isOwnOutput(path: string): Promise<boolean> {
  const start = decodeText(await buffer(createReadStream(path, { end: SNIFFED_BYTES - 1 })));
  return OWN_OUTPUT.some((form) => form.test(start.replaceAll("\r\n", "\n")));
}
