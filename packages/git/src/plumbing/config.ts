import { askGit, type GitProgram, ifNoAnswer } from "./run-git.js";

/** The settings that CodeLens consults, by git's canonical names. */
export type GitConfig = Map<string, string>;

const KEYS = String.raw`^(filter|hook)\.|^core\.(attributesfile|ignorecase|sparsecheckout)$|^init\.defaultbranch$`;
/** Clean filters, and since git 2.54 hooks too, are programs that a setting names. */
const STARTS_A_PROGRAM = /^filter\..*\.(clean|process|required)$|^hook\..*\.event$/s;

export async function readConfig(git: GitProgram | string, signal?: AbortSignal) {
  const args = ["config", "-z", "--get-regexp", KEYS];
  const output = await askGit(git, args, { allowExit: [1], signal });
  const entries = output.matchAll(/([^\0\n]+)(?:\n([^\0]*))?\0/g);
  return new Map(Array.from(entries, ([, key = "", value = "true"]) => [key, value]));
}

/** Empty where git is not installed, or refuses the folder. */
export const localConfig = (cwd: string, signal?: AbortSignal): Promise<GitConfig> =>
  readConfig(cwd, signal).catch(ifNoAnswer(new Map()));

export const isEnabled = (config: GitConfig, key: string) =>
  !/^(false|no|off|0|)$/i.test(config.get(key) ?? "");

/** The overrides that keep git from running configured programs. It has no flag for that. */
export function withoutPrograms(config: GitConfig): Record<string, string> {
  const keys = [...config.keys()].filter((key) => STARTS_A_PROGRAM.test(key));
  return Object.fromEntries(keys.map((key) => [key, ""]));
}
